//! What an engine's line means.

use crate::gomocup::split_word;

/// `x,y`, which need not be on the board.
pub type Point = (i64, i64);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reply {
    Ok,
    Move(Point),
    Suggestion(Point),
    /// `ERROR` or `UNKNOWN`: no other answer will come.
    Refusal,
    /// A blank line, a `MESSAGE` or `DEBUG`.
    Message,
    Other,
}

impl Reply {
    pub fn of(line: &str) -> Self {
        let (word, rest) = split_word(line.trim_start());
        match word.trim_end_matches(':').to_uppercase().as_str() {
            "OK" => Self::Ok,
            "ERROR" | "UNKNOWN" => Self::Refusal,
            "" | "MESSAGE" | "DEBUG" => Self::Message,
            "SUGGEST" => point(rest).map_or(Self::Other, Self::Suggestion),
            _ => point(line).map_or(Self::Other, Self::Move),
        }
    }
}

/// An answer to `SWAP2BOARD`.
pub enum Swap2Reply {
    /// The engine takes Black.
    Swap,
    Points(Vec<Point>),
}

impl Swap2Reply {
    /// Like Gomocup's judge, we take any line that begins with `swap` for one.
    pub fn of(line: &str) -> Option<Self> {
        if line.trim_start().to_lowercase().starts_with("swap") {
            return Some(Self::Swap);
        }
        // Spaces part the points, but may also stand beside a comma.
        let tight = Vec::from_iter(line.split(',').map(str::trim)).join(",");
        let points: Vec<_> = tight.split_whitespace().map_while(point).collect();
        (!points.is_empty()).then_some(Self::Points(points))
    }
}

/// The `x,y` with which a text begins. Like Piskvork, we ignore what follows it.
fn point(text: &str) -> Option<Point> {
    let (x, rest) = text.split_once(',')?;
    let y = rest
        .trim_start()
        .split(|c: char| !c.is_ascii_digit() && c != '-')
        .next()?;
    Some((x.trim().parse().ok()?, y.parse().ok()?))
}
