//! Before a game of chess: its clocks and its seats.

use std::time::Duration;

use anyhow::Result;
use eframe::egui::{Label, Ui};
use reihe::{
    Game, Level, Player,
    chess::{Chess, pgn::Record},
    play::Match,
};

use super::{
    Action, Screen, Tick,
    chess_game::{ChessGame, SIDES, paint_king},
};
use crate::{board::pictures, theme, widgets};

const MINUTES: [u64; 3] = [3, 5, 10];

#[derive(Clone)]
pub struct ChessSetup {
    minutes: u64,
    /// Who plays White and Black; `None` is a human.
    levels: [Option<Level>; 2],
    /// A stored game, and the number of its moves after which play goes on.
    stored: Option<(Record, usize)>,
    problem: Option<String>,
}

impl ChessSetup {
    pub fn new() -> Self {
        Self {
            minutes: 5,
            levels: [None; 2],
            stored: None,
            problem: None,
        }
    }

    pub fn resuming(record: Record, moves: usize) -> Self {
        let usual = Self::new();
        let minutes = MINUTES
            .into_iter()
            .find(|&minutes| was_played_in(&record, minutes));
        Self {
            minutes: minutes.unwrap_or(usual.minutes),
            stored: Some((record, moves)),
            ..usual
        }
    }

    fn begin(&self, seed: u64) -> Result<ChessGame> {
        let (record, moves) = self.stored.clone().unwrap_or_default();
        let base = Duration::from_secs(60 * self.minutes);
        let seats = SIDES
            .into_iter()
            .zip(self.levels)
            .map(|(name, level)| widgets::seat(name, level));
        let game = Chess::from_position(record.start().clone());
        let mut play = Match::new(game, seats)?.with_clocks(base, Duration::ZERO)?;
        // The stored moves are played again, each taking the time that it took.
        for (ply, &mv) in (1..=moves).zip(record.moves()) {
            let (mover, status) = (play.game().to_move(), play.status());
            let stored = record
                .clock(ply)
                .filter(|left| was_played_in(&record, self.minutes) && !left.is_zero());
            let spent = status
                .time_left
                .zip(stored)
                .map(|(left, stored)| left[mover.index()].saturating_sub(stored));
            let revision = play.advance(spent.unwrap_or_default()).revision;
            play.submit(mover, revision, mv)?;
        }
        let again = Self {
            stored: None,
            problem: None,
            ..*self
        };
        Ok(ChessGame::new(play, again, seed))
    }

    fn choices(&mut self, ui: &mut Ui) {
        widgets::section(ui, "Time for each player", |ui| {
            ui.horizontal(|ui| {
                for minutes in MINUTES {
                    if widgets::option(ui, &format!("{minutes} minutes"), self.minutes == minutes)
                        .clicked()
                    {
                        self.minutes = minutes;
                    }
                }
            });
        });
        widgets::section(ui, "Seats", |ui| {
            for (player, name) in Player::all(2).zip(SIDES) {
                ui.horizontal(|ui| {
                    widgets::icon(ui, 34.0, |painter, rect| paint_king(painter, player, rect));
                    ui.add_sized([84.0, 30.0], Label::new(name));
                    widgets::level_choice(ui, name, &mut self.levels[player.index()]);
                });
            }
        });
        if let Some(problem) = &self.problem {
            ui.colored_label(theme::RED, problem);
        }
    }
}

fn was_played_in(record: &Record, minutes: u64) -> bool {
    let control = record.tag("TimeControl").unwrap_or_default();
    control.trim_end_matches("+0").parse() == Ok(60 * minutes)
}

impl Screen for ChessSetup {
    fn title(&self) -> String {
        "Chess".into()
    }

    fn show(&mut self, ui: &mut Ui, tick: Tick) -> Option<Action> {
        let is_started = widgets::form(ui, pictures::chess, 280.0, |ui| {
            self.choices(ui);
            true
        });
        let game = is_started.then(|| self.begin(tick.seed))?;
        let game =
            game.inspect_err(|error| self.problem = Some(format!("Cannot play on: {error}")));
        game.ok().map(Action::show)
    }
}
