//! Reading and replaying many Renju games, one large library, and the explorer: the time, and the memory held.
//!
//!     cargo bench --features files --bench records [-- FOLDER]
//!
//! With a folder it leaves the largest files there, to time `reihe replay` on.

use std::{env, fmt::Write, fs, path::Path, time::Instant};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use reihe::files::Options;
use reihe::record::{Cursor, ExplorerBuilder, Format, Record, Tree};
use reihe::{Cell, Game, Gomoku, Rules};

/// So many different games are repeated.
const DIFFERENT: usize = 10_000;
const PLAYERS: usize = 7_000;

fn main() {
    // Cargo adds `--bench` to the arguments.
    let folder = env::args().skip(1).find(|it| !it.starts_with('-'));
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(16);
    let games: Vec<_> = (0..DIFFERENT).map(|_| random_game(&mut rng)).collect();
    println!("format   games  stones a game     MB      s  peak MB");
    for format in [
        Format::Rif,
        Format::Sgf,
        Format::PlayOk,
        Format::Moves,
        Format::Lib,
    ] {
        // A library holds no game twice.
        let counts = if format == Format::Lib {
            [1_000, 10_000]
        } else {
            [10_000, 100_000]
        };
        for count in counts {
            let file = file(format, games.iter().cycle().take(count));
            let mut stones = 0;
            let start = Instant::now();
            let memory = allocation_counter::measure(|| stones = replay_all(&file));
            println!(
                "{format:6} {count:7} {:14.1} {:6.1} {:6.2} {:8.1}",
                stones as f64 / count as f64,
                file.len() as f64 / 1e6,
                start.elapsed().as_secs_f64(),
                memory.bytes_max as f64 / 1e6,
            );
            if let Some(folder) = &folder {
                let name = format!("{format}.{}", format.extension());
                fs::write(Path::new(folder).join(name), file).unwrap();
            }
        }
    }
    explore(&mut rng);
}

/// Indexes 100,000 different games from SGF, and asks for the positions of some.
fn explore(rng: &mut Xoshiro256PlusPlus) {
    let games: Vec<_> = (0..100).map(|_| random_game(rng)).collect();
    let mut sgf = file(Format::Sgf, games.iter());
    for _ in games.len()..100_000 {
        sgf.extend(file(Format::Sgf, [&random_game(rng)].into_iter()));
    }
    let (mut explorer, start) = (None, Instant::now());
    let memory = allocation_counter::measure(|| {
        let mut builder = ExplorerBuilder::new();
        for (number, tree) in (1..).zip(reihe::files::open("", &sgf[..]).unwrap()) {
            builder.add(Cursor::new(tree.unwrap()), "games.sgf", number);
        }
        explorer = Some(builder.build());
    });
    let (seconds, peak) = (start.elapsed().as_secs_f64(), memory.bytes_max as f64 / 1e6);
    println!("\nexplorer: 100000 games indexed in {seconds:.2} s, peak {peak:.1} MB");

    let (explorer, mut times) = (explorer.unwrap(), Vec::new());
    for game in &games {
        let mut place = Cursor::new(Tree::from(game));
        for _ in 0..10 {
            let start = Instant::now();
            assert!(explorer.explore(&place).tally.games > 0);
            times.push(start.elapsed());
            place.forward();
        }
    }
    times.sort();
    let [median, slow, slowest] = [500, 990, 999].map(|rank| times[rank]);
    println!(
        "1000 answers: median {median:.1?}, 99th percentile {slow:.1?}, slowest {slowest:.1?}"
    );
}

/// The number of stones that were read, all of which must be legal.
fn replay_all(file: &[u8]) -> usize {
    let games = Options::new().rules(Rules::renju()).open("", file).unwrap();
    let is_library = games.format() == Format::Lib;
    let replay = |tree: Tree| {
        let replay = Record::from(&tree).replay();
        assert_eq!(replay.error(), None);
        match is_library {
            true => tree.nodes().count() - 1,
            false => replay.moves().len(),
        }
    };
    games.map(Result::unwrap).map(replay).sum()
}

/// Up to 80 stones, each close to an earlier one, so that threes and fouls are common. The first
/// five keep to the squares of Taraguchi-10.
fn random_game(rng: &mut Xoshiro256PlusPlus) -> Gomoku {
    let mut game = Gomoku::with_rules(Rules::renju());
    game.setze(7, 7).unwrap();
    let len = rng.random_range(30..=80);
    while game.history().len() < len && game.outcome().is_none() {
        let stones = game.history().len();
        let (near, reach) = match stones {
            ..5 => (Cell::new(7, 7), stones),
            _ => (game.history().nth(rng.random_range(0..stones)).unwrap(), 2),
        };
        let mut beside = |at: usize| (at + rng.random_range(0..=2 * reach)).saturating_sub(reach);
        _ = game.play(Cell::new(beside(near.row), beside(near.col)));
    }
    game
}

fn file<'a>(format: Format, games: impl Iterator<Item = &'a Gomoku>) -> Vec<u8> {
    let mut text = String::new();
    let mut library = Cursor::new(Tree::new(Rules::renju()));
    if format == Format::Rif {
        text += "<database><rule id=\"1\" name=\"Taraguchi-10\" category=\"1\"/>\n\
            <tournament id=\"1\" name=\"Championship\" start=\"2020-01-01\"/>\n";
        for id in 0..PLAYERS {
            writeln!(
                text,
                "<player id=\"{id}\" name=\"Player\" surname=\"No. {id}\"/>"
            )
            .unwrap();
        }
    }
    for (id, game) in games.enumerate() {
        let (black, white) = (id % PLAYERS, id * 7 % PLAYERS);
        let names: Vec<_> = game
            .history()
            .map(|it| game.rules().cell_name(it))
            .collect();
        let moves = names.join(" ");
        text += &match format {
            Format::Rif => format!(
                "<game id=\"{id}\" publisher=\"1\" tournament=\"1\" round=\"8\" rule=\"1\" \
                 black=\"{black}\" white=\"{white}\" bresult=\"1\" btime=\"8\" wtime=\"8\" \
                 opening=\"19\" alt=\"\" swap=\"R--R-\">\n<move>{moves}</move>\n</game>\n"
            ),
            Format::Sgf => {
                let info = format!("(;PB[Player {black}]PW[Player {white}]EV[Cup]DT[2020-01-01]");
                Tree::from(game).to_sgf().unwrap().replacen("(;", &info, 1)
            }
            Format::PlayOk => {
                let words = [&names[..3], &["black".into()], &names[3..]].concat();
                let turns = (1..).zip(words.chunks(2));
                let turns: String = turns
                    .map(|(n, it)| format!("{n}. {} ", it.join(" ")))
                    .collect();
                format!(
                    "[Site \"PlayOK\"]\n[Date \"2020.01.01\"]\n[Black \"p{black}\"]\n\
                     [White \"p{white}\"]\n[Result \"1-0\"]\n[GameType \"61,15\"]\n\n{turns}1-0\n\n"
                )
            }
            Format::Lib => {
                library.rewind();
                game.history().for_each(|cell| library.play(cell).unwrap());
                continue;
            }
            _ => moves + "\n",
        };
    }
    match format {
        Format::Lib => format.write_trees([library.tree()]).unwrap().bytes,
        Format::Rif => (text + "</database>\n").into(),
        _ => text.into(),
    }
}
