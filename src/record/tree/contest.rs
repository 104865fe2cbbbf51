//! Between a tree's main line and a [`Contest`].
//!
//! A node has the decisions that were made between its stone and the next. A selection is not
//! among them, as it is that next stone.

use alloc::vec::Vec;

use super::property::DECISIONS;
use super::{Node, Tree};
use crate::game::{Game, Notation};
use crate::tournament::{Action, Contest, Decision, Opening};

impl Tree {
    /// The main line played through its opening procedure, as far as the rules allow.
    ///
    /// It is `None` if the file does not tell the procedure and all its decisions, or if the game
    /// breaks it. Such a game still replays as its stones, through [`Record::replay`](crate::record::Record::replay).
    ///
    /// ```
    /// use reihe::{Player, record::Format};
    ///
    /// let text = "(;RU[Swap2];B[hh];W[hg];B[jf]DECISIONS[swap];W[ig])";
    /// let tree = Format::Sgf.read_trees(text, None).next().unwrap()?;
    /// assert_eq!(tree.contest().unwrap().black(), Player::SECOND);
    /// # Ok::<(), reihe::record::ReadError>(())
    /// ```
    pub fn contest(&self) -> Option<Contest> {
        let mut contest = match self.opening()? {
            Opening::Free => {
                let start = self.root().setup().position(self.rules(), None).ok()?;
                Contest::from_game(start).ok()?
            }
            _ if self.root().is_setup() => return None,
            opening => Contest::new(self.rules(), opening).ok()?,
        };
        for node in self.main_line().skip(1) {
            if node.is_setup() {
                return None;
            }
            if play(&mut contest, node).is_none() {
                return is_past_opening(&contest).then_some(contest);
            }
        }
        Some(contest)
    }

    /// Sets the opening procedure, and replays the main line with the decisions of `decide`.
    /// If none is missing or refused, it stores them and returns `true`.
    pub(in crate::record) fn infer_decisions(
        &mut self,
        opening: Opening,
        decide: impl FnMut(Decision) -> Option<Action>,
    ) -> bool {
        if self.opening() != Some(opening) {
            self.set_opening(Some(opening));
        }
        let contest = self.play_opening(opening, decide);
        contest
            .map(|contest| self.set_decisions(&contest))
            .is_some()
    }

    fn play_opening(
        &self,
        opening: Opening,
        mut decide: impl FnMut(Decision) -> Option<Action>,
    ) -> Option<Contest> {
        let mut contest = Contest::new(self.rules(), opening).ok()?;
        let mut cells = self.main_line().skip(1).map(Node::cell).peekable();
        while !is_past_opening(&contest) {
            let is_at_end = cells.peek().is_none();
            let action = match contest.decision()? {
                Decision::Place { .. } | Decision::Select => {
                    cells.next().flatten().map(|cell| contest.action_at(cell))
                }
                due => decide(due),
            };
            if action.is_none() && is_at_end {
                break;
            }
            contest.play(action?).ok()?;
        }
        Some(contest)
    }

    /// Takes the decisions from a contest whose moves begin the main line.
    pub(super) fn set_decisions(&mut self, contest: &Contest) {
        let is_ply = |action: &Action| action.stone().is_some() || *action == Action::Pass;
        let actions: Vec<_> = contest.history().collect();
        let plies = self.main_line().filter(|node| node.ply().is_some());
        // No procedure begins with a decision.
        let made = plies.map(Node::id).zip(actions.split(is_ply).skip(1));
        let made: Vec<_> = made.filter(|(_, made)| !made.is_empty()).collect();
        for (id, decisions) in made {
            let names = decisions.iter().map(|&action| contest.move_name(action));
            self.properties_mut(id).set(DECISIONS, names);
        }
    }
}

fn play(contest: &mut Contest, node: Node) -> Option<()> {
    if let Some((colour, cell)) = node.ply() {
        let action = match cell.map(|cell| contest.action_at(cell)) {
            _ if colour != contest.board().to_move() => return None,
            Some(Action::Offer(_)) => return None,
            action => action.unwrap_or(Action::Pass),
        };
        contest.play(action).ok()?;
    }
    for name in node.property(DECISIONS) {
        contest.play(contest.parse_action(name).ok()?).ok()?;
    }
    Some(())
}

fn is_past_opening(contest: &Contest) -> bool {
    use Decision::{Move, MoveOrPass, Pass};
    matches!(contest.decision(), None | Some(Move | MoveOrPass | Pass))
}
