//! A match as the window plays it: with computers that think meanwhile, hints, and its buttons.

use std::{collections::HashMap, time::Duration};

use eframe::egui::{Color32, Context, Key, KeyboardShortcut, Modifiers, Ui};
use reihe::{
    Level, Outcome, Player, Reason,
    ai::{Computer, Playable},
    play::{Answer, Match, MatchError, Status},
};

use crate::{
    keys,
    screens::{Action, Tick},
    theme,
    widgets::{self, Command},
    worker::{Job, Worker},
};

/// A computer waits at least this long, so that the user can follow its moves.
const MIN_THINKING_TIME: Duration = Duration::from_millis(400);
const MAX_THINKING_TIME: Duration = Duration::from_secs(4);
/// A computer with a clock spends at most this part of its time on a move.
const CLOCK_SHARE: u32 = 40;
/// A search keeps a large table, so a game of many seats does not keep one for each.
const KEPT_SEARCHES: usize = 4;
const RESET: KeyboardShortcut = keys::command(Key::R);
const SHIFTED_UNDO: KeyboardShortcut =
    KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), Key::Z);

pub const KEYS: [keys::Help; 4] = [
    ("H", "Hint"),
    ("Ctrl+Z, Ctrl+Y", "Undo, redo"),
    ("Ctrl+R, Ctrl+N", "Reset or play again, new game"),
    ("Tab", "Go through the buttons; Escape leaves them"),
];

pub struct Table<G: Playable> {
    play: Match<G>,
    worker: Worker<HashMap<(Player, Level), Computer<G>>>,
    seed: u64,
    turn: Turn<G::Move>,
    has_human: bool,
    /// Only computers among themselves are ever paused.
    is_paused: bool,
}

/// All that holds for one revision of the match only.
struct Turn<M> {
    revision: u64,
    age: Duration,
    /// The search for a computer's move, or on a human's turn for a hint.
    job: Option<Job<M>>,
    found: Option<M>,
    /// Why the last attempt at a move was refused.
    refusal: Option<String>,
    has_human_moved: bool,
}

impl<M> Turn<M> {
    fn new(play: &Match<impl Playable>) -> Self {
        Self {
            revision: play.status().revision,
            age: Duration::ZERO,
            job: None,
            found: None,
            refusal: None,
            has_human_moved: play.last_human_mover().is_some(),
        }
    }
}

impl<G: Playable + Send> Table<G> {
    pub fn new(play: Match<G>, seed: u64) -> Self {
        Self {
            worker: Worker::new(),
            seed,
            turn: Turn::new(&play),
            has_human: play
                .status()
                .seats
                .iter()
                .any(|seat| seat.level().is_none()),
            is_paused: false,
            play,
        }
    }

    pub fn as_match(&self) -> &Match<G> {
        &self.play
    }

    pub fn game(&self) -> &G {
        self.play.game()
    }

