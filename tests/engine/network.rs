//! The engine with its network. `proofs.rs` holds what it proves to the truth.

use reihe::ai::{Engine, Playable, Search};
use reihe::tournament::{Action, Contest, Opening};
use reihe::{Game, Gomoku, Level, Notation, Player, Rules, Variant};

use crate::support::{Dice, engine, nodes, puzzle, quiet, rules, search};

#[test]
fn it_beats_the_classical_evaluation_under_each_of_its_rules_and_on_other_boards() {
    for name in ["freestyle:20x20", "standard", "renju:13x17", "caro"] {
        let (rules, mut lead): (Rules, i32) = (name.parse().unwrap(), 0);
        for round in 0..60 {
            let (mut game, mut dice) = (Gomoku::with_rules(rules), Dice::new(round / 2));
            while game.history().len() < 4 {
                _ = game.setze(2 + dice.below(7), 2 + dice.below(7));
            }
            let ours = Player::all(2).nth(round as usize % 2).unwrap();
            let mut engines = [false, true].map(|is_ours| engine(&game).network(is_ours));
            while game.outcome().is_none() && game.history().len() < 80 {
                let engine = &mut engines[usize::from(game.to_move() == ours)];
                game.play(engine.search(&game, &nodes(400)).unwrap().best)
                    .unwrap();
            }
            let winner = game.outcome().and_then(|outcome| outcome.winner());
            lead += winner.map_or(0, |winner| if winner == ours { 1 } else { -1 });
        }
        assert!(lead >= 10, "{name}: {lead}");
    }
}

#[test]
fn it_can_be_turned_off_and_on_again() {
    let report = |game: &Gomoku, engine: Engine| engine.clone().search(game, &nodes(3_000));
    let caro = puzzle(Variant::Caro, ["h8 j10", "h9 i9"], Player::FIRST);
    for game in [quiet(), caro] {
        let (usual, off) = (
            search(&game, 3_000),
            report(&game, engine(&game).network(false)),
        );
        assert_ne!(off.as_ref(), Some(&usual));
        assert_eq!(
            report(&game, engine(&game).network(false).network(true)),
            Some(usual)
        );
    }
}

#[test]
fn hard_and_analysis_use_it_unasked_and_the_numbered_levels_do_not() {
    let (game, limits) = (quiet(), nodes(2_000));
    let report = |is_on| {
        Engine::new(game.rules(), 0)
            .unwrap()
            .network(is_on)
            .search(&game, &limits)
    };
    assert_eq!(game.analyser().search(&game, &limits), report(true));
    assert_eq!(
        game.computer(Level::Hard, 0).search(&game, &limits),
        report(true)
    );
    assert_eq!(
        game.computer(Level::Ten, 0).search(&game, &limits),
        report(false)
    );
}

#[cfg(feature = "serde")]
#[test]
fn a_match_has_it_also_after_loading() {
    use reihe::ai::Limits;
    use reihe::play::{Match, Seat};

    // A match seeds its searches in its own way, which can sway a deeper score.
    let (game, limits) = (quiet(), Limits::none().depth(1));
    let [classical, score] = [false, true].map(|is_on| {
        let report = engine(&game).network(is_on).search(&game, &limits);
        report.unwrap().score
    });
    assert_ne!(classical, score);
    let table = Match::new(game, [Seat::human(), Seat::human()]).unwrap();
    let mut table = table.with_seed(0);
    let saved = serde_json::to_string(&table).unwrap();
    let mut loaded: Match<Gomoku> = serde_json::from_str(&saved).unwrap();
    assert_eq!(table.think(&limits).unwrap().score, score);
    assert_eq!(loaded.think(&limits).unwrap().score, score);
}

#[test]
fn a_contest_uses_it_for_its_decisions_and_its_moves() {
    let mut contest = Contest::new(Rules::standard(), Opening::Swap2).unwrap();
    contest.play_moves("h8 h9 k12").unwrap();
    for _ in 0..2 {
        let report = |level| contest.computer(level, 0).search(&contest, &nodes(4_000));
        assert_eq!(
            contest.analyser().search(&contest, &nodes(4_000)),
            report(Level::Hard)
        );
        assert_ne!(report(Level::Ten), report(Level::Hard));
        _ = contest.play(Action::Stay);
    }
}

#[test]
fn it_keeps_to_the_least_memory_on_the_largest_board() {
    let game = Dice::new(3).game(rules(Variant::Renju, 27, 27), 40);
    let used = allocation_counter::measure(|| {
        let mut engine = engine(&game).memory(2 << 20);
        engine.search(&game, &nodes(50_000)).unwrap();
        engine.score_moves(&game, &nodes(50_000));
    });
    assert!(used.bytes_max <= 2 << 20, "{}", used.bytes_max);
}
