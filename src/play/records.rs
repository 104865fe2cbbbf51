//! The present round of a match as a stored game.
//!
//! SGF has an agreement or an adjudication in `GC`, and an abort as `RE[Void]`. PGN has the reason
//! in `Termination` and a last comment. A clock is the main time, or without one the period or the
//! time per turn.

use alloc::vec::Vec;

use super::Match;
use crate::any::AnyGame;
#[cfg(feature = "chess")]
use crate::chess::{Chess, pgn};
use crate::game::{Game, Player};
use crate::gomoku::Gomoku;
use crate::record::{Info, Record, Tree, by_colour};
use crate::tournament::{Action, Contest};

impl From<&Match<Gomoku>> for Tree {
    /// This round, with the seats' names, the result and its reason, and the clock times.
    ///
    /// ```
    /// use reihe::{Cell, Gomoku, Player, Rules, play::{Match, Seat}, record::{Format, Record}};
    ///
    /// let seats = ["Player A", "Player B"].map(|name| Seat::human().with_name(name));
    /// let mut table = Match::new(Gomoku::with_rules(Rules::renju()), seats)?;
    /// table.play(Cell::new(7, 7))?;
    /// table.resign(Player::SECOND)?;
    /// let sgf = Format::Sgf.write([&Record::from(&table)])?;
    /// assert!(sgf.contains("PB[Player A]PW[Player B]RE[B+R]"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn from(table: &Match<Gomoku>) -> Self {
        table.fill((&table.game).into(), None)
    }
}

impl From<&Match<Contest>> for Tree {
    /// This round, as for a `Match<Gomoku>`, with the opening's decisions. Names, result and clocks
    /// go by the colours that the seats hold now, also for the stones that they laid for each other.
    fn from(table: &Match<Contest>) -> Self {
        table.fill((&table.game).into(), Some(&table.game))
    }
}

#[cfg(feature = "chess")]
impl From<&Match<Chess>> for Tree {
    /// This round, with the seats' names, the clock times, the result, its `Termination` and a
    /// last comment that gives the reason.
    fn from(table: &Match<Chess>) -> Self {
        table.fill_chess((&table.game).into())
    }
}

#[cfg(feature = "chess")]
impl From<&Match<Chess>> for pgn::Record {
    /// As for a [`Tree`].
    fn from(table: &Match<Chess>) -> Self {
        Self::of_legal_moves(table.into()).0
    }
}

impl From<&Match<AnyGame>> for Tree {
    /// This round, as for a match of the game inside.
    fn from(table: &Match<AnyGame>) -> Self {
        match &table.game {
            AnyGame::Rows(game) => table.fill(game.into(), None),
            AnyGame::Contest(contest) => table.fill(contest.into(), Some(contest)),
            #[cfg(feature = "chess")]
            AnyGame::Chess(game) => table.fill_chess(game.into()),
        }
    }
}

impl<G: Game> From<&Match<G>> for Record
where
    Tree: for<'a> From<&'a Match<G>>,
{
    /// The main line of this round's [`Tree`].
    fn from(table: &Match<G>) -> Self {
        Self::from(&Tree::from(table))
    }
}

impl<G: Game> Match<G> {
    /// Adds to the game's tree what only the match knows.
    fn fill(&self, mut tree: Tree, contest: Option<&Contest>) -> Tree {
        // An exchange of colours is its own inverse.
        let exchange = |player| contest.map_or(player, |it| it.colour_of(player));
        for (player, seat) in Player::all(self.seats.len()).zip(&self.seats) {
            tree.set_info(Info::Name(exchange(player)), seat.name());
        }
        match (self.outcome(), contest) {
            (Some(outcome), Some(contest)) => tree.set_result(Some(by_colour(contest, outcome))),
            (Some(outcome), None) => tree.set_result(Some(outcome)),
            (None, _) if self.ending.is_some() && tree.is_row_game() => {
                tree.set_info(Info::Result, "Void");
            }
            (None, _) => {}
        }
        // A decision has no node of its own, so the times after it are left out.
        let mut actions = contest.into_iter().flat_map(Contest::history);
        let is_move = |action: Action| action == Action::Pass || action.stone().is_some();
        let times = self.clocks.iter().flat_map(|it| it.history().skip(1));
        let times = times.filter(|_| actions.next().is_none_or(is_move));
        let moves = tree
            .played()
            .filter_map(|node| Some((node.id(), node.player()?)));
        for ((id, player), timers) in Vec::from_iter(moves).into_iter().zip(times) {
            let left = timers[exchange(player).index()].read().displayed();
            tree.set_clock(id, Some(left));
        }
        tree
    }

    #[cfg(feature = "chess")]
    fn fill_chess(&self, tree: Tree) -> Tree {
        use crate::game::Notation;

        let mut tree = self.fill(tree, None);
        if let Some(control) = self.time_control_tag() {
            tree.set_tag("TimeControl", &control);
        }
        if let Some(outcome) = self.outcome() {
            tree.tags
                .entry("Termination".into())
                .or_insert("normal".into());
            tree.set_comment(tree.newest(), &Chess::new().describe_outcome(outcome));
        } else if self.ending.is_some() {
            tree.set_tag("Termination", "abandoned");
        }
        tree
    }

    /// The tag knows whole seconds, an increment, and one control for both sides.
    #[cfg(feature = "chess")]
    fn time_control_tag(&self) -> Option<alloc::string::String> {
        let [white, black] = *self.clocks.as_ref()?.controls.first_chunk()?;
        let (main, increment) = white.as_fischer().filter(|_| white == black)?;
        let is_whole = main.subsec_nanos() == 0 && increment.subsec_nanos() == 0;
        is_whole.then(|| alloc::format!("{}+{}", main.as_secs(), increment.as_secs()))
    }
}