    pub fn status(&self) -> Status<'_, G> {
        self.play.status()
    }

    pub fn human_to_move(&self) -> Option<Player> {
        let status = self.status();
        status.to_move.filter(|_| status.computer_to_move.is_none())
    }

    pub fn hint(&self) -> Option<G::Move> {
        self.human_to_move().and(self.turn.found)
    }

    /// Passes a request to the match. If that changes anything, any search is dropped.
    pub fn request(
        &mut self,
        request: impl FnOnce(&mut Match<G>) -> Answer<'_, G>,
    ) -> Result<(), MatchError<G::Error>> {
        if request(&mut self.play)?.revision != self.turn.revision {
            self.turn = Turn::new(&self.play);
        }
        Ok(())
    }

    /// Shows why a move is not possible, until the next one is made.
    pub fn refuse(&mut self, reason: impl ToString) {
        self.turn.refusal = Some(widgets::capitalised(reason));
    }

    /// Runs the clock, and lets a computer think or move. Call it once a frame.
    pub fn update(&mut self, ctx: &Context, tick: Tick) {
        if self.is_paused || tick.is_covered {
            return;
        }
        // A hidden window draws no frames, so cap what a computer's clock is charged.
        let elapsed = match self.human_to_move() {
            Some(_) => tick.elapsed,
            None => tick.elapsed.min(MIN_THINKING_TIME),
        };
        self.turn.age += elapsed;
        _ = self.request(|play| Ok(play.advance(elapsed)));
        if let Some(mv) = self.turn.job.as_ref().and_then(Job::answer) {
            self.turn.found = Some(mv);
        }
        let status = self.status();
        let (Some(seat), Some(level)) = (status.to_move, status.computer_to_move) else {
            return;
        };
        let wait = MIN_THINKING_TIME
            .min(self.time_to_think())
            .saturating_sub(self.turn.age);
        match self.turn.found {
            None => self.think(ctx, level),
            Some(_) if !wait.is_zero() => ctx.request_repaint_after(wait),
            Some(mv) => {
                let revision = self.turn.revision;
                if let Err(error) = self.request(|play| play.submit(seat, revision, mv)) {
                    self.refuse(error);
                }
                ctx.request_repaint();
            }
        }
    }

    fn time_to_think(&self) -> Duration {
        let mover = self.game().to_move().index();
        let share = self
            .status()
            .time_left
            .map(|left| left[mover] / CLOCK_SHARE);
        share.map_or(MAX_THINKING_TIME, |share| share.min(MAX_THINKING_TIME))
    }

    fn think(&mut self, ctx: &Context, level: Level) {
        if self.turn.job.is_some() {
            return;
        }
        let (game, time) = (self.game().clone(), self.time_to_think());
        let seed = self.seed.wrapping_add(self.turn.revision);
        self.turn.job = Some(self.worker.spawn(ctx, move |computers, reporter| {
            if computers.len() > KEPT_SEARCHES {
                computers.clear();
            }
            let computer = computers
                .entry((game.to_move(), level))
                .or_insert_with(|| game.computer(level, seed));
            if let Some(report) = computer.search(&game, &reporter.limits().time(time)) {
                reporter.send(report.best);
            }
        }));
    }

    /// Undoes or redoes until it is a human's turn.
    fn step_to_human_turn(&mut self, step: fn(&mut Match<G>) -> Answer<'_, G>) {
        let has_human = self.has_human;
        _ = self.request(|play| {
            while step(play).is_ok_and(|status| has_human && status.computer_to_move.is_some()) {}
            Ok(play.status())
        });
        self.is_paused = !has_human;
    }

    fn next_round(&mut self) {
        _ = self.request(|play| Ok(play.next_round()));
        self.seed = self.seed.rotate_left(17).wrapping_add(self.turn.revision);
        self.worker = Worker::new();
        self.is_paused = false;
    }

    /// The two rows of buttons that every game has. Says whether a new game is wanted.
    pub fn controls(&mut self, ui: &mut Ui) -> bool {
        let status = self.status();
        let (can_redo, is_over) = (status.can_redo, status.outcome.is_some());
        let can_undo = status.can_undo && (self.turn.has_human_moved || !self.has_human || is_over);
        let third = match (self.has_human, self.is_paused) {
            (true, _) => Command::new("Hint")
                .key(keys::plain(Key::H))
                .only_if(self.human_to_move().is_some()),
            (false, false) => Command::new("Pause")
                .key(keys::plain(Key::P))
                .only_if(!is_over),
            (false, true) => Command::new("Go on")
                .key(keys::plain(Key::P))
                .only_if(!is_over),
        };
        let is_shifted_undo = keys::take(ui, SHIFTED_UNDO);
        let undo = Command::new("Undo")
            .key(keys::command(Key::Z))
            .only_if(can_undo);
        let redo = Command::new("Redo")
            .key(keys::command(Key::Y))
            .only_if(can_redo);
        match widgets::commands(ui, [undo, redo, third]) {
            [true, _, _] => self.step_to_human_turn(Match::undo),
            [_, redo, _] if redo || (is_shifted_undo && can_redo) => {
                self.step_to_human_turn(Match::redo);
            }
            [_, _, true] if self.has_human => self.think(ui.ctx(), Level::Hard),
            [_, _, true] => self.is_paused = !self.is_paused,
            _ => {}
        }
        let new_game = Command::new("New game").key(keys::command(Key::N));
        let [new_game, reset] = widgets::commands(ui, [new_game, Command::new("Reset").key(RESET)]);
        if reset {
            self.next_round();
        }
        new_game
    }

    /// Says whose turn it is, with a `remark` such as "check"; or how the round ended.
    pub fn banner(&mut self, ui: &mut Ui, remark: Option<String>) -> Option<Action> {
        let status = self.status();
        let name = |player: Player| status.seats[player.index()].name().to_owned();
        if let Some(outcome) = status.outcome {
            let (stop, again) = widgets::banner(ui, &verdict(outcome, name), theme::CARD, |ui| {
                let stop = Command::new("Stop").show(ui);
                ui.visuals_mut().widgets.inactive.weak_bg_fill = theme::BLUE;
                (stop, Command::new("Play again").key(RESET).show(ui))
            });
            if again {
                self.next_round();
            }
            return stop.then_some(Action::Menu);
        }
        let name = name(status.game.to_move());
        let is_searching = self.turn.job.is_some() && self.turn.found.is_none();
        let text = match (&self.turn.refusal, remark) {
            (Some(refusal), _) => refusal.clone(),
            _ if self.is_paused => format!("Paused, {name} to move"),
            _ if status.computer_to_move.is_some() => format!("{name} is thinking…"),
            _ if is_searching => "Looking for a hint…".into(),
            (_, Some(remark)) => format!("{name} to move: {remark}"),
            (_, None) => format!("{name} to move"),
        };
        let fill = match self.turn.refusal {
            Some(_) => theme::darker(theme::RED, 0.6),
            None => Color32::TRANSPARENT,
        };
        widgets::banner(ui, &text, fill, |_| None)
    }
}

/// An outcome as a sentence, with the winner's `name`, and the reason unless that is plain to see.
pub fn verdict(outcome: Outcome, name: impl Fn(Player) -> String) -> String {
    match outcome {
        Outcome::Win(winner, Reason::Row) => format!("{} wins", name(winner)),
        Outcome::Draw(Reason::FullBoard | Reason::Other) => "A draw".into(),
        Outcome::Draw(Reason::Timeout) => "Draw by timeout against insufficient material".into(),
        _ => outcome.describe(name),
    }
}
