//! Trying the win of one position in a similar one (Kawano's simulation).
//!
//! The model supplies only the attacker's moves. Every defence is listed afresh, so a win that is
//! found this way is as certain as any other.

use super::kind::Attacks;
use super::moves::Pressure;
use super::searcher::Searcher;
use super::status::{Goal, Status};
use crate::ai::engine::point::Point;
use crate::ai::search::Stopped;

impl Searcher<'_> {
    /// Wins for the attacker, who is to move, by the threats with which the table wins the
    /// position whose key is `model`. `before` is the model before the defender's last move.
    pub(super) fn imitate(
        &mut self,
        model: u64,
        before: Option<u64>,
        goal: Goal,
    ) -> Result<Option<Status>, Stopped> {
        self.budget.spend()?;
        let goal = match goal.attacks {
            Attacks::Any => goal.at_most(Attacks::Threes),
            _ => goal,
        };
        let won = match (self.position.settled(goal)).or_else(|| self.probe(self.key(), goal)) {
            Some(won @ Status::Won { .. }) => won,
            Some(Status::Failed { .. }) => return Ok(None),
            _ => {
                let Some((stone, next)) = self.copy_move(model, before, goal.attacks) else {
                    return Ok(None);
                };
                match self.after(stone, |it| it.imitate_defence(next, goal.next()))? {
                    Some(plies) => Status::won_by(stone, plies),
                    None => return Ok(None),
                }
            }
        };
        self.store(self.key(), goal, won, 1);
        Ok(Some(won))
    }

    /// The move that the model suggests if it is legal, and the model after it.
    fn copy_move(&self, model: u64, before: Option<u64>, attacks: Attacks) -> Option<(Point, u64)> {
        let position = &self.position;
        let known = self.probe(model, Goal::new(attacks, u32::MAX));
        let copied = known.and_then(Status::winning_stone);
        let (stone, next) = match position.five_point(!self.attacker) {
            // After a four that the model does not have, and its block, all is as before.
            Some(block) if copied != Some(block) => (block, before?),
            _ => (copied?, model ^ position.key_change(copied)),
        };
        (position.free().contains(stone) && position.allows(stone)).then_some((stone, next))
    }

    /// The plies in which every defence loses, if each does.
    fn imitate_defence(&mut self, model: u64, goal: Goal) -> Result<Option<u16>, Stopped> {
        self.budget.spend()?;
        let (replies, mut plies) = match self.position.pressure(goal) {
            Pressure::Forcing { plies } => (self.position.candidates(), plies),
            Pressure::Quiet => {
                let pass = model ^ self.position.key_change(None);
                let threat = goal.threat().at_most(Attacks::Fours);
                match self.after_pass(|it| it.imitate(pass, None, threat))? {
                    Some(Status::Won {
                        plies,
                        stone: Some(stone),
                    }) if plies < goal.plies => self.replies_to_fours(stone, plies)?,
                    _ => return Ok(None),
                }
            }
            Pressure::Relieved { .. } => return Ok(None),
        };
        for reply in replies.iter() {
            if self.position.allows(reply) {
                let next = model ^ self.position.key_change(Some(reply));
                match self.after(reply, |it| it.imitate(next, Some(model), goal.next()))? {
                    Some(Status::Won { plies: after, .. }) => plies = plies.max(after + 1),
                    _ => return Ok(None),
                }
            }
        }
        Ok(Some(plies))
    }
}
