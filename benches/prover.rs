//! How many announced wins the prover proves in a second each, and its speed beside the engine's.
//!
//!     REIHE_CORPUS=DIR cargo bench --bench prover [-- PART...]
//!
//! It reads `forced-wins.tsv` and `renju-puzzles.tsv`, and runs these parts unless some are named:
//!
//! | Part | Measures |
//! |---|---|
//! | `wins` | Wins of any kind, with the writing of their proofs |
//! | `check` | The same, and the checker's time on each proof |
//! | `threats` | Wins by threats, against the engine's search until it announces a win |
//! | `shortest` | The shortest wins against the labels, which are upper bounds |
//! | `puzzles` | The Renju puzzles, each by the kind that its author names, with the checker's time |
//!
//! Each search has one thread, a second and an empty table. Making a prover or an engine is not
//! timed. In `threats`, a search that takes under 10 ms is repeated, and its least time counts.

use std::time::{Duration, Instant};
use std::{env, fs, path::Path};

use reihe::ai::analysis::{ForcedWin, Prover, WinKind};
use reihe::ai::{Engine, Limits, Score, Search};
use reihe::{Game, Gomoku, Player, Rules};

struct Case {
    /// In the file.
    line: usize,
    game: Gomoku,
    label: u32,
}

fn main() {
    let Some(corpus) = env::var_os("REIHE_CORPUS") else {
        return println!("REIHE_CORPUS names no folder, so there is nothing to prove");
    };
    let file = |name| fs::read_to_string(Path::new(&corpus).join(name)).unwrap();
    let text = file("forced-wins.tsv");
    let cases: Vec<_> = (1..).zip(text.lines()).skip(1).map(read).collect();
    // Cargo adds `--bench` to the arguments.
    let parts: Vec<_> = (env::args().skip(1))
        .filter(|it| !it.starts_with('-'))
        .collect();
    let is_wanted = |part| parts.is_empty() || parts.iter().any(|it| it == part);
    let limits = Limits::none().time(Duration::from_secs(1));
    if is_wanted("wins") || is_wanted("check") {
        wins(&cases, &limits, is_wanted("check"));
    }
    if is_wanted("threats") {
        threats(&cases, &limits);
    }
    if is_wanted("shortest") {
        shortest(&cases, &limits);
    }
    if is_wanted("puzzles") {
        for kind in [WinKind::Fours, WinKind::Threats] {
            puzzles(&file("renju-puzzles.tsv"), kind, &limits);
        }
    }
}

fn read((line, text): (usize, &str)) -> Case {
    let fields: Vec<_> = text.split('\t').collect();
    let rules: Rules = fields[0].parse().unwrap();
    let mut game = Gomoku::with_rules(rules);
    for name in fields[1].split(' ') {
        game.play(rules.parse_cell(name).unwrap()).unwrap();
    }
    let label = fields[3].parse().unwrap();
    Case { line, game, label }
}

/// The result of `task` on what `make` makes, and its milliseconds.
fn timed<S, T>(make: impl FnOnce() -> S, task: impl FnOnce(&mut S) -> T) -> (T, f64) {
    let mut subject = make();
    let start = Instant::now();
    let result = task(&mut subject);
    (result, start.elapsed().as_secs_f64() * 1000.0)
}

fn least<T>(mut run: impl FnMut() -> (T, f64)) -> (T, f64) {
    let (result, first) = run();
    let repeats = if first < 10.0 { 4 } else { 0 };
    (result, (0..repeats).map(|_| run().1).fold(first, f64::min))
}

fn summary(mut values: Vec<f64>) -> String {
    values.sort_by(f64::total_cmp);
    let (median, most) = (values[values.len() / 2], values[values.len() - 1]);
    format!("median {median:.2}, most {most:.0}")
}

