//! Before a game or a new study: its rules, its seats and its clocks.

use std::time::Duration;

use anyhow::Result;
use eframe::egui::{Label, Ui, Vec2};
use reihe::{
    AnyGame, Game, Gomoku, Level, Player, Rules, Variant,
    files::Options,
    play::{Match, Seat, TimeControl},
    record::Tree,
    study::Study,
    tournament::Contest,
};

use super::{
    Action, Screen, StudyScreen, Tick,
    game::GameScreen,
    rules_form::{Family, RulesForm},
};
use crate::{
    board::{Look, Symbol, pictures},
    theme, widgets,
};

const MINUTES: [u64; 4] = [3, 5, 10, 30];
const INCREMENTS: [u64; 4] = [0, 2, 5, 10];

#[derive(Clone)]
pub struct Setup {
    /// `None` if play goes on from a given position.
    form: Option<RulesForm>,
    /// What the form makes, or why it makes nothing.
    game: Result<AnyGame, String>,
    is_for_study: bool,
    /// Who takes each seat that a game can have; `None` is a human.
    levels: Vec<Option<Level>>,
    symbols: [Symbol; 2],
    clocks: Clocks,
    /// In seconds.
    increment: u64,
    /// What each player had left in the given position, if its file says so.
    time_left: Option<Vec<Duration>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Clocks {
    None,
    Minutes(u64),
    AsLeft,
}

impl Setup {
    pub fn new(family: Family) -> Self {
        let form = RulesForm::new(family);
        let game = form.game().map_err(widgets::capitalised);
        Self {
            form: Some(form),
            is_for_study: family == Family::Study,
            ..Self::of(game, None)
        }
    }

    /// To play on from a study's place.
    pub fn resuming(study: &Study) -> Self {
        let left = |player| study.clock(player).filter(|it| !it.is_zero());
        Self::of(
            Ok(study.game().clone()),
            Player::all(study.game().players()).map(left).collect(),
        )
    }

    fn of(game: Result<AnyGame, String>, time_left: Option<Vec<Duration>>) -> Self {
        let is_chess = matches!(game, Ok(AnyGame::Chess(_)));
        let human = game.as_ref().map_or(Player::FIRST, Game::to_move);
        let level = |player| (player != human && !is_chess).then_some(Level::Medium);
        Self {
            form: None,
            game,
            is_for_study: false,
            levels: Player::all(Rules::MAX_PLAYERS).map(level).collect(),
            symbols: [Symbol::X, Symbol::O],
            clocks: match time_left {
                Some(_) => Clocks::AsLeft,
                None if is_chess => Clocks::Minutes(5),
                None => Clocks::None,
            },
            increment: 0,
            time_left,
        }
    }

    fn look(&self, game: &AnyGame) -> Look {
        match Look::of(game) {
            Look::Symbols(_) => Look::Symbols(self.symbols),
            look => look,
        }
    }

    fn seats(&mut self, ui: &mut Ui) {
        let Ok(game) = &self.game else { return };
        let look = self.look(game);
        let names = Vec::from_iter(Player::all(game.players()).map(|it| (it, seat_name(game, it))));
        widgets::section(ui, "Seats, in the order of their turns", |ui| {
            for (player, name) in names {
                ui.horizontal(|ui| {
                    widgets::icon(ui, 34.0, |painter, rect| {
                        look.paint_icon(painter, player, rect);
                    });
                    if let Look::Symbols(_) = look {
                        self.symbol_choice(ui, player);
                    } else {
                        ui.add_sized([84.0, 30.0], Label::new(name));
                    }
                    widgets::level_choice(
                        ui,
                        &format!("Seat {player}"),
                        &mut self.levels[player.index()],
                    );
                });
            }
        });
    }

    fn symbol_choice(&mut self, ui: &mut Ui, player: Player) {
        ui.add_space(8.0);
        for symbol in Symbol::ALL {
            let name = format!("Seat {player}: {}", symbol.name());
            let is_chosen = self.symbols[player.index()] == symbol;
            let response = widgets::picture_button(ui, &name, Vec2::splat(30.0), is_chosen);
            let colour = if is_chosen {
                theme::TEXT
            } else {
                theme::palette(ui).faint
            };
            symbol.paint(ui.painter(), response.rect.shrink(2.0), colour);
            if response.clicked() && !is_chosen {
                // Taking the other seat's symbol is a swap.
                if self.symbols.contains(&symbol) {
                    self.symbols.reverse();
                }
                self.symbols[player.index()] = symbol;
            }
        }
        ui.add_space(8.0);
    }

