//! The search for a victory by continuous fours (VCF). Every reply is forced, so it is narrow and deep.

use super::point::{Point, PointSet, Side};
use super::position::Position;
use super::searcher::{Frame, Searcher};
use super::shape::Shape;
use super::threat::Threat;
use crate::ai::search::{Bound, Stopped, Value, value};

/// The most fours in one sequence.
const MAX_FOURS: i32 = 12;

impl Searcher<'_> {
    /// Proves a win for the mover by an unbroken series of fours. It may overlook one.
    pub(super) fn vcf(&mut self) -> Result<Option<Value>, Stopped> {
        if !self.position.can_make(self.position.mover(), Threat::Four) {
            return Ok(None);
        }
        self.attack(*self.position.fours(self.position.mover()), MAX_FOURS)
    }

    fn attack(&mut self, fours: PointSet, left: i32) -> Result<Option<Value>, Stopped> {
        if left == 0 || self.position.ply() + 2 > self.max_ply {
            return Ok(None);
        }
        let us = self.position.mover();
        let threats: &[Threat] = match self.position.can_make(us, Threat::FourThree) {
            true => &[Threat::FourThree, Threat::Four],
            false => &[Threat::Four],
        };
        let has_fouls = self.position.win_rule(Side::Black).fouls;
        let tries_all = has_fouls && self.selectivity.tries_all_fours_in_renju;
        let mut resumed = match self.control.resume() {
            Some(Frame::Attack { threat, four }) => Some((threat, four)),
            _ => None,
        };
        for &threat in threats {
            for four in fours.iter() {
                resumed.take_if(|at| *at == (threat, four));
                let position = &self.position;
                if resumed.is_some()
                    || position.threat(four, us) != threat
                    || !(tries_all || position.leads_on(four))
                    || !position.allows(four)
                {
                    continue;
                }
                let Ok(loss) = self.after(four, |searcher| searcher.defend(four, left)) else {
                    return Err(self.control.suspend(Frame::Attack { threat, four }));
                };
                if let Some(win) = loss.map(value::before_move) {
                    self.store(win, Bound::Exact, 0, Some(four));
                    return Ok(Some(win));
                }
            }
        }
        Ok(None)
    }

    /// The mover's proven loss, if no block of the `four` just played escapes.
    fn defend(&mut self, four: Point, left: i32) -> Result<Option<Value>, Stopped> {
        self.control.count_node()?;
        if self.position.static_win().is_some() {
            return Ok(None);
        }
        let (first, mut longest) = match self.control.resume() {
            Some(Frame::Defence { block, longest }) => (block.index(), longest),
            _ => (0, value::loss_in(2)),
        };
        for block in self.position.defences(Threat::Five).iter() {
            if block.index() >= first && self.position.allows(block) {
                match self.after(block, |searcher| searcher.follow_up(four, left - 1)) {
                    Ok(Some(win)) => longest = longest.max(value::before_move(win)),
                    Ok(None) => return Ok(None),
                    Err(_) => return Err(self.control.suspend(Frame::Defence { block, longest })),
                }
            }
        }
        Ok(Some(longest))
    }

    fn follow_up(&mut self, four: Point, left: i32) -> Result<Option<Value>, Stopped> {
        self.control.count_node()?;
        let position = &self.position;
        if let Some(win) = position.static_win() {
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
        let builds_on = |direction| match cross.get(direction) {
            Shape::Three | Shape::SplitThree | Shape::OpenThree => true,
            Shape::Two | Shape::NarrowTwo | Shape::SplitTwo | Shape::OpenTwo => {
                meets_a_four(direction)
            }
            _ => false,
        };
        (0..4).any(builds_on)
            || self.win_rule(!us).fouls
                && self.fives_after(four, us).any(|it| self.may_foul(it, !us))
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
