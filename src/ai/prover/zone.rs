//! The relevance zone of a win by fours: the points on which a stone of the defender could upset it.
//!
//! If the attacker threatens that win, every other defence loses to it, and needs no search.

use super::searcher::Searcher;
use crate::ai::engine::{
    point::{Point, PointSet},
    shape::Shape,
    threat::Threat,
};
use crate::ai::search::Stopped;

impl Searcher<'_> {
    /// Adds the zone of the win that begins with the attacker's `stone`, and gives its plies.
    ///
    /// After a block has been played, `answer` gives the next stone. `place` is where it is in the
    /// win: in the table, or in a proof.
    pub(super) fn add_zone<P: Copy>(
        &mut self,
        zone: &mut PointSet,
        (stone, place): (Point, P),
        answer: &impl Fn(&mut Self, P, Point) -> Result<(Point, P), Stopped>,
    ) -> Result<u16, Stopped> {
        let (position, attacker) = (&self.position, self.attacker);
        if position.threat(stone, attacker) == Threat::Five {
            self.add_five(zone, stone);
            return Ok(1);
        }
        // A stone on one of these would give the defender a four, now or with a later block.
        *zone = *zone | *position.fours(!attacker) | position.makers_of_foul(stone);
        zone.insert(stone);
        self.after(stone, |it| {
            let five = it.position.five_point(attacker).ok_or(Stopped)?;
            it.add_five(zone, five);
            let mut plies = 3;
            for block in it.position.blocks(five, Threat::Five).iter() {
                if it.position.allows(block) {
                    let rest = it.after(block, |it| {
                        let next = answer(it, place, block)?;
                        it.add_zone(zone, next, answer)
                    });
                    plies = plies.max(2 + rest?);
                } else {
                    *zone = *zone | it.position.lifts_of_foul(block);
                }
            }
            Ok(plies)
        })
    }

    /// In Caro a stone anywhere on the five's line may be the first of two that enclose it.
    fn add_five(&self, zone: &mut PointSet, five: Point) {
        let (position, attacker) = (&self.position, self.attacker);
        zone.insert(five);
        if position.win_rule(attacker).blockable {
            let in_line = position.changes(five, attacker, Shape::Four, !attacker);
            in_line.for_each(|(point, _)| zone.insert(point));
        }
    }
}