    fn clock_choice(&mut self, ui: &mut Ui) {
        widgets::section(ui, "Time for each player", |ui| {
            let minutes = MINUTES.map(|it| (format!("{it} minutes"), Clocks::Minutes(it)));
            let as_left =
                (self.time_left.as_ref()).map(|_| ("As it was left".into(), Clocks::AsLeft));
            let all = [("No clocks".into(), Clocks::None)]
                .into_iter()
                .chain(minutes)
                .chain(as_left);
            widgets::options(ui, &mut self.clocks, all);
            if self.clocks != Clocks::None {
                widgets::options(
                    ui,
                    &mut self.increment,
                    INCREMENTS.map(|it| (format!("+{it} s a turn"), it)),
                );
            }
        });
    }

    fn choices(&mut self, ui: &mut Ui) {
        let before = self.form.clone();
        if let Some(form) = &mut self.form {
            form.show(
                ui,
                &self.game.as_ref().map_or(String::new(), AnyGame::summary),
            );
        }
        if let Err(problem) = &self.game {
            ui.colored_label(theme::palette(ui).bad, problem);
        }
        if !self.is_for_study {
            self.seats(ui);
            self.clock_choice(ui);
            self.form.iter_mut().for_each(|form| form.show_openings(ui));
        }
        if let Some(form) = self.form.as_ref().filter(|_| self.form != before) {
            self.game = form.game().map_err(widgets::capitalised);
            ui.ctx().request_repaint();
        }
    }

    fn begin(&self, game: &AnyGame, seed: u64) -> Result<Action> {
        if self.is_for_study {
            return Ok(Action::show(StudyScreen::new(
                Study::new(Tree::from(game)),
                Options::new(),
            )));
        }
        let seats = Player::all(game.players()).map(|player| {
            let seat = self.levels[player.index()].map_or(Seat::human(), Seat::computer);
            seat.with_name(seat_name(game, player))
        });
        let played = match game {
            // Only a contest has the pass.
            AnyGame::Rows(it) if it.rules().variant() == Variant::Renju => {
                Contest::from_game(it.clone())?.into()
            }
            _ => game.clone(),
        };
        let mut play = Match::new(played, seats)?.with_seed(seed);
        let times = match self.clocks {
            Clocks::None => None,
            Clocks::Minutes(it) => Some(vec![Duration::from_secs(60 * it); game.players()]),
            Clocks::AsLeft => self.time_left.clone(),
        };
        if let Some(times) = times {
            let control = |main| TimeControl::fischer(main, Duration::from_secs(self.increment));
            play = play.with_time_controls(times.into_iter().map(control))?;
        }
        Ok(Action::show(GameScreen::new(
            play,
            self.look(game),
            self.afresh(game),
        )))
    }

    /// The same choices for a game from the start.
    fn afresh(&self, game: &AnyGame) -> Self {
        if self.form.is_some() {
            return self.clone();
        }
        let start = game.board().map_or(Self::new(Family::Chess).game, |it| {
            Ok(Gomoku::with_rules(it.rules()).into())
        });
        Self {
            levels: self.levels.clone(),
            symbols: self.symbols,
            ..Self::of(start, None)
        }
    }
}

/// Where colours may be swapped, a seat cannot be named after one.
fn seat_name(game: &AnyGame, player: Player) -> String {
    match game {
        AnyGame::Contest(_) => format!("Player {player}"),
        _ => game.colour_name(player),
    }
}

impl Screen for Setup {
    fn title(&self) -> String {
        match &self.game {
            _ if self.is_for_study => "New study".into(),
            Ok(game) => game.title(),
            Err(_) => "New game".into(),
        }
    }

    fn show(&mut self, ui: &mut Ui, tick: Tick) -> Option<Action> {
        let picture = match self.game.as_ref().map(Look::of) {
            _ if self.is_for_study => pictures::study,
            Ok(Look::Symbols(_)) => pictures::tic_tac_toe,
            Ok(Look::Discs { .. }) => pictures::connect_four,
            Ok(Look::Pieces) => pictures::chess,
            _ => pictures::gomoku,
        };
        let is_long = !self.is_for_study && self.form.as_ref().is_some_and(RulesForm::is_detailed);
        let is_started = widgets::form(ui, picture, if is_long { 680.0 } else { 440.0 }, |ui| {
            self.choices(ui);
            self.game.is_ok()
        });
        let action = self.begin(self.game.as_ref().ok().filter(|_| is_started)?, tick.seed);
        action
            .map_err(|error| self.game = Err(format!("Cannot start: {error}")))
            .ok()
    }
}
