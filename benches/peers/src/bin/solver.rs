//! Times the solver against connect-four-ai on Pascal Pons's test sets, and checks every score.
//!
//!     REIHE_CORPUS=DIR cargo run --release --bin solver [PART...]
//!
//! A part is the name of a set, `threads` or `empty`; the default is all of them. Both solvers
//! have no book, one thread and 64 MiB, which are cleared off the clock before each position.

use std::{env, error::Error, fs, path::Path, time::Instant};

use reihe::ai::{Limits, Score, Solver};
use reihe::{Gomoku, Rules};

/// Each set with the number of its lines that are timed.
const SETS: [(&str, usize); 6] = [
    ("L3_R1", 1000),
    ("L2_R1", 1000),
    ("L2_R2", 1000),
    ("L1_R1", 1000),
    ("L1_R2", 200),
    ("L1_R3", 5),
];

type Result<T> = std::result::Result<T, Box<dyn Error>>;

struct Case {
    moves: String,
    score: i32,
}

fn main() -> Result<()> {
    let parts: Vec<String> = env::args().skip(1).collect();
    let is_wanted = |name: &str| parts.is_empty() || parts.iter().any(|part| part == name);
    for (name, lines) in SETS.into_iter().filter(|(name, _)| is_wanted(name)) {
        compare_with_peer(name, &read_set(name, lines)?)?;
    }
    if is_wanted("threads") {
        for &(name, lines) in &SETS[4..] {
            compare_threads(name, &read_set(name, lines)?)?;
        }
    }
    if is_wanted("empty") {
        let moves = String::new();
        let (seconds, nodes) = time_ours(&mut our_solver(), &Case { moves, score: 1 })?;
        println!("empty board: {seconds:.1} s, {nodes} nodes");
    }
    Ok(())
}

fn read_set(name: &str, lines: usize) -> Result<Vec<Case>> {
    let corpus = env::var("REIHE_CORPUS").map_err(|_| "REIHE_CORPUS names no folder")?;
    let path = Path::new(&corpus).join(format!("connect-four/Test_{name}"));
    let text = fs::read_to_string(&path).map_err(|error| format!("{}: {error}", path.display()))?;
    let case = |line: &str| {
        let (moves, score) = line.split_once(' ').ok_or("a line has no score")?;
        let (moves, score) = (moves.into(), score.parse()?);
        Ok(Case { moves, score })
    };
    text.lines().take(lines).map(case).collect()
}

/// The two take turns position by position, so that a busy machine slows both alike.
fn compare_with_peer(name: &str, cases: &[Case]) -> Result<()> {
    let (mut solver, mut peer) = (our_solver(), connect_four_ai::Solver::empty());
    let (mut ours, mut theirs, mut nodes) = (0.0, 0.0, 0);
    // The peer's pages are touched here, not on the clock.
    for key in 0..connect_four_ai::TranspositionTable::MAX_SIZE as u64 {
        peer.transposition_table
            .put(key, 0, connect_four_ai::TTFlag::Exact, 0);
    }
    for case in cases {
        theirs += time_peer(&mut peer, case)?;
        let (seconds, visited) = time_ours(&mut solver, case)?;
        ours += seconds;
        nodes += visited;
    }
    let count = cases.len() as f64;
    println!(
        "{name}, {count} lines: reihe {:.4} ms and {:.0} nodes, connect-four-ai {:.4} ms, {:.2} times as fast",
        1e3 * ours / count,
        nodes as f64 / count,
        1e3 * theirs / count,
        theirs / ours,
    );
    Ok(())
}

fn compare_threads(name: &str, cases: &[Case]) -> Result<()> {
    let (mut single, mut double) = (our_solver(), our_solver().threads(2));
    let (mut seconds, mut nodes) = ([0.0; 2], [0; 2]);
    for case in cases {
        for (index, solver) in [&mut single, &mut double].into_iter().enumerate() {
            let (time, visited) = time_ours(solver, case)?;
            seconds[index] += time;
            nodes[index] += visited;
        }
    }
    let [one, two] = seconds;
    println!(
        "{name}: one thread {one:.2} s, two threads {two:.2} s and {:.2} times the nodes, {:.2} times as fast",
        nodes[1] as f64 / nodes[0] as f64,
        one / two,
    );
    Ok(())
}

fn our_solver() -> Solver {
    Solver::new().book(false).memory(64 << 20)
}

fn time_ours(solver: &mut Solver, case: &Case) -> Result<(f64, u64)> {
    let mut game = Gomoku::with_rules(Rules::connect_four());
    for digit in case.moves.bytes() {
        game.drop_in(usize::from(digit.wrapping_sub(b'1')))?;
    }
    solver.clear();
    let start = Instant::now();
    let report = solver.solve(&game, &Limits::none())?;
    let seconds = start.elapsed().as_secs_f64();
    let spare = |plies: u32| (44 - case.moves.len() as i32 - plies as i32) / 2;
    let score = match report.score {
        Score::Win { plies } => spare(plies),
        Score::Loss { plies } => -spare(plies),
        Score::Draw => 0,
        Score::Estimate(_) => return Err("an unlimited search gave no proof".into()),
    };
    assert_eq!(score, case.score, "reihe on {}", case.moves);
    Ok((seconds, report.nodes))
}

fn time_peer(peer: &mut connect_four_ai::Solver, case: &Case) -> Result<f64> {
    let position = connect_four_ai::Position::from_moves(&case.moves)?;
    peer.reset();
    let start = Instant::now();
    let score = peer.solve(&position);
    let seconds = start.elapsed().as_secs_f64();
    assert_eq!(i32::from(score), case.score, "the peer on {}", case.moves);
    Ok(seconds)
}
