//! What a review has found, as plain data.

use alloc::{format, string::String, vec::Vec};
use core::fmt;

use crate::{
    ai::search::{Line, Score},
    game::{Outcome, Player, Reason},
    record::Annotation,
};

/// The least win probability that a move must give away for each verdict.
const INACCURACY: f32 = 0.1;
const MISTAKE: f32 = 0.2;
const BLUNDER: f32 = 0.3;
/// A game is as good as won from this win probability on.
const DECIDED: f32 = 0.75;
/// A move's accuracy halves with each so much win probability that it gives away.
const HALF_ACCURACY: f32 = 0.16;

/// The verdicts of a [`Review`](super::Review), and what follows from them.
///
/// With names for its moves, from [`Review::named`](super::Review::named), it needs no position and
/// can be sent or stored.
#[derive(Clone, Debug, PartialEq)]
pub struct Assessment<M = String> {
    pub(super) moves: Vec<ReviewedMove<M>>,
    pub(super) remaining: usize,
    pub(super) players: usize,
    pub(super) outcome: Option<Outcome>,
}

/// What a review says of one move. Scores and win probabilities are its player's.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct ReviewedMove<M> {
    /// The number of the move from 1, counting every player's, and passes too.
    pub ply: usize,
    /// Who made it.
    pub player: Player,
    /// The best move that was found, and so the value before. It may be the one that was played.
    pub best: Line<M>,
    /// The move that was played, and so the value after. A record's pass or foul is no move of
    /// the game, so its line has a move only once it is [named](super::Review::named).
    pub played: Line<M>,
    /// How the two compare.
    pub verdict: Verdict,
}

/// How good a move was, by the win probability that it gave away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Verdict {
    /// No better move was found.
    Best,
    /// Less than 10 points in a hundred.
    Good,
    /// From 10 points.
    Inaccuracy,
    /// From 20 points.
    Mistake,
    /// From 30 points.
    Blunder,
    /// From 10 points, where another move was proven to win.
    #[cfg_attr(feature = "serde", serde(rename = "missed win"))]
    MissedWin,
    /// The rules forbid it, and it lost the game.
    Foul,
}

impl<M> Assessment<M> {
    /// The moves that have been judged, in the order of play. They run to the end of the game.
    pub fn moves(&self) -> &[ReviewedMove<M>] {
        &self.moves
    }

    /// The move with this number, if it has been judged.
    pub fn move_at(&self, ply: usize) -> Option<&ReviewedMove<M>> {
        let at = self.moves.binary_search_by_key(&ply, |it| it.ply);
        self.moves.get(at.ok()?)
    }

    /// How many moves before those are still to be judged.
    pub fn remaining(&self) -> usize {
        self.remaining
    }

    /// How the game ended: on the board, by a foul, or as its record says.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The loser's move from which on the winner's win probability never fell below three quarters.
    /// If the winner stood so well from the start, it is the one from which on the win was certain.
    ///
    /// A game without an outcome counts as won by whoever stood so well at its end. No move decides
    /// a draw, a game that was lost from its start, or one that the clock or a forfeit decided.
    pub fn deciding_move(&self) -> Option<&ReviewedMove<M>> {
        let last = self.moves.last()?;
        let lost_to = |winner| {
            [DECIDED, 1.0]
                .into_iter()
                .find_map(|it| self.last_chance(winner, it))
        };
        match self.outcome {
            _ if last.verdict == Verdict::Foul => Some(last),
            Some(Outcome::Win(_, Reason::Timeout | Reason::Forfeit) | Outcome::Draw(_)) => None,
            Some(Outcome::Win(winner, _)) => lost_to(winner),
            None if self.players == 2 => Player::all(2).find_map(lost_to),
            None => None,
        }
    }

    /// The loser's last move before which the winner's chance was less than this.
    fn last_chance(&self, winner: Player, chance: f32) -> Option<&ReviewedMove<M>> {
        let rivals = self.players.max(2) as f32 - 1.0;
        let is_won = |player: Player, line: &Line<M>| match player == winner {
            true => line.win_probability >= chance,
            false => line.win_probability <= (1.0 - chance) / rivals,
        };
        let won = self.moves.iter().rev();
        let won = won.take_while(|it| is_won(it.player, &it.played)).count();
        let first_won = self.moves.len() - won;
        // A search may see the win only a move or two after the one that allowed it.
        let could_hold =
            |it: &&ReviewedMove<M>| it.player != winner && !is_won(it.player, &it.best);
        self.moves.get(..=first_won)?.iter().rfind(could_hold)
    }

