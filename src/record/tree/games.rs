//! Trees of games that were played, and of single lines of other trees.

use alloc::vec::Vec;
use core::iter;

use super::property::Meaning;
use super::{GameKind, Info, Node, NodeId, Ply, Tree};
use crate::any::AnyGame;
use crate::game::{Game, Notation, Outcome, Player};
use crate::gomoku::{Cell, Gomoku, Rules};
use crate::record::{result, setup::Setup};
use crate::tournament::Contest;

impl Tree {
    /// The moves so far of a game of your own, and its result if it has ended. SGF holds it.
    ///
    /// The position in which it began is not kept: give it to
    /// [`Cursor::with_start`](super::Cursor::with_start).
    pub fn custom(game: &impl Notation) -> Self {
        let mut tree = Self::of_kind(GameKind::Custom);
        let (mut earlier, mut moves) = (game.clone(), Vec::new());
        while let Some(mv) = earlier.undo() {
            moves.push((earlier.to_move(), earlier.move_name(mv)));
        }
        let named = (moves.iter().rev()).map(|(player, name)| (*player, Ply::Named(name)));
        tree.fill(named, game.outcome());
        tree
    }

    /// Gives a tree without moves its main line and its result.
    pub(crate) fn fill<'a>(
        &mut self,
        moves: impl Iterator<Item = (Player, Ply<'a>)>,
        outcome: Option<Outcome>,
    ) {
        moves.fold(NodeId::ROOT, |last, (player, ply)| {
            self.push_move(last, player, ply)
        });
        self.set_result(outcome);
    }

    fn of_stones(
        rules: Rules,
        start: Option<Gomoku>,
        moves: impl Iterator<Item = (Player, Option<Cell>)>,
        outcome: Option<Outcome>,
    ) -> Self {
        let mut tree = Self::new(rules);
        tree.fill(moves.map(|(player, cell)| (player, cell.into())), outcome);
        if let Some(start) = start {
            (tree.properties_mut(NodeId::ROOT)).set_setup(&Setup::from(&start));
        }
        tree
    }

    /// A line from the root with only its moves, set-ups, clocks and names.
    pub(in crate::record) fn bare_line<'a>(&'a self, line: impl Iterator<Item = Node<'a>>) -> Self {
        let mut bare = Self::of_kind(self.kind);
        bare.rules_source = self.rules_source;
        bare.stated_rules.clone_from(&self.stated_rules);
        let start = self.tags.iter().filter(|(name, _)| is_start_tag(name));
        (bare.tags).extend(start.map(|(name, value)| (name.clone(), value.clone())));
        let players = Player::all(self.players());
        for name in players.map(Info::Name) {
            if let Some(text) = self.info(name) {
                bare.set_info(name, text);
            }
        }
        let mut last = NodeId::ROOT;
        for node in line {
            if let Some((player, ply)) = node.played() {
                last = bare.push_move(last, player, ply);
            } else if node.is_setup() && node.parent().is_some() {
                last = bare.push(last);
            }
            for property in node.properties().iter() {
                let own_clock = node.player().map(Meaning::Clock);
                let is_kept = |it: Meaning| it.sets_up() || Some(it) == own_clock;
                if Meaning::of(&property.name).is_some_and(is_kept) {
                    bare.properties_mut(last).add(property.clone());
                }
            }
        }
        bare
    }

    /// Takes over the result of another tree, with the remark that gives its reason.
    pub(in crate::record) fn copy_result(&mut self, from: &Self) {
        let remark = from.info(Info::Remark);
        let reason = remark.filter(|text| result::reason_in_remark(text).is_some());
        for (info, text) in [
            (Info::Result, from.info(Info::Result)),
            (Info::Remark, reason),
        ] {
            if let Some(text) = text {
                self.set_info(info, text);
            }
        }
    }

    /// The number of players. Of a game of your own, only those are known that moved.
    pub(in crate::record) fn players(&self) -> usize {
        let movers = self.main_line().filter_map(Node::player);
        match self.kind {
            GameKind::Custom => movers.map(|it| it.index() + 1).fold(2, usize::max),
            _ => self.rules().players(),
        }
    }
}

fn is_start_tag(name: &str) -> bool {
    matches!(name, "FEN" | "SetUp")
}

impl From<&Gomoku> for Tree {
    /// The game so far, from its set-up position if it has one, with its result if it has ended.
    fn from(game: &Gomoku) -> Self {
        // The grid does not tell whose a move was, as its stone may have left.
        let mut earlier = game.clone();
        let moves = Vec::from_iter(iter::from_fn(|| {
            let cell = earlier.undo()?;
            Some((earlier.to_move(), Some(cell)))
        }));
        Self::of_stones(
            game.rules(),
            game.setup(),
            moves.into_iter().rev(),
            game.outcome(),
        )
    }
}

impl From<&Contest> for Tree {
    /// The stones and passes so far, with the opening procedure and its decisions. Its players are
    /// the colours, not the seats.
    fn from(contest: &Contest) -> Self {
        let outcome = contest.outcome().map(|it| by_colour(contest, it));
        let rules = contest.board().rules();
        let mut tree = Self::of_stones(rules, contest.setup(), contest.moves(), outcome);
        tree.set_opening(Some(contest.opening()));
        tree.set_decisions(contest);
        tree
    }
}

impl From<&AnyGame> for Tree {
    fn from(game: &AnyGame) -> Self {
        match game {
            AnyGame::Rows(game) => game.into(),
            AnyGame::Contest(game) => game.into(),
            #[cfg(feature = "chess")]
            AnyGame::Chess(game) => game.into(),
        }
    }
}

/// Names the winner by the colour that the seat holds.
pub(crate) fn by_colour(contest: &Contest, outcome: Outcome) -> Outcome {
    match outcome {
        Outcome::Win(seat, reason) => Outcome::Win(contest.colour_of(seat), reason),
        draw @ Outcome::Draw(_) => draw,
    }
}
