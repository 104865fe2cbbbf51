//! The best lines of every search.

use reihe::ai::analysis::{Analysis, Query, stream};
use reihe::ai::{Computer, Engine, Limits, Mcts, Minimax, Playable, Random, Score, Search, Solver};
use reihe::tournament::{Action, Contest, Opening};
use reihe::{Cell, Game, Gomoku, Level, Player};

use crate::common::{Dice, after, rules};
use crate::truth::true_scores;

type Make = fn(&Gomoku) -> Computer<Gomoku>;

const ANALYSER: Make = |game| game.analyser();
/// Rules, the stones of a test position, and a search for them.
const SEARCHES: [(&str, usize, Make); 8] = [
    ("freestyle:9x9", 6, ANALYSER),
    ("renju:11x11", 8, ANALYSER),
    ("connect-four", 16, ANALYSER),
    ("connect6:8x8", 5, ANALYSER),
    ("freestyle:5x5:n=3:p=3", 2, ANALYSER),
    ("freestyle:9x9", 6, |game| game.computer(Level::Hard, 1)),
    ("freestyle:6x6:n=4", 3, |game| {
        game.computer(Level::Medium, 1)
    }),
    ("connect-four:4x5", 4, |_| Box::new(Mcts::new(1))),
];

fn nodes(nodes: u64) -> Limits {
    Limits::none().nodes(nodes)
}

/// A running game after so many random moves.
fn position(name: &str, stones: usize, seed: u64) -> Gomoku {
    let mut dice = Dice::new(seed);
    loop {
        let mut game = Gomoku::with_rules(rules(name));
        dice.play(&mut game, stones);
        if game.outcome().is_none() {
            return game;
        }
    }
}

fn scores<M: Copy>(analysis: &Analysis<M>) -> Vec<(M, Score)> {
    let lines = analysis.lines.iter();
    lines.map(|line| (line.moves[0], line.score)).collect()
}

fn end_of<G: Game>(game: &G, moves: &[G::Move]) -> G {
    let mut game = game.clone();
    moves.iter().for_each(|&mv| game.play(mv).unwrap());
    game
}

#[test]
fn lines_are_distinct_legal_and_in_order_however_soon_the_search_stops() {
    for (name, stones, make) in SEARCHES {
        let game = position(name, stones, 1);
        let mut search = make(&game);
        for slice in [0, 1, 7, 30, 100, 300, 1000, 3000] {
            let analysis = search.analyse(&game, &Query::lines(4), &nodes(slice));
            let (lines, mut firsts) = (&analysis.lines, Vec::new());
            assert_eq!(lines.len(), game.legal_move_count().min(4), "{name}");
            assert!(analysis.nodes <= slice);
            assert!(lines.is_sorted_by(|a, b| a.score >= b.score), "{lines:?}");
            assert!(lines.is_sorted_by(|a, b| a.win_probability >= b.win_probability));
            for line in lines {
                end_of(&game, &line.moves);
                assert!((0.0..=1.0).contains(&line.win_probability));
                assert!(!firsts.contains(&line.moves[0]), "{name}: {lines:?}");
                firsts.push(line.moves[0]);
            }
        }
    }
}

#[test]
fn slices_add_up_to_the_whole_analysis() {
    for (name, stones, make) in SEARCHES {
        for (seed, query) in [(2, Query::lines(3)), (3, Query::lines(1))] {
            let game = position(name, stones, seed);
            let whole = make(&game).analyse(&game, &query, &nodes(3000));
            for slice in [1, 250] {
                let mut search = make(&game);
                let parts = (0..3000 / slice).map(|_| search.analyse(&game, &query, &nodes(slice)));
                let parts: Vec<_> = parts.collect();
                let spent: u64 = parts.iter().map(|part| part.nodes).sum();
                assert_eq!(spent, whole.nodes, "{name} in slices of {slice}");
                assert_eq!(parts[parts.len() - 1].lines, whole.lines, "{name}");
            }
        }
    }
}

#[test]
fn a_stream_deepens_and_ends_as_one_call_does() {
    let (game, query) = (after("renju", "h8 i9 j7"), Query::lines(2));
    let whole = game.analyser().analyse(&game, &query, &nodes(20_000));
    let items: Vec<_> = stream(&mut *game.analyser(), &game, &query, &nodes(20_000)).collect();
    assert!(items.is_sorted_by_key(|it| (it.depth, it.nodes)));
    assert!(items.len() > 3 && items[0].depth < whole.depth);
    assert_eq!(items.last(), Some(&whole));

    let stopped = Limits::none().stop_when(|| true);
    let items: Vec<_> = stream(&mut *game.analyser(), &game, &query, &stopped).collect();
    assert_eq!((items.len(), items[0].lines.len()), (1, 2));
}