fn wins(cases: &[Case], limits: &Limits, is_checked: bool) {
    let (mut times, mut sizes, mut checks) = (Vec::new(), Vec::new(), Vec::new());
    for Case { line, game, label } in cases {
        let prove = |prover: &mut Prover| prover.prove(game, WinKind::Any, limits).unwrap();
        let (report, time) = timed(|| Prover::new(game.rules()).unwrap(), prove);
        let ForcedWin::Proven(proof) = report.win else {
            println!("line {line}, labelled {label} plies: {:?}", report.win);
            continue;
        };
        times.push(time);
        sizes.push(proof.size() as f64);
        if is_checked {
            checks.push(timed(|| (), |()| proof.check().unwrap()).1);
        }
    }
    println!("proven: {} of {}", times.len(), cases.len());
    println!("ms to prove: {}", summary(times));
    println!("attacks in a proof: {}", summary(sizes));
    if is_checked {
        println!("all pass the checker; ms: {}", summary(checks));
    }
}

fn threats(cases: &[Case], limits: &Limits) {
    // The engine's milliseconds, and the prover's.
    let (mut times, mut announced) = (Vec::new(), 0);
    for Case { game, .. } in cases {
        let prove = |prover: &mut Prover| prover.prove(game, WinKind::Threats, limits).unwrap();
        let (report, time) = least(|| timed(|| Prover::new(game.rules()).unwrap(), prove));
        if report.proof().is_some() {
            let search = |engine: &mut Engine| engine.search(game, limits).unwrap().score;
            let (score, engine) = least(|| timed(|| Engine::new(game.rules(), 1).unwrap(), search));
            announced += usize::from(matches!(score, Score::Win { .. }));
            times.push((engine, time));
        }
    }
    println!(
        "won by threats: {}, of which the engine announces {announced}",
        times.len()
    );
    for (least, most) in [(0.0, f64::INFINITY), (0.0, 1.0), (1.0, f64::INFINITY)] {
        let chosen = times.iter().filter(|it| (least..most).contains(&it.0));
        let logs: Vec<_> = chosen
            .map(|(engine, prover)| (engine / prover).ln())
            .collect();
        let (count, sum) = (logs.len(), logs.iter().sum::<f64>());
        let speed = (sum / count as f64).exp();
        println!("where the engine takes {least} to {most} ms ({count}): {speed:.2} times as fast");
    }
}

fn shortest(cases: &[Case], limits: &Limits) {
    let (mut shorter, mut equal, mut certain) = (0, 0, 0);
    for Case { line, game, label } in cases {
        let mut prover = Prover::new(game.rules()).unwrap();
        let report = prover.prove_shortest(game, WinKind::Any, limits).unwrap();
        certain += usize::from(report.is_shortest);
        match report.proof().map(|proof| proof.plies()) {
            Some(plies) if plies < *label => shorter += 1,
            Some(plies) if plies == *label => equal += 1,
            plies => println!(
                "line {line}: labelled {label}, found {plies:?}, {}",
                report.is_shortest
            ),
        }
    }
    println!("shorter than the label: {shorter}; as long: {equal}; proven shortest: {certain}");
}

/// A line has the source, the kind, who moves, and the stones of each colour.
fn puzzles(text: &str, kind: WinKind, limits: &Limits) {
    let (rules, mut count, mut nodes, mut checks) = (Rules::renju(), 0, Vec::new(), Vec::new());
    let lines = text.lines().map(|line| Vec::from_iter(line.split('\t')));
    for fields in lines.filter(|fields| fields[1] == kind.to_string()) {
        let mut cells = vec![0; rules.rows() * rules.cols()];
        for (stone, names) in (1..).zip(&fields[3..]) {
            for cell in names
                .split_whitespace()
                .map(|it| rules.parse_cell(it).unwrap())
            {
                cells[cell.row * rules.cols() + cell.col] = stone;
            }
        }
        let mover = if fields[2] == "B" {
            Player::FIRST
        } else {
            Player::SECOND
        };
        let game = Gomoku::from_puzzle(rules, &cells, mover).unwrap();
        let report = Prover::new(rules)
            .unwrap()
            .prove(&game, kind, limits)
            .unwrap();
        match report.proof() {
            Some(proof) => {
                nodes.push(report.nodes);
                checks.push(timed(|| (), |()| proof.check().unwrap()).1);
            }
            None => println!("{}: {:?}", fields[0], report.win),
        }
        count += 1;
    }
    let quick = nodes.iter().filter(|&&it| it <= 10_000).count();
    println!(
        "{kind}: {} of {count} proven, {quick} within 10,000 nodes",
        nodes.len()
    );
    println!("all pass the checker; ms: {}", summary(checks));
}