    /// How well a player played, from 0 to 100, or `None` if no move of theirs has been judged.
    ///
    /// A move's accuracy halves with each 16 points of win probability that it gives away. This is
    /// midway between their arithmetic and their harmonic mean, in which a blunder weighs more.
    pub fn accuracy(&self, player: Player) -> Option<f32> {
        let own = self.moves.iter().filter(|it| it.player == player);
        let halvings = own.map(|it| it.given_away().max(0.0) / HALF_ACCURACY);
        let each = Vec::from_iter(halvings.map(|halvings| libm::exp2f(-halvings)));
        let count = each.len() as f32;
        let arithmetic = each.iter().sum::<f32>() / count;
        let harmonic = count / each.iter().map(|it| it.recip()).sum::<f32>();
        (!each.is_empty()).then_some(50.0 * (arithmetic + harmonic))
    }

    /// A player's win probability at each ply for which it is known, to draw a graph from.
    ///
    /// Of two players it is known before the first judged move and after each. Of more, it is known
    /// only after their own moves.
    pub fn win_probabilities(&self, player: Player) -> Vec<(usize, f32)> {
        let point = |ply, mover: Player, line: &Line<M>| match mover == player {
            true => Some((ply, line.win_probability)),
            false => (self.players == 2).then_some((ply, 1.0 - line.win_probability)),
        };
        let first = self.moves.first();
        let before = first.and_then(|it| point(it.ply.saturating_sub(1), it.player, &it.best));
        let after = (self.moves.iter()).filter_map(|it| point(it.ply, it.player, &it.played));
        before.into_iter().chain(after).collect()
    }

    /// What decided the game, as a sentence.
    pub fn conclusion(&self) -> String {
        match (self.deciding_move(), self.outcome.map(Outcome::reason)) {
            (Some(it), _) if it.verdict == Verdict::Foul => {
                format!("The foul at move {} decided the game.", it.ply)
            }
            (Some(it), _) => format!("Move {} decided the game.", it.ply),
            (None, Some(Reason::Timeout)) => "The clock decided the game.".into(),
            (None, Some(Reason::Forfeit)) => "A forfeit decided the game.".into(),
            (None, _) => "No single move decided the game.".into(),
        }
    }
}

impl<M> ReviewedMove<M> {
    fn given_away(&self) -> f32 {
        self.best.win_probability - self.played.win_probability
    }
}

impl Verdict {
    pub(super) const ALL: [Self; 7] = [
        Self::Best,
        Self::Good,
        Self::Inaccuracy,
        Self::Mistake,
        Self::Blunder,
        Self::MissedWin,
        Self::Foul,
    ];

    /// Of a legal move or a pass.
    pub(super) fn of<M: Eq>(played: &Line<M>, best: &Line<M>) -> Self {
        match best.win_probability - played.win_probability {
            _ if best.moves.first() == played.moves.first() => Self::Best,
            ..INACCURACY => Self::Good,
            _ if matches!(best.score, Score::Win { .. }) => Self::MissedWin,
            ..MISTAKE => Self::Inaccuracy,
            ..BLUNDER => Self::Mistake,
            _ => Self::Blunder,
        }
    }

    /// Whether it is an inaccuracy or worse.
    pub const fn is_fault(self) -> bool {
        self.sign().is_some()
    }

    /// The sign that a fault gets: `?!`, `?` or `??`.
    pub const fn sign(self) -> Option<Annotation> {
        match self {
            Self::Best | Self::Good => None,
            Self::Inaccuracy => Some(Annotation::Doubtful),
            Self::Mistake => Some(Annotation::Bad),
            Self::Blunder | Self::MissedWin | Self::Foul => Some(Annotation::VeryBad),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Best => "best",
            Self::Good => "good",
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
            Self::MissedWin => "missed win",
            Self::Foul => "foul",
        })
    }
}
