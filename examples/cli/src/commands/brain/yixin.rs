//! What Yixin-Board is told. It takes a line for a move unless the first word is one that it knows.

use std::time::Duration;

use reihe::ai::{
    Score,
    analysis::{Analysis, Line},
};
use reihe::{Cell, Gomoku, Rules};

use super::board::Board;
use super::settings::{LARGEST_HASH, max_threads};

/// The value that the window is given for a proven win.
const WON: i32 = 10_000;

/// The answer to `yxshowinfo`, by which the window limits its settings.
pub fn capabilities() -> String {
    let threads = max_threads();
    format!("MESSAGE INFO MAX_THREAD_NUM {threads}\nMESSAGE INFO MAX_HASH_SIZE {LARGEST_HASH}")
}

/// The answer to `yxshowforbid`.
pub fn fouls(board: &Board, game: &Gomoku) -> String {
    let points = game.forbidden().map(|cell| board.numbers(cell));
    let digits: String = points.map(|(a, b)| format!("{a:02}{b:02}")).collect();
    format!("FORBID {digits}.")
}

/// A message for the log about each of the first `logged` lines, in words that the window translates, and those that
/// draw on its board.
pub fn progress(
    board: &Board,
    rules: Rules,
    analysis: &Analysis<Cell>,
    logged: usize,
    time: Duration,
) -> String {
    let (depth, nodes, ms) = (analysis.depth, analysis.nodes, time.as_millis());
    let names = |line: &Line<Cell>| {
        Vec::from_iter(line.moves.iter().map(|&cell| rules.cell_name(cell))).join(" ")
    };
    let mut messages = vec!["REALTIME REFRESH".to_owned()];
    for (rank, line) in (1..).zip(&analysis.lines) {
        let (point, value) = (board.name(line.moves[0]), value(line.score));
        if rank <= logged {
            let (words, moves) = (words(line.score), names(line));
            messages.push(format!(
                "({rank}) DEPTH {depth} EVALUATION {words} NODE {nodes} TIME {ms} MS BESTLINE {moves}"
            ));
        }
        if rank == 1 {
            messages.push(format!("REALTIME BEST {point}"));
            messages.push(format!("REALTIME VAL {value}"));
            messages.push(format!("REALTIME PV {}", names(line)));
        } else if let Score::Loss { .. } = line.score {
            messages.push(format!("REALTIME LOSE {point}"));
        }
    }
    format!("MESSAGE {}", messages.join("\nMESSAGE "))
}

/// A score on the window's scale.
pub fn value(score: Score) -> i32 {
    match score {
        Score::Win { .. } => WON,
        Score::Loss { .. } => -WON,
        Score::Draw => 0,
        Score::Estimate(value) => value.clamp(1 - WON, WON - 1),
    }
}

/// A score as the log shows it.
fn words(score: Score) -> String {
    match score {
        Score::Win { plies } => format!("+M{plies}"),
        Score::Loss { plies } => format!("-M{plies}"),
        Score::Draw => "draw".to_owned(),
        Score::Estimate(value) => format!("{value:+}"),
    }
}
