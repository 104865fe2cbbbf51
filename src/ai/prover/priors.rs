//! First guesses at proof and disproof numbers, from the engine's evaluation and move order.
//!
//! A guess is a power of two, whose exponent is a weighted sum of the features of a move.

use super::searcher::Searcher;
use super::status::Numbers;
use super::weights::{Exponents, Weight as W};
use crate::ai::engine::{
    moves::ScoredMove,
    point::{Point, Side},
    position::Position,
    shape::Shape,
    threat::Threat,
    weights::LOGIT,
};

/// Two to the power of each exponent, by a straight line between whole powers.
#[inline]
pub(super) fn powers(exponents: Exponents) -> Numbers {
    let bits = |exponent: f32| ((exponent.clamp(-60.0, 60.0) + 127.0) * (1 << 23) as f32) as i32;
    exponents.map(|exponent| f32::from_bits(bits(exponent) as u32))
}

/// What the guesses for the moves of one position have in common.
#[derive(Clone, Copy)]
pub(super) struct Priors {
    is_attacking: bool,
    /// The exponents that all moves share, and those that all but fours do.
    base: Exponents,
    slow: Exponents,
    /// The priority of the likeliest move.
    best: i32,
    last_stone: Option<Point>,
    /// The first few points that may be fouls for the defender and of use to the attacker.
    fouls: [Option<Point>; 3],
}

impl Priors {
    pub(super) fn new(searcher: &Searcher, best: i32) -> Self {
        let Searcher {
            position, weights, ..
        } = searcher;
        let is_attacking = searcher.is_attacking();
        let (us, them) = (position.mover(), !position.mover());
        let estimate = (position.estimate() as f32 / 256.0).clamp(-8.0, 8.0);
        let (priority, ply) = (
            best as f32 / (4 * LOGIT) as f32,
            position.ply().min(32) as f32 / 8.0,
        );
        let has = |side, threat| f32::from(position.can_make(side, threat));
        let count = |side, threat| position.count(side, threat).min(8) as f32 / 4.0;
        let doubles = |side| count(side, Threat::DoubleThree) + count(side, Threat::FourThree);
        let mut fouls = [None; 3];
        let (base, slow) = if is_attacking {
            if position.win_rule(them).fouls {
                fouls = useful_fouls(position, them);
            }
            let terms = [
                (W::AttackEstimate, estimate),
                (W::AttackPriority, priority),
                (W::AttackPressed, has(them, Threat::WinningFour)),
                (W::AttackPly, ply),
                (W::OwnFours, count(us, Threat::Four)),
                (W::OwnThrees, count(us, Threat::Three)),
                (W::OwnDoubles, 2.0 * doubles(us)),
                (W::HasFouls, position.win_rule(us).fouls.into()),
                (W::FacesFouls, position.win_rule(them).fouls.into()),
                (W::Fouls, fouls[0].is_some().into()),
            ];
            let interruptions = [
                (W::OpposingFours, count(them, Threat::Four)),
                (W::OpposingFourThrees, has(them, Threat::FourThree)),
            ];
            let base = weights.sum([0.0; 2], terms);
            (base, weights.sum(base, interruptions))
        } else {
            let terms = [
                (W::DefenceEstimate, estimate),
                (W::DefencePriority, priority),
                (W::DefencePly, ply),
                (W::FacedFours, count(them, Threat::Four)),
                (W::FacedThrees, count(them, Threat::Three)),
                (W::FacedDoubles, 2.0 * doubles(them)),
            ];
            let base = weights.sum([0.0; 2], terms);
            (base, base)
        };
        Self {
            is_attacking,
            base,
            slow,
            best,
            last_stone: position.last_stone(us),
            fouls,
        }
    }

    /// For a four or a three, or a defence against one.
    #[inline]
    pub(super) fn forcing(&self, searcher: &Searcher, mv: ScoredMove) -> Numbers {
        if !self.is_attacking {
            return powers(self.defence(searcher, mv));
        }
        let (position, features) = (&searcher.position, self.features(searcher, mv));
        powers(match position.threat(mv.point(), position.mover()) {
            Threat::None => self.slow_attack(searcher, W::ClosedThree, features),
            Threat::Three => self.slow_attack(searcher, W::Three, features),
            Threat::DoubleThree => self.slow_attack(searcher, W::DoubleThree, features),
            Threat::Four => self.four(W::Four, features, searcher, mv.point()),
            _ => self.four(W::FourThree, features, searcher, mv.point()),
        })
    }

    pub(super) fn quiet_attack(&self, searcher: &Searcher, mv: ScoredMove) -> Numbers {
        let exponents = self.slow_attack(searcher, W::Quiet, self.features(searcher, mv));
        powers(
            searcher
                .weights
                .sum(exponents, [(W::QuietGap, self.gap(mv))]),
        )
    }

    /// For a defence against a quiet move that `has_threat` or not.
    pub(super) fn quiet_defence(
        &self,
        searcher: &Searcher,
        mv: ScoredMove,
        has_threat: bool,
    ) -> Numbers {
        let class = match has_threat {
            true => W::AgainstThreat,
            false => W::AgainstNoThreat,
        };
        powers(
            searcher
                .weights
                .sum(self.defence(searcher, mv), [(class, 1.0)]),
        )
    }