#[test]
fn an_analysis_keeps_to_chosen_moves_and_from_barred_ones() {
    let random: Make = |_| Box::new(Random::new(1));
    for (name, stones, make) in SEARCHES.into_iter().chain([("caro", 3, random)]) {
        let game = position(name, stones, 4);
        let (mut search, limits) = (make(&game), nodes(1000));
        let mut firsts = |query: Query<Cell>| -> Vec<_> {
            let lines = search.analyse(&game, &query, &limits).lines;
            lines.iter().map(|line| line.moves[0]).collect()
        };
        let best = firsts(Query::lines(1))[0];
        let others = firsts(Query::lines(2).except([best]));
        assert!(others.len() == 2 && !others.contains(&best), "{name}");

        let (last, off_board) = (game.legal_moves().last().unwrap(), Cell::new(99, 999));
        assert_eq!(firsts(Query::lines(3).only([last, off_board])), [last]);
        assert_eq!(firsts(Query::lines(3).only([last]).except([last])), []);
    }
}

#[test]
fn a_finished_game_has_no_lines() {
    for (name, _, make) in SEARCHES {
        let mut game = Gomoku::with_rules(rules(name));
        Dice::new(1).play(&mut game, usize::MAX);
        let analysis = make(&game).analyse(&game, &Query::lines(2), &Limits::none());
        assert!(analysis.lines.is_empty() && analysis.is_finished, "{name}");
    }
}

#[test]
fn one_line_is_the_hint() {
    for (name, stones, _) in SEARCHES {
        let game = position(name, stones, 5);
        let hard = || game.computer(Level::Hard, 3);
        let hint = hard().search(&game, &nodes(2000)).unwrap();
        let analysis = hard().analyse(&game, &Query::lines(1), &nodes(2000));
        assert_eq!(analysis.lines[0].moves[0], hint.best, "{name}");
    }
}

#[test]
fn hints_and_scores_go_on_from_an_analysis() {
    for (name, stones, make) in &SEARCHES[..5] {
        let game = position(name, *stones, 6);
        let mut search = make(&game);
        // Between two iterations nothing is half known.
        let limits = Limits::none().depth(if *name == "connect-four" { 42 } else { 3 });
        let lines = scores(&search.analyse(&game, &Query::lines(3), &limits));
        let limits = limits.nodes(0);
        let hint = search.search(&game, &limits).unwrap();
        assert_eq!(hint.score, lines[0].1, "{name}");
        let all = search.score_moves(&game, &limits);
        assert!(lines.iter().all(|line| all.contains(line)), "{name}");
        assert!(all[3].1 <= lines[2].1 && all.contains(&(hint.best, hint.score)));
    }
}

fn assert_line_ends_as_scored(game: &Gomoku, moves: &[Cell], score: Score) {
    let winner = end_of(game, moves).outcome().map(|it| it.winner());
    match score {
        Score::Win { .. } => assert_eq!(winner, Some(Some(game.to_move())), "{game}{moves:?}"),
        Score::Loss { .. } => assert_eq!(winner, Some(Some(game.to_move().next(2)))),
        _ => assert_eq!(winner, Some(None)),
    }
}

#[test]
fn a_finished_analysis_has_the_true_best_moves_and_plays_them_out() {
    let searches: [(&str, usize, Make); 3] = [
        ("tic-tac-toe", 2, |_| Box::new(Minimax::new(1))),
        ("freestyle:4x4:n=3", 8, ANALYSER),
        ("connect-four:4x5", 11, |_| Box::new(Solver::new())),
    ];
    for ((name, stones, make), seed) in searches.into_iter().cycle().zip(0..60) {
        let game = position(name, stones, seed);
        let truth = true_scores(&game);
        let mut all: Vec<_> = truth.iter().map(|&(_, score)| score).collect();
        all.sort_by(|a, b| b.cmp(a));
        let analysis = make(&game).analyse(&game, &Query::lines(3), &Limits::none());
        assert!(analysis.is_finished);
        for (line, expected) in analysis.lines.iter().zip(all) {
            assert_eq!(line.score, expected, "{game}");
            assert!(truth.contains(&(line.moves[0], line.score)));
            assert_line_ends_as_scored(&game, &line.moves, line.score);
            if let Score::Win { plies } | Score::Loss { plies } = line.score {
                assert_eq!(line.moves.len(), plies as usize);
            }
        }
    }
}

