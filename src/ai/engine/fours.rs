//! The search for a win by fours alone. Every reply is forced, so it is narrow and deep.

use super::point::{Point, PointSet};
use super::position::Position;
use super::search::Searcher;
use super::shape::Shape;
use super::table::Entry;
use super::threat::Threat;
use super::value::{self, Bound, Value};
use crate::ai::limits::Stopped;

/// The most fours in one sequence.
const MAX_FOURS: i32 = 12;

impl Searcher<'_> {
    /// Proves a win for the mover by an unbroken series of fours. It may overlook one.
    pub(super) fn win_by_fours(&mut self) -> Result<Option<Value>, Stopped> {
        if !self.position.can_make(self.position.mover(), Threat::Four) {
            return Ok(None);
        }
        let result = self.attack(*self.position.fours(self.position.mover()), MAX_FOURS);
        // An entry that says nothing keeps a series of short searches from stopping here for ever.
        result.inspect_err(|Stopped| self.memory.table.put(self.position.key(), Entry::BLANK))
    }

    fn attack(&mut self, fours: PointSet, left: i32) -> Result<Option<Value>, Stopped> {
        if left == 0 || self.position.ply() + 2 > self.horizon {
            return Ok(None);
        }
        let us = self.position.mover();
        let threats: &[Threat] = match self.position.can_make(us, Threat::FourThree) {
            true => &[Threat::FourThree, Threat::Four],
            false => &[Threat::Four],
        };
        for &threat in threats {
            for four in fours.iter() {
                let position = &self.position;
                if position.threat(four, us) != threat
                    || !position.leads_on(four)
                    || !position.allows(four)
                {
                    continue;
                }
                if let Some(loss) = self.after(four, |searcher| searcher.defend(four, left))? {
                    let value = value::before_move(loss);
                    let entry = Entry {
                        value,
                        bound: Bound::Exact,
                        depth: 0,
                        best: Some(four),
                    };
                    self.memory.table.put(self.position.key(), entry);
                    return Ok(Some(value));
                }
            }
        }
        Ok(None)
    }

    /// The mover's proven loss, if no block of the `four` just played escapes.
    fn defend(&mut self, four: Point, left: i32) -> Result<Option<Value>, Stopped> {
        self.budget.spend()?;
        if self.position.evident_win().is_some() || self.position.is_stuck() {
            return Ok(None);
        }
        let mut longest = value::loss_in(2);
        for block in self.position.defences(Threat::Five).iter() {
            if self.position.allows(block) {
                match self.after(block, |searcher| searcher.follow_up(four, left - 1))? {
                    Some(win) => longest = longest.max(value::before_move(win)),
                    None => return Ok(None),
                }
            }
        }
        Ok(Some(longest))
    }

    fn follow_up(&mut self, four: Point, left: i32) -> Result<Option<Value>, Stopped> {
        self.budget.spend()?;
        let position = &self.position;
        if let Some(win) = position.evident_win() {
            return Ok(Some(win));
        }
        let wanted = match position.can_make(!position.mover(), Threat::Five) {
            true => position.defences(Threat::Five),
            false => position.helped_by(four),
        };
        self.attack(wanted & *position.fours(position.mover()), left)
    }
}

impl Position<'_> {
    /// Whether this four could be followed by another that builds on it, or could force a foul.
    fn leads_on(&self, four: Point) -> bool {
        let us = self.mover();
        let cross = self.cross(four, us);
        let meets_a_four = |direction| {
            let mut steps = self.line(four, direction).free_steps(4);
            steps.any(|steps| self.fours(us).contains(four.step(direction, steps)))
        };
        self.law(us).fouls
            || self.law(!us).fouls
            || (0..4).any(|direction| match cross.get(direction) {
                Shape::Three | Shape::SplitThree | Shape::OpenThree => true,
                Shape::Two | Shape::NarrowTwo | Shape::SplitTwo | Shape::OpenTwo => {
                    meets_a_four(direction)
                }
                _ => false,
            })
    }

    /// The free points in line with the mover's `stone` on which that line gives a three or more.
    fn helped_by(&self, stone: Point) -> PointSet {
        let mut helped = PointSet::default();
        for direction in 0..4 {
            for steps in self.line(stone, direction).free_steps(4) {
                let point = stone.step(direction, steps);
                helped.toggle_if(
                    point,
                    self.cross(point, self.mover()).get(direction) >= Shape::Three,
                );
            }
        }
        helped
    }
}
