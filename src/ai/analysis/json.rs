//! Results in the JSON that the command prints.

use alloc::{string::String, string::ToString, vec::Vec};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::assessment::{Assessment, ReviewedMove};
use super::{puzzle::Puzzle, review::Review};
use crate::ai::prover::{ForcedWin, Proof, ProofReport};
use crate::ai::search::{Line, Report, Score};
use crate::game::{Game, Notation, Outcome, Player, Reason};
use crate::gomoku::Rules;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Score", rename_all = "snake_case")]
enum ScoreJson {
    Win(u32),
    Draw(bool),
    Loss(u32),
    Estimate(i32),
}

/// `{"win": PLIES}`, `{"draw": true}`, `{"loss": PLIES}` or `{"estimate": 120}`.
impl Serialize for Score {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let json = match *self {
            Self::Win { plies } => ScoreJson::Win(plies),
            Self::Draw => ScoreJson::Draw(true),
            Self::Loss { plies } => ScoreJson::Loss(plies),
            Self::Estimate(value) => ScoreJson::Estimate(value),
        };
        json.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Score {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(match ScoreJson::deserialize(deserializer)? {
            ScoreJson::Win(plies) => Self::Win { plies },
            ScoreJson::Draw(_) => Self::Draw,
            ScoreJson::Loss(plies) => Self::Loss { plies },
            ScoreJson::Estimate(value) => Self::Estimate(value),
        })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Line")]
struct LineJson<L> {
    moves: L,
    score: Score,
    proven: bool,
    win_probability: f64,
}

/// So many digits after the point as `scale` has zeros.
fn round(value: f32, scale: f64) -> f64 {
    libm::round(f64::from(value) * scale) / scale
}

impl<M: Serialize> Serialize for Line<M> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let json = LineJson {
            moves: &self.moves,
            score: self.score,
            proven: self.score.is_proven(),
            win_probability: round(self.win_probability, 1000.0),
        };
        json.serialize(serializer)
    }
}

impl<'de, M: Deserialize<'de>> Deserialize<'de> for Line<M> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let json = LineJson::<Vec<M>>::deserialize(deserializer)?;
        if json.moves.is_empty() || !(0.0..=1.0).contains(&json.win_probability) {
            return Err(D::Error::custom(
                "a line needs a move and a probability from 0 to 1",
            ));
        }
        Ok(Self {
            moves: json.moves,
            score: json.score,
            win_probability: json.win_probability as f32,
        })
    }
}

impl<M: Serialize> Serialize for Report<M> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[serde(rename = "Report")]
        struct Json<'a, M> {
            best: &'a M,
            moves: &'a [M],
            score: Score,
            proven: bool,
            nodes: u64,
            finished: bool,
        }
        let json = Json {
            best: &self.best,
            moves: &self.line,
            score: self.score,
            proven: self.score.is_proven(),
            nodes: self.nodes,
            finished: self.is_finished,
        };
        json.serialize(serializer)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Review")]
struct AssessmentJson<L> {
    moves: L,
    remaining: usize,
    deciding: Option<usize>,
    /// By player.
    accuracy: Vec<Option<f64>>,
    outcome: Option<OutcomeJson>,
}

#[derive(Serialize, Deserialize)]
struct OutcomeJson {
    winner: Option<Player>,
    reason: Reason,
}

/// What `reihe review --json` prints.
impl Serialize for Assessment {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let accuracy = |player| Some(round(self.accuracy(player)?, 10.0));
        let json = AssessmentJson {
            moves: &self.moves,
            remaining: self.remaining,
            deciding: self.deciding_move().map(|it| it.ply),
            accuracy: Player::all(self.players).map(accuracy).collect(),
            outcome: self.outcome.map(|outcome| OutcomeJson {
                winner: outcome.winner(),
                reason: outcome.reason(),
            }),
        };
        json.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Assessment {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let json = AssessmentJson::<Vec<ReviewedMove<String>>>::deserialize(deserializer)?;
        if !json.moves.is_sorted_by(|a, b| a.ply < b.ply) {
            return Err(D::Error::custom("the reviewed moves are out of order"));
        }
        Ok(Self {
            moves: json.moves,
            remaining: json.remaining,
            players: json.accuracy.len(),
            outcome: json.outcome.map(|it| match it.winner {
                Some(winner) => Outcome::Win(winner, it.reason),
                None => Outcome::Draw(it.reason),
            }),
        })
    }
}

/// As its [named](Review::named) assessment.
impl<G: Notation> Serialize for Review<G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.named().serialize(serializer)
    }
}

/// Without a proof, the list is empty and the other fields are `null`.
#[derive(Default, Serialize)]
#[serde(rename = "Proof")]
struct ProofJson {
    result: &'static str,
    moves: Vec<String>,
    kind: Option<String>,
    plies: Option<u32>,
    size: Option<usize>,
}

impl From<&Proof> for ProofJson {
    fn from(proof: &Proof) -> Self {
        Self {
            result: "win",
            moves: proof.game().line_names(&proof.line()),
            kind: Some(proof.kind().to_string()),
            plies: Some(proof.plies()),
            size: Some(proof.size()),
        }
    }
}

/// Its longest line, kind, length and size. For all of it, write its `Tree`.
impl Serialize for Proof {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        ProofJson::from(self).serialize(serializer)
    }
}

impl Serialize for ForcedWin {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let result = match self {
            Self::Proven(proof) => return proof.serialize(serializer),
            Self::None => "none",
            Self::Unknown => "unknown",
        };
        let json = ProofJson {
            result,
            ..ProofJson::default()
        };
        json.serialize(serializer)
    }
}

/// What `reihe prove --json` prints, but for `checked`.
impl Serialize for ProofReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a> {
            #[serde(flatten)]
            win: &'a ForcedWin,
            shortest: bool,
            nodes: u64,
        }
        let json = Json {
            win: &self.win,
            shortest: self.is_shortest,
            nodes: self.nodes,
        };
        json.serialize(serializer)
    }
}

/// What `reihe puzzles --json` prints, but for where it arose.
impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[serde(rename = "Puzzle")]
        struct Json {
            rules: Rules,
            black: Vec<String>,
            white: Vec<String>,
            to_move: Player,
            moves: Vec<String>,
            kind: String,
            plies: u32,
            unique_among: Option<String>,
            rating: u8,
            effort: u64,
        }
        let (game, solution) = (self.game(), self.solution());
        let stones = |owner| {
            let cells = game.rules().all_cells();
            let own = cells.filter(|&cell| game.stone(cell) == Some(owner));
            own.map(|cell| game.move_name(cell)).collect()
        };
        let json = Json {
            rules: game.rules(),
            black: stones(Player::FIRST),
            white: stones(Player::SECOND),
            to_move: game.to_move(),
            moves: game.line_names(&solution.line()),
            kind: solution.kind().to_string(),
            plies: solution.plies(),
            unique_among: self.unique_among().map(|it| it.to_string()),
            rating: self.rating(),
            effort: self.effort(),
        };
        json.serialize(serializer)
    }
}