#[test]
fn the_engine_proves_no_line_falsely() {
    for (name, seed) in ["freestyle:5x6", "renju:5x6"]
        .into_iter()
        .cycle()
        .zip(0..30)
    {
        let game = position(name, 23, seed);
        let truth = true_scores(&game);
        let mut engine = Engine::new(game.rules(), 0).unwrap();
        for line in engine
            .analyse(&game, &Query::lines(4), &Limits::none())
            .lines
        {
            let (_, score) = truth.iter().find(|(mv, _)| *mv == line.moves[0]).unwrap();
            match (line.score, *score) {
                (Score::Win { plies }, Score::Win { plies: least })
                | (Score::Loss { plies }, Score::Loss { plies: least }) => assert!(plies >= least),
                (found, true_score) => assert_eq!(found, true_score, "{game}"),
            }
        }
    }
}

#[test]
fn the_engine_plays_a_win_out_to_the_five() {
    for moves in ["h8 a1 i8 a3 j8 a5", "h8 a1 i8 a3 j9 a5 j10 o1"] {
        let game = after("freestyle", moves);
        let analysis = (game.analyser()).analyse(&game, &Query::lines(2), &nodes(20_000));
        for line in analysis.lines {
            assert!(matches!(line.score, Score::Win { .. }) && line.win_probability == 1.0);
            assert_line_ends_as_scored(&game, &line.moves, line.score);
        }
    }
}

#[test]
fn a_step_forward_or_back_reuses_what_is_known() {
    let games = [
        (after("renju", "h8 i9 j7 i8"), 8),
        (after("freestyle:7x7:n=6", "d4 c3"), 4),
        (
            after("connect-four", "d1 d2 d3 d4 d5 b1 b2 e1 e2 b3 f1"),
            42,
        ),
    ];
    for (game, depth) in games {
        let cost = |search: &mut Computer<Gomoku>, game: &Gomoku, depth: u32| {
            let analysis = search.analyse(game, &Query::lines(2), &Limits::none().depth(depth));
            (analysis.nodes, analysis.lines[0].moves[0])
        };
        let mut kept = game.analyser();
        let (first, best) = cost(&mut kept, &game, depth);
        let next = end_of(&game, &[best]);
        let (fresh, _) = cost(&mut game.analyser(), &next, depth - 1);
        let (forward, _) = cost(&mut kept, &next, depth - 1);
        let (back, _) = cost(&mut kept, &game, depth);
        assert!(forward < fresh, "{game}{forward} of {fresh}");
        assert!(back < first * 2 / 3, "{game}{back} of {first}");
    }
}

#[test]
fn a_level_game_of_three_gives_each_a_third() {
    let game = after("freestyle:6x6:n=4:p=3", "");
    let mut blind = Minimax::with_evaluation(0, |_: &Gomoku, _: Player| 0);
    let analysis = blind.analyse(&game, &Query::lines(1), &Limits::none().depth(1));
    assert!((analysis.lines[0].win_probability - 1.0 / 3.0).abs() < 1e-6);
}

#[test]
fn a_contest_is_analysed_in_its_opening_and_after() {
    let mut contest = Contest::new(rules("renju"), Opening::Swap2).unwrap();
    let mut analyser = contest.analyser();
    for text in ["h8", "h9", "j10", "stay", "i9", "pass"] {
        let lines = analyser
            .analyse(&contest, &Query::lines(2), &nodes(500))
            .lines;
        assert_eq!(lines.len(), 2, "before {text}");
        lines
            .iter()
            .for_each(|it| drop(end_of(&contest, &it.moves)));
        contest.play(contest.parse_action(text).unwrap()).unwrap();
    }
    let pass = analyser.analyse(&contest, &Query::lines(1).only([Action::Pass]), &nodes(0));
    assert_eq!(scores(&pass), [(Action::Pass, Score::Draw)]);
}

#[cfg(feature = "chess")]
#[test]
fn chess_is_analysed_too() {
    use reihe::chess::Chess;

    let game = Chess::from_position("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1".parse().unwrap());
    let analysis = (game.analyser()).analyse(&game, &Query::lines(2), &Limits::none().depth(3));
    let [mate, second] = &analysis.lines[..] else {
        panic!("{analysis:?}");
    };
    assert_eq!(game.position().san(mate.moves[0]).unwrap(), "Ra8#");
    assert_eq!((mate.score, analysis.depth), (Score::Win { plies: 1 }, 3));
    assert!(!second.score.is_proven() && second.win_probability > 0.6);
}
