//! `score_moves` agrees with `search`.

use reihe::{
    Game, Level,
    ai::analysis::{Prover, WinKind},
    ai::{Computer, Limits, Mcts, Minimax, Playable, Score},
};

use crate::common::{Dice, SAMPLE_RULES, played};

#[test]
fn a_win_that_the_search_proves_comes_first() {
    let mut game = played("renju", &[]);
    for name in "h8 i9 j10 f8 j8 j7 h9 h10 i11 k9 j11 k8".split(' ') {
        game.play(game.rules().parse_cell(name).unwrap()).unwrap();
    }
    let limits = Limits::none().nodes(200_000);
    let (best, score) = game.computer(Level::Hard, 0).score_moves(&game, &limits)[0];
    assert!(matches!(score, Score::Win { .. }), "{score}");
    let mut prover = Prover::new(game.rules()).unwrap();
    let report = prover.prove_move(&game, best, WinKind::Any, &limits);
    assert!(report.unwrap().proof().is_some(), "{best}");
}

#[test]
fn no_estimate_ranks_above_the_move_of_the_search() {
    for (seed, name) in (0..).zip(SAMPLE_RULES.repeat(2)) {
        let mut game = played(name, &[]);
        Dice::new(seed).play(&mut game, 3);
        let searches: [Computer<_>; 4] = [
            Box::new(Minimax::new(seed)),
            Box::new(Mcts::new(seed)),
            game.analyser(),
            game.computer(Level::Hard, seed),
        ];
        for mut search in searches {
            let scores = search.score_moves(&game, &Limits::none().nodes(1500));
            let best = search.search(&game, &Limits::none().nodes(0)).unwrap().best;
            let own = scores.iter().find(|it| it.0 == best).unwrap().1;
            assert!(
                scores[0].1.is_proven() || scores[0].1 == own,
                "{scores:?} {best} {game:?}"
            );
        }
    }
}
