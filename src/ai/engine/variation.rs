//! The principal variation: the play that a search expects, read from what it left in the table.

use alloc::{vec, vec::Vec};

use super::point::{Point, PointSet};
use super::searcher::{Searcher, table_move};
use super::threat::Threat;

impl Searcher<'_> {
    /// The play that the table expects, starting with `first`.
    pub(super) fn principal_variation(&mut self, first: Point, is_proven: bool) -> Vec<Point> {
        let mut line = vec![first];
        self.extend_line(&mut line, is_proven);
        line
    }

    fn extend_line(&mut self, line: &mut Vec<Point>, is_proven: bool) {
        let last = line[line.len() - 1];
        let is_five = self.position.threat(last, self.position.mover()) == Threat::Five;
        if is_five || line.len() >= self.max_ply {
            return;
        }
        self.after(last, |searcher| {
            let is_passed_over = searcher.position.is_stuck();
            if is_passed_over {
                searcher.position.pass_turn();
            }
            let next = searcher.expected_move();
            if let Some(next) = next.or_else(|| searcher.futile_move().filter(|_| is_proven)) {
                line.push(next);
                searcher.extend_line(line, is_proven);
            }
            if is_passed_over {
                searcher.position.pass_turn();
            }
        });
    }

    /// A block for a player who is lost by a static win, so that the line can go on to the five.
    fn futile_move(&mut self) -> Option<Point> {
        let position = &self.position;
        let priority = position.priorities();
        let (candidates, attacks) = (position.candidates(), *position.fours(!position.mover()));
        let allowed = |points: PointSet| {
            let allowed = points.iter().filter(|&point| position.allows(point));
            allowed.max_by_key(|&point| priority(point))
        };
        let point = allowed(candidates & attacks).or_else(|| allowed(attacks))?;
        drop(priority);
        self.after(point, |searcher| searcher.position.static_win())?;
        Some(point)
    }

    /// The mover's greatest threat if that wins, or else the table's move, or else a forced one.
    fn expected_move(&self) -> Option<Point> {
        let position = &self.position;
        let us = position.mover();
        if position.static_win().is_some() {
            let wins = |point: &Point| position.threat(*point, us) != Threat::Four;
            return position
                .free()
                .iter()
                .filter(wins)
                .filter(|&point| position.allows(point))
                .max_by_key(|&point| position.threat(point, us));
        }
        let block = || {
            let mut fives = position.fours(!us).iter();
            fives.find(|&point| position.threat(point, !us) == Threat::Five)
        };
        table_move(self.probe())
            .or_else(block)
            .filter(|&point| position.allows(point))
    }
}
