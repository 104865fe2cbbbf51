//! Whole games of the guided search against itself, and their samples.

use reihe::{
    Game, Gomoku, Rules, Sample,
    ai::guided::{SelfPlay, Settings},
};

use super::{ask, both, erratic, for_self_play, with};
use crate::common::{SAMPLE_RULES, after, rules};

fn step(play: &mut SelfPlay) {
    let (logits, values) = ask(play.search(), erratic);
    play.answer(&logits, &values).unwrap();
}

fn samples(rules: Rules, settings: Settings) -> Vec<Sample> {
    let mut play = SelfPlay::new(rules, 5, settings).unwrap();
    while play.finished_games() < 8 {
        assert_eq!(play.search().leaves().len(), 5);
        step(&mut play);
    }
    play.take_samples()
}

#[test]
fn samples_are_whole_games_with_legal_policies_on_any_number_of_threads() {
    for rules in SAMPLE_RULES.map(rules) {
        let budgets = [1, 2, 12].map(for_self_play);
        for settings in budgets.into_iter().flat_map(both) {
            let (mut game, all) = (Gomoku::with_rules(rules), samples(rules, settings));
            for (at, sample) in all.iter().enumerate() {
                assert_eq!(sample.position, game);
                assert_eq!(
                    (sample.ply, sample.player),
                    (game.history().len(), game.to_move())
                );
                assert_eq!(sample.ply == 0, at == 0 || all[at - 1].game != sample.game);
                let shares = sample.policy.iter().enumerate();
                let legal = shares.filter(|&(action, _)| game.move_of(action).is_ok());
                let totals = [
                    legal.map(|(_, it)| it).sum::<f32>(),
                    sample.policy.iter().sum(),
                ];
                assert!(totals.iter().all(|it| (it - 1.0).abs() < 1e-4), "{rules}");
                let won = sample.outcome.winner() == Some(game.to_move());
                assert_eq!(sample.values().next() == Some(1.0), won);

                game.play(sample.played).unwrap();
                let outcome = game.outcome().unwrap_or_else(|| all[at + 1].outcome);
                assert_eq!(sample.outcome, outcome);
                if game.outcome().is_some() {
                    game.reset();
                }
            }
            if settings.simulations == 2 {
                assert_eq!(samples(rules, with(settings, |it| it.threads = 2)), all);
                assert_ne!(samples(rules, with(settings, |it| it.seed = 1)), all);
            }
        }
    }
}

#[test]
fn self_play_goes_round_its_start_positions() {
    let starts = ["a1", "b2 a1", "b1"].map(|moves| after("tic-tac-toe", moves));
    let mut play = SelfPlay::with_starts(starts.clone(), 2, for_self_play(8)).unwrap();
    while play.finished_games() < 9 {
        step(&mut play);
    }
    for game in play.take_samples().chunk_by(|a, b| a.game == b.game) {
        let start = &starts[game[0].game as usize % 3];
        assert_eq!(
            (&game[0].position, game[0].ply),
            (start, start.history().len())
        );
    }
}

#[cfg(feature = "serde")]
#[test]
fn self_play_that_is_saved_at_every_step_plays_the_same_games() {
    for settings in both(for_self_play(12)) {
        let mut kept = SelfPlay::new(rules("connect-four:4x4"), 2, settings).unwrap();
        let mut loaded = kept.clone();
        for turn in 0..400 {
            step(&mut kept);
            step(&mut loaded);
            loaded = match turn % 2 {
                0 => serde_json::from_str(&serde_json::to_string(&loaded).unwrap()).unwrap(),
                _ => postcard::from_bytes(&postcard::to_allocvec(&loaded).unwrap()).unwrap(),
            };
        }
        assert!(kept.finished_games() > 2);
        assert_eq!(loaded.take_samples(), kept.take_samples());
    }
}

#[cfg(feature = "serde")]
#[test]
fn whatever_loads_after_a_byte_is_altered_plays_on() {
    for settings in both(for_self_play(12)) {
        let mut play = SelfPlay::new(rules("tic-tac-toe"), 1, settings).unwrap();
        (0..20).for_each(|_| step(&mut play));
        let (saved, mut refused) = (postcard::to_allocvec(&play).unwrap(), 0);
        for (place, byte) in (0..saved.len()).flat_map(|at| [0, 1, 2, 9, 127].map(|it| (at, it))) {
            let mut altered = saved.clone();
            altered[place] = byte;
            match postcard::from_bytes::<SelfPlay>(&altered) {
                Ok(mut play) => (0..30).for_each(|_| step(&mut play)),
                Err(_) => refused += 1,
            }
        }
        assert!(refused > 100);
    }
}
