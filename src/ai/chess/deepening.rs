//! Iterative deepening for chess: which root moves there are, and how each is searched.

use alloc::{vec, vec::Vec};

use cozy_chess::Board;

use super::{
    eval::evaluate,
    history::MAX_PLIES,
    moves::encode,
    search::{Frame, Searcher, Step, late_move_reduction},
};
use crate::{
    ai::search::{
        self, Bound, Control, Coverage, IterativeDeepening, Query, RootMove, Stopped, Value,
        Window, value,
    },
    chess::{Chess, Move},
    game::Game,
    rng::Rng,
    sort,
};

/// From this depth on, a value is expected within so much of the last iteration's.
const ASPIRATION_DEPTH: i32 = 5;
const ASPIRATION_MARGIN: Value = 35;

type Root = search::Root<Move, Frame>;

pub(super) struct Deepening<'a> {
    pub(super) searcher: Searcher<'a>,
    pub(super) game: Chess,
    /// Orders moves of equal value.
    pub(super) rng: &'a mut Rng,
    pub(super) max_depth: u32,
}

impl<'a> IterativeDeepening<'a> for Deepening<'a> {
    type Move = Move;
    type Frame = Frame;

    fn control(&mut self) -> &mut Control<'a, Frame> {
        &mut self.searcher.control
    }

    /// A move is first worth its evaluation, or the result if it ends the game.
    fn root_moves(&mut self, _: &Query<Move>) -> (Vec<RootMove<Move>>, Coverage) {
        let mut legal: Vec<_> = self.game.legal_moves().collect();
        self.rng.shuffle(&mut legal);
        let (known, mut moves) = (self.table_move(), Vec::new());
        for mv in legal {
            let _ = self.game.play(mv);
            let outcome = self.game.outcome();
            let value = match outcome.map(|it| it.winner()) {
                Some(Some(_)) => value::win_in(1),
                Some(None) => 0,
                None => -evaluate(self.game.position().board()),
            };
            self.game.undo();
            let mut root_move = RootMove::new(mv, value, 0);
            root_move.is_final = outcome.is_some();
            moves.push(root_move);
        }
        sort::by_key(&mut moves, |it| {
            (!value::is_win(it.value), Some(it.mv) != known, -it.value)
        });
        (moves, Coverage::Complete)
    }

    fn next_depth(&self, root: &Root) -> Option<u32> {
        (!root.is_settled() && root.depth < self.max_depth).then_some(root.depth + 1)
    }

    /// A move's tie-break falls with the nodes that it takes. The challengers are tried in that
    /// order, as one that is hard to refute is likely to be good.
    fn search_next(&mut self, root: &mut Root) -> Result<(), Stopped> {
        let rival = (root.line_to_beat()).map(|place| (root.moves[place].value, root.next - place));
        let searched = &mut root.moves[root.next];
        if !searched.is_final {
            let start = self.searcher.control.budget.nodes();
            let value = self.value_of(searched, root.depth as i32, rival);
            let nodes = self.searcher.control.budget.nodes() - start;
            searched.tie_break =
                (searched.tie_break).saturating_sub_unsigned(nodes.try_into().unwrap_or(u32::MAX));
            searched.value = value?;
        }
        if rival.is_some_and(|(best, _)| searched.value > best) {
            root.promote();
        }
        if root.next + 1 == root.moves.len() {
            let lines = root.lines().len();
            sort::by_key(&mut root.moves[lines..], |it| it.tie_break);
        }
        Ok(())
    }

    /// The table's moves, until a position comes again.
    fn principal_variation(&mut self, first: &RootMove<Move>) -> Vec<Move> {
        let mut line = vec![first.mv];
        let _ = self.game.play(line[0]);
        while line.len() < MAX_PLIES
            && self.game.repetitions() == 1
            && let Some(mv) = self.table_move()
        {
            let _ = self.game.play(mv);
            line.push(mv);
        }
        line.iter().for_each(|_| _ = self.game.undo());
        line
    }
}

impl Deepening<'_> {
    /// A challenger has a `rival`: the value to beat, and how many moves have been tried since.
    fn value_of(
        &mut self,
        searched: &RootMove<Move>,
        depth: i32,
        rival: Option<(Value, usize)>,
    ) -> Result<Value, Stopped> {
        let position = self.game.position();
        let mut next = position.board_with_clock();
        next.play_unchecked(position.to_cozy(searched.mv));
        let step = Step::new(position.board().hash());
        let Some((best, tried)) = rival else {
            return self.aspirate((step, &next), searched.value, depth);
        };
        let is_quiet = next.checkers().is_empty() && next.halfmove_clock() > 0;
        let reduction = late_move_reduction(depth, tried) * i32::from(is_quiet);
        let window = Window::FULL.above(best);
        (self.searcher).search_move((step, &next), window, depth - 1, Some(reduction))
    }

    /// Searches a move in a window around its `last` value, and widens the side on which it fails.
    fn aspirate(&mut self, mv: (Step, &Board), last: Value, depth: i32) -> Result<Value, Stopped> {
        let mut window = match self.searcher.control.resume() {
            Some(Frame::Aspiration(window)) => window,
            _ if depth < ASPIRATION_DEPTH || value::is_proof(last) => Window::FULL,
            _ => Window::around(last, ASPIRATION_MARGIN),
        };
        loop {
            let Ok(value) = self.searcher.search_move(mv, window, depth - 1, None) else {
                return Err(self.searcher.control.suspend(Frame::Aspiration(window)));
            };
            let wider = match value::is_proof(value) {
                true => Window::FULL,
                false => Window::around(value, window.beta - window.alpha),
            };
            match window.bound_of(value) {
                Bound::Lower => window.beta = wider.beta.max(value + 1),
                Bound::Upper => window.alpha = wider.alpha.min(value - 1),
                Bound::Exact => return Ok(value),
            }
        }
    }

    fn table_move(&self) -> Option<Move> {
        let position = self.game.position();
        let best = self.searcher.table.get(position.board().hash())?.best?;
        (self.game.legal_moves()).find(|&mv| encode(position.to_cozy(mv)) == best)
    }
}
