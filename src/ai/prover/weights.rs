//! The tuned numbers. They decide how soon the search finds its answer, and never what that is.
//!
//! Each is an exponent of two. Each kind of win has its own, which `reihe-tools prover` fits.
//! Those for fours come from published Renju puzzles, and the others from the engine's self-play.

use core::{array, ops::Index};

use super::kind::WinKind;
use crate::hash::mix;

/// One exponent for the proof number, and one for the disproof number.
pub(super) type Exponents = [f32; 2];

const COUNT: usize = Weight::Batch as usize + 1;

/// The exponents of each `Weight`, in hundredths. The file has them as little-endian `i16`s.
pub type Hundredths = [[i16; 2]; COUNT];

/// The weights that the crate includes.
pub fn included(kind: WinKind) -> Hundredths {
    let bytes: &[u8; 4 * COUNT] = match kind {
        WinKind::Fours => include_bytes!("weights/vcf.bin"),
        WinKind::Threats => include_bytes!("weights/vct.bin"),
        WinKind::Any => include_bytes!("weights/any.bin"),
    };
    let number = |at: usize| i16::from_le_bytes([bytes[2 * at], bytes[2 * at + 1]]);
    array::from_fn(|weight| [number(2 * weight), number(2 * weight + 1)])
}

#[derive(Clone)]
pub(super) struct Weights([Exponents; COUNT]);

impl Weights {
    pub(super) fn new(hundredths: Hundredths) -> Self {
        Self(hundredths.map(|pair| pair.map(|it| f32::from(it) / 100.0)))
    }

    /// Moves the proof number's weights at random, by up to 4.
    pub(super) fn perturb(&mut self, seed: u64) {
        let priors = &mut self.0[..Weight::ThreatToWhole as usize];
        for (at, [proof, _]) in (1..).zip(priors) {
            *proof += f32::from(mix(seed << 8 | at) as i8) / 32.0;
        }
    }

    /// `base` plus each weight times its feature.
    #[inline(always)]
    pub(super) fn sum<const N: usize>(
        &self,
        base: Exponents,
        terms: [(Weight, f32); N],
    ) -> Exponents {
        (terms.iter()).fold(base, |sum, &(weight, x)| {
            [sum[0] + self[weight][0] * x, sum[1] + self[weight][1] * x]
        })
    }
}

impl Index<Weight> for Weights {
    type Output = Exponents;

    #[inline(always)]
    fn index(&self, weight: Weight) -> &Exponents {
        &self.0[weight as usize]
    }
}

#[derive(Clone, Copy)]
pub(super) enum Weight {
    // An attack, by what it makes.
    Quiet,
    ClosedThree,
    Three,
    DoubleThree,
    Four,
    FourThree,
    /// All quiet attacks, before any is listed.
    QuietReserve,

    // Every attack, by the position.
    AttackEstimate,
    AttackPriority,
    AttackPressed,
    AttackPly,
    OwnFours,
    OwnThrees,
    OwnDoubles,
    HasFouls,
    FacesFouls,
    Fouls,
    // An attack that is no four, by the defender's chances to interrupt.
    OpposingFours,
    OpposingFourThrees,

    // An attack that is no four, by the move.
    AttackGap,
    QuietGap,
    SideThrees,
    SideTwos,
    SideWeakTwos,
    FollowsOn,
    AimsAtFoul,
    Failures,
    Wins,

    // A four, by the move and by the block that it forces.
    FourGap,
    FourSideThrees,
    FourSideTwos,
    FourSideWeakTwos,
    FourFollowsOn,
    FourFollowsWeakly,
    FourUsesLastStone,
    FourAimsAtFoul,
    FourFailures,
    FourWins,
    BlockIsFour,
    BlockMayFoul,
    BlockCrowds,

    // A defence, by what it makes, by the move and by the position.
    Block,
    CounterThree,
    CounterFour,
    CounterFourThree,
    DefenceGap,
    DefenceEstimate,
    DefencePriority,
    DefencePly,
    FacedFours,
    FacedThrees,
    FacedDoubles,
    // A defence against a quiet move, by whether that threatens a win.
    AgainstThreat,
    AgainstNoThreat,
    /// The defences against a quiet move that are not yet listed.
    DefenceReserve,

    /// The work on a quiet move, as a multiple of that on its threat.
    ThreatToWhole,
    /// The share that each move but the costliest adds to a sum, since much of their work is the same.
    Share,
    /// By what share of the runner-up's number the best move may pass it before the search turns.
    Overshoot,
    /// How many of the attacker's and of the defender's moves leave a reserve at a time.
    Batch,
}
