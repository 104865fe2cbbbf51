//! What a position's shapes settle, and which moves are left to search.
//!
//! Soundness rests on this file. A defence is left out only if it loses, and an attack only if it
//! loses or is not of the kind asked for. Where shapes cannot tell, as when a foul hangs on distant
//! stones, the move is listed and the search finds out.

use super::kind::Attacks;
use super::status::{Goal, Status};
use crate::ai::engine::{
    point::{Point, PointSet, Side},
    position::Position,
    shape::Shape,
    threat::{Facing, Threat},
};
use crate::ai::search::value::mate_distance;

/// What the defender, who is to move, has to deal with.
pub(super) enum Pressure {
    /// The attacker has failed.
    Relieved { reply: Option<Point> },
    /// All moves but the position's candidates lose within so many plies.
    Forcing { plies: u16 },
    /// The shapes show no threat, so a pass has to show whether there is one.
    Quiet,
}

impl Position<'_> {
    /// The first point on which `side` has this threat, which is a four or more.
    fn point_with(&self, side: Side, threat: Threat) -> Option<Point> {
        let mut points = self.fours(side).iter();
        points.find(|&point| self.threat(point, side) == threat)
    }

    pub(super) fn five_point(&self, side: Side) -> Option<Point> {
        (self.can_make(side, Threat::Five)).then(|| self.point_with(side, Threat::Five))?
    }

    /// The one move, which may be a foul, that could stop the opponent's five, if there is such.
    pub(super) fn only_block(&self) -> Option<Point> {
        let them = !self.mover();
        (!self.win_rule(them).blockable).then(|| self.five_point(them))?
    }

    /// The status of the attacker, who is to move, if it takes no search.
    pub(super) fn settled(&self, goal: Goal) -> Option<Status> {
        let us = self.mover();
        let plies = self.static_win().and_then(mate_distance);
        if let Some(plies) = plies
            .map(|plies| plies as u16)
            .filter(|&it| it <= goal.plies)
        {
            let stone = match plies {
                1 => self.point_with(us, Threat::Five),
                3 => self.point_with(us, Threat::WinningFour),
                _ => (self.point_with(us, Threat::FourThree)).or_else(|| self.double_three(goal)),
            };
            if stone.is_some() {
                return Some(Status::Won { plies, stone });
            }
        }
        (goal.plies < 3).then_some(Status::FAILED)
    }

    fn double_three(&self, goal: Goal) -> Option<Point> {
        let near = (goal.attacks > Attacks::Fours).then(|| self.near())?;
        let mut points = near.iter();
        points.find(|&point| self.threat(point, self.mover()) == Threat::DoubleThree)
    }

    /// The free points near stones. They include every point that makes a live three or more.
    fn near(&self) -> PointSet {
        self.stones().surroundings() & *self.free()
    }

    /// The points that look like fouls for `side`.
    pub(super) fn possible_fouls(&self, side: Side) -> PointSet {
        let may_foul = |point| self.may_foul(point, side);
        match self.win_rule(side).fouls {
            false => PointSet::default(),
            true if self.count(side, Threat::DoubleThree) > 0 => self.near().filter(may_foul),
            true => self.fours(side).filter(may_foul),
        }
    }

    /// The attacker's forcing moves, some of which may be fouls, and whether quiet ones count too.
    /// The position must not be [`settled`](Self::settled).
    pub(super) fn attacks(&self, goal: Goal) -> (PointSet, bool) {
        let (us, facing) = (self.mover(), self.facing());
        let forcing = match facing {
            Facing::Four => return (self.candidates(), false),
            _ if goal.attacks == Attacks::Fours || goal.plies < 5 => {
                return (*self.fours(us), false);
            }
            Facing::Three => self.threatening() & self.candidates(),
            Facing::Nothing => self.threatening(),
        };
        (forcing, self.allows_quiet_moves(goal) && !self.is_dead(us))
    }

    /// The attacker's other moves that do not lose at once.
    pub(super) fn quiet_attacks(&self) -> PointSet {
        match self.facing() {
            Facing::Nothing => *self.free() - self.threatening(),
            _ => self.candidates() - self.threatening(),
        }
    }

    /// A quiet move wins in five plies only if every reply hurts the defender, which takes fouls.
    fn allows_quiet_moves(&self, goal: Goal) -> bool {
        goal.attacks > Attacks::Threes && (goal.plies >= 7 || self.win_rule(Side::Black).fouls)
    }

    /// Every point on which the mover would threaten to win within three plies, and a few more.
    fn threatening(&self) -> PointSet {
        let us = self.mover();
        if self.can_make(us, Threat::WinningFour) || self.has_doubtful_open_four(us) {
            // Only a foul is in the way, and a stone anywhere might lift it.
            return *self.free();
        }
        let mut points = self
            .near()
            .filter(|point| self.threat(point, us) != Threat::None);
        // A three that is not live is a threat if it prepares a double four...
        for four in self.fours(us).iter() {
            let changes = self.changes(four, us, Shape::Three, us);
            changes.for_each(|(point, threat)| {
                if threat >= Threat::WinningFour {
                    points.insert(point);
                }
            });
        }
        // ... or a four that Black may not block.
        for foul in self.possible_fouls(!us).iter() {
            if self.fours(us).contains(foul) {
                return *self.free();
            }
            let changes = self.changes(foul, us, Shape::Three, us);
            changes.for_each(|(point, threat)| {
                if threat >= Threat::Four {
                    points.insert(point);
                }
            });
        }
        points
    }

    /// Whether `side` could make an open four on a point that looks like a foul.
    fn has_doubtful_open_four(&self, side: Side) -> bool {
        let is_open = |point| (0..4).any(|d| self.cross(point, side).get(d) == Shape::OpenFour);
        self.win_rule(side).fouls
            && (self.fours(side).iter()).any(|point| self.may_foul(point, side) && is_open(point))
    }

    /// Whether the attacker might win within three plies in a way that its threats do not show.
    fn may_hide_threat(&self, attacker: Side) -> bool {
        let is_trap = |point| self.may_foul(point, !attacker);
        self.has_doubtful_open_four(attacker)
            || self.win_rule(!attacker).fouls
                && (self.can_make(attacker, Threat::WinningFour)
                    || self.fours(attacker).iter().any(is_trap))
    }

    pub(super) fn pressure(&self, goal: Goal) -> Pressure {
        let (us, them) = (self.mover(), !self.mover());
        if let reply @ Some(_) = self.five_point(us) {
            return Pressure::Relieved { reply };
        }
        let relieved = Pressure::Relieved { reply: None };
        if goal.plies < 2 || self.free_count() == 0 {
            return relieved;
        }
        let plies = match self.facing() {
            Facing::Four => 2,
            _ if goal.attacks == Attacks::Fours || goal.plies < 4 => return relieved,
            Facing::Three => 4,
            _ if goal.attacks > Attacks::Threes || self.may_hide_threat(them) => {
                return Pressure::Quiet;
            }
            Facing::Nothing => return relieved,
        };
        Pressure::Forcing { plies }
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::*;
    use crate::ai::engine::patterns::Patterns;
    use crate::game::{Game, Player};
    use crate::gomoku::{Cell, Gomoku, Rules, Variant};
    use crate::hash::mix;

    fn passed(game: &Gomoku) -> Gomoku {
        Gomoku::from_puzzle(game.rules(), game.cells(), game.to_move().next(2)).unwrap()
    }

    /// Whether the mover wins within three plies. Only points with a four need trying.
    fn wins_soon(patterns: &Patterns, game: &Gomoku) -> bool {
        let position = Position::new(patterns, game);
        let fours: Vec<Cell> = position
            .fours(position.mover())
            .iter()
            .map(Point::cell)
            .collect();
        let (us, mut game) = (game.to_move(), game.clone());
        fours.iter().any(|&four| {
            if game.play(four).is_err() {
                return false;
            }
            let has_five = |game: &Gomoku| {
                (fours.iter()).any(|&it| game.stone(it).is_none() && game.would_win(it, us))
            };
            let defences: Vec<Cell> = game.legal_moves().collect();
            let wins = defences.into_iter().all(|defence| {
                game.play(defence).unwrap();
                let loses = game.outcome().is_none() && has_five(&game);
                game.undo();
                loses
            });
            game.undo();
            wins
        })
    }

    /// A false "none" needs a missed threat in a winning line, which is too rare for the tests on
    /// whole searches to meet. So this looks at the threats themselves.
    #[test]
    fn no_threat_is_missed() {
        let (mut hidden, mut distant) = (0, 0);
        for (variant, games) in [
            (Variant::Renju, 60),
            (Variant::Standard, 4),
            (Variant::Caro, 4),
            (Variant::CaroOverline, 4),
        ] {
            let patterns = Patterns::new(variant);
            let builder = Rules::freestyle().to_builder().size(9, 9);
            let rules = builder.variant(variant).build().unwrap();
            for seed in 0..games {
                // Stones that threaten nothing, so that closed threes and fouls pile up.
                let mut game = Gomoku::with_rules(rules);
                for turn in 0..150 {
                    let dice = mix(1000 * seed + turn + 1);
                    let (mut cells, at) = (game.cells().to_vec(), (dice >> 8) as usize % 81);
                    let owner =
                        [Player::FIRST, Player::SECOND][usize::from(dice.is_multiple_of(3))];
                    if core::mem::replace(&mut cells[at], owner.number().into()) == 0 {
                        let next = Gomoku::from_puzzle(rules, &cells, owner).unwrap();
                        let is_calm = !Position::new(&patterns, &next)
                            .can_make(Side::of(owner), Threat::WinningFour);
                        if is_calm && next.legal_move_count() > 30 {
                            game = next;
                        }
                    }
                }
                for game in [passed(&game), game] {
                    let mut position = Position::new(&patterns, &game);
                    let (us, listed) = (position.mover(), position.threatening());
                    for cell in game.legal_moves() {
                        let (mut next, point) = (game.clone(), Point::of(cell));
                        next.play(cell).unwrap();
                        if position.threat(point, us) < Threat::Four
                            && wins_soon(&patterns, &passed(&next))
                        {
                            assert!(listed.contains(point), "{cell} {game:?}");
                            position.play(point);
                            let pressure = position.pressure(Goal::new(Attacks::Threes, 4));
                            position.undo();
                            assert!(!matches!(pressure, Pressure::Relieved { .. }), "{next:?}");
                            hidden += usize::from(!matches!(pressure, Pressure::Forcing { .. }));
                            distant += usize::from(
                                position.cross(point, us).count(Shape::Three, Shape::Five) == 0,
                            );
                        }
                    }
                }
            }
        }
        assert!(hidden > 50 && distant > 10, "{hidden} {distant}");
    }
}