    /// For all the moves that are not yet listed.
    pub(super) fn reserve(&self, searcher: &Searcher) -> Numbers {
        let class = match self.is_attacking {
            true => W::QuietReserve,
            false => W::DefenceReserve,
        };
        powers(searcher.weights.sum(self.slow, [(class, 1.0)]))
    }

    /// How far a move falls short of the likeliest, as a logarithm.
    fn gap(&self, mv: ScoredMove) -> f32 {
        (self.best - mv.priority()) as f32 / LOGIT as f32
    }

    #[inline]
    fn features(&self, searcher: &Searcher, mv: ScoredMove) -> Features {
        let (point, cross) = (
            mv.point(),
            searcher
                .position
                .cross(mv.point(), searcher.position.mover()),
        );
        let shape_with = |other| point.direction_to(other).map(|it| cross.get(it));
        let joins = |other| shape_with(other) >= Some(Shape::Three);
        let with_last = self.last_stone.and_then(shape_with);
        let [failures, wins] = searcher.history.of(point);
        Features {
            gap: self.gap(mv),
            threes: cross.count(Shape::Three, Shape::Three).into(),
            twos: cross.count(Shape::NarrowTwo, Shape::OpenTwo).into(),
            weak_twos: cross.count(Shape::Two, Shape::Two).into(),
            follows_on: (with_last >= Some(Shape::Three)).into(),
            follows_weakly: (with_last >= Some(Shape::Two)).into(),
            uses_last_stone: (with_last >= Some(Shape::Four)).into(),
            aims_at_foul: self.fouls.into_iter().map_while(|it| it).any(joins).into(),
            failures,
            wins,
        }
    }

    #[inline]
    fn slow_attack(&self, searcher: &Searcher, class: W, features: Features) -> Exponents {
        let terms = [
            (class, 1.0),
            (W::AttackGap, features.gap),
            (W::SideThrees, features.threes),
            (W::SideTwos, features.twos),
            (W::SideWeakTwos, features.weak_twos),
            (W::FollowsOn, features.follows_on),
            (W::AimsAtFoul, features.aims_at_foul),
            (W::Failures, features.failures),
            (W::Wins, features.wins),
        ];
        searcher.weights.sum(self.slow, terms)
    }

    #[inline]
    fn four(&self, class: W, features: Features, searcher: &Searcher, four: Point) -> Exponents {
        let (position, them) = (&searcher.position, !searcher.attacker);
        let block = position.fives_after(four, !them).next().unwrap_or(four);
        let may_foul = position.may_foul(block, them);
        let is_four = position.threat(block, them) >= Threat::Four && !may_foul;
        // Each two or three that Black is made to build may lead to a foul.
        let built = position
            .cross(block, them)
            .count(Shape::NarrowTwo, Shape::OpenThree);
        let crowds = built * u8::from(position.win_rule(them).fouls);
        let terms = [
            (class, 1.0),
            (W::FourGap, features.gap),
            (W::FourSideThrees, features.threes),
            (W::FourSideTwos, features.twos),
            (W::FourSideWeakTwos, features.weak_twos),
            (W::FourFollowsOn, features.follows_on),
            (W::FourFollowsWeakly, features.follows_weakly),
            (W::FourUsesLastStone, features.uses_last_stone),
            (W::FourAimsAtFoul, features.aims_at_foul),
            (W::FourFailures, features.failures),
            (W::FourWins, features.wins),
            (W::BlockIsFour, is_four.into()),
            (W::BlockMayFoul, may_foul.into()),
            (W::BlockCrowds, crowds.into()),
        ];
        searcher.weights.sum(self.base, terms)
    }

    #[inline]
    fn defence(&self, searcher: &Searcher, mv: ScoredMove) -> Exponents {
        let class = match searcher
            .position
            .threat(mv.point(), searcher.position.mover())
        {
            Threat::None => W::Block,
            Threat::Three | Threat::DoubleThree => W::CounterThree,
            Threat::Four => W::CounterFour,
            _ => W::CounterFourThree,
        };
        searcher
            .weights
            .sum(self.base, [(class, 1.0), (W::DefenceGap, self.gap(mv))])
    }
}

/// What is known of an attack before it is played.
#[derive(Clone, Copy)]
struct Features {
    gap: f32,
    /// In how many lines it makes a closed three, a live two and a closed two.
    threes: f32,
    twos: f32,
    weak_twos: f32,
    /// Whether it makes a three or more in line with the attacker's last stone, or with a foul.
    follows_on: f32,
    aims_at_foul: f32,
    /// Whether it makes a two or more with that stone, and whether a four.
    follows_weakly: f32,
    uses_last_stone: f32,
    /// Its history.
    failures: f32,
    wins: f32,
}

fn useful_fouls(position: &Position, defender: Side) -> [Option<Point>; 3] {
    let is_useful = |&point: &Point| {
        position
            .cross(point, !defender)
            .count(Shape::Two, Shape::Four)
            > 0
    };
    let fouls = position.possible_fouls(defender);
    let mut useful = fouls.iter().filter(is_useful);
    core::array::from_fn(|_| useful.next())
}
