//! A match as the window plays it: with computers that think meanwhile, hints, and its rounds.

use std::time::Duration;

use eframe::egui::Context;
use reihe::{
    AnyGame, AnyMove, Notation, Player,
    ai::Report,
    play::{Answer, Match, MatchError, Status},
    record::{Cursor, Info, Tree},
    study::Study,
};

use crate::{
    screens::Tick,
    widgets,
    worker::{self, Job},
};

/// A computer waits at least this long, so that the user can follow its moves.
const MIN_THINKING_TIME: Duration = Duration::from_millis(400);
const CLOCK_TICK: Duration = Duration::from_millis(100);

pub struct Table {
    play: Match<AnyGame>,
    turn: Turn,
    /// So that a new round drops nothing.
    earlier_rounds: Vec<Tree>,
    /// Whether a person has done something that is in no file.
    pub has_unsaved_work: bool,
    /// Only computers among themselves are ever paused.
    pub is_paused: bool,
}

/// All that holds for one revision of the match only.
#[derive(Default)]
struct Turn {
    age: Duration,
    /// The search for a computer's move, or on a human's turn for a hint.
    job: Option<Job<Report<AnyMove>>>,
    found: Option<Report<AnyMove>>,
    /// Why the last attempt at a move was refused.
    refusal: Option<String>,
}

impl Table {
    pub fn new(play: Match<AnyGame>) -> Self {
        Self {
            play,
            turn: Turn::default(),
            earlier_rounds: Vec::new(),
            has_unsaved_work: false,
            is_paused: false,
        }
    }

    pub fn as_match(&self) -> &Match<AnyGame> {
        &self.play
    }

    pub fn game(&self) -> &AnyGame {
        self.play.game()
    }

    pub fn status(&self) -> Status<'_, AnyGame> {
        self.play.status()
    }

    pub fn humans(&self) -> Vec<Player> {
        let seats = self.status().seats;
        Vec::from_iter(Player::all(seats.len()).filter(|it| seats[it.index()].level().is_none()))
    }

    pub fn is_humans_turn(&self) -> bool {
        let status = self.status();
        status.to_move.is_some() && status.computer_to_move.is_none()
    }

    pub fn hint(&self) -> Option<AnyMove> {
        Some(
            self.turn
                .found
                .as_ref()
                .filter(|_| self.is_humans_turn())?
                .best,
        )
    }

    pub fn is_seeking_hint(&self) -> bool {
        self.is_humans_turn() && self.turn.job.is_some() && self.turn.found.is_none()
    }

    pub fn refusal(&self) -> Option<&str> {
        self.turn.refusal.as_deref()
    }

    /// Passes a person's request to the match, and shows why if it is refused.
    pub fn request(&mut self, request: impl FnOnce(&mut Match<AnyGame>) -> Answer<'_, AnyGame>) {
        let has_changed = self.change(request);
        self.has_unsaved_work |= has_changed && !self.humans().is_empty();
    }

    /// Says whether the match has moved on, in which case any search is dropped.
    fn change(&mut self, change: impl FnOnce(&mut Match<AnyGame>) -> Answer<'_, AnyGame>) -> bool {
        let before = self.status().revision;
        if let Err(error) = change(&mut self.play) {
            self.turn.refusal = Some(widgets::capitalised(match error {
                MatchError::Illegal(error) => self.game().describe_refusal(error),
                _ => error.to_string(),
            }));
        }
        let has_changed = self.status().revision != before;
        if has_changed {
            self.turn = Turn::default();
        }
        has_changed
    }

    /// Runs the clock, and lets a computer think or move. Call it once a frame.
    pub fn update(&mut self, ctx: &Context, tick: Tick) {
        if self.is_paused || tick.is_covered {
            return;
        }
        // A hidden window draws no frames, so cap what a computer's clock is charged.
        let elapsed = match self.is_humans_turn() {
            true => tick.elapsed,
            false => tick.elapsed.min(MIN_THINKING_TIME),
        };
        self.turn.age += elapsed;
        self.change(|play| Ok(play.advance(elapsed)));
        if let Some(report) = self.turn.job.as_ref().and_then(Job::answer) {
            self.turn.found = Some(report);
        }
        let time_to_think = self.play.thinking_time();
        if time_to_think.is_some() {
            ctx.request_repaint_after(CLOCK_TICK);
        }
        let status = self.status();
        let (Some(seat), Some(_), revision) =
            (status.to_move, status.computer_to_move, status.revision)
        else {
            return;
        };
        let wait = MIN_THINKING_TIME
            .saturating_sub(self.turn.age)
            .min(time_to_think.unwrap_or(Duration::MAX));
        match self.turn.found.clone() {
            None => self.think(ctx),
            Some(_) if !wait.is_zero() => ctx.request_repaint_after(wait),
            Some(report) => {
                self.change(|play| match play.would_claim_draw(&report) {
                    true => play.claim_draw(),
                    false => play.submit(seat, revision, report.best),
                });
                ctx.request_repaint();
            }
        }
    }

    /// Begins the search for a computer's move, or on a human's turn for a hint.
    pub fn think(&mut self, ctx: &Context) {
        if self.turn.job.is_none() {
            let mut play = self.play.clone();
            self.turn.job = Some(worker::spawn(ctx, move |reporter| {
                if let Some(report) = play.think(&reporter.limits()) {
                    reporter.send(report);
                }
            }));
        }
    }

    pub fn undo(&mut self) {
        self.request(Match::step_back);
        self.is_paused = self.humans().is_empty();
    }

    /// Redoes until it is a human's turn.
    pub fn redo(&mut self) {
        let has_human = !self.humans().is_empty();
        self.request(|play| {
            while play
                .redo()
                .is_ok_and(|status| has_human && status.computer_to_move.is_some())
            {}
            Ok(play.status())
        });
        self.is_paused = !has_human;
    }

    pub fn next_round(&mut self) {
        self.earlier_rounds
            .extend(Some(self.tree()).filter(has_moves));
        self.change(|play| Ok(play.next_round()));
        self.is_paused = false;
    }

    /// The present round.
    fn tree(&self) -> Tree {
        let mut cursor = Cursor::any(Tree::from(&self.play));
        let seats = self.status().seats;
        for (player, seat) in Player::all(seats.len()).zip(seats) {
            cursor.set_info(
                Info::Name(self.game().colour_of(player)),
                &widgets::occupant(seat),
            );
        }
        while cursor.forward() {
            cursor.set_clock(cursor.node().clock().map(in_whole_tenths));
        }
        cursor.into_tree()
    }

    /// All rounds that have moves, at the end of the last.
    pub fn to_study(&self) -> Study {
        let present = Some(self.tree()).filter(has_moves);
        let mut rounds = self.earlier_rounds.iter().cloned().chain(present);
        let mut study = Study::new(rounds.next().unwrap_or_else(|| self.tree()));
        rounds.for_each(|round| study.push_game(round));
        let last = study.trees().len() - 1;
        study.select_game(last);
        study.seek(usize::MAX);
        study
    }
}

fn has_moves(tree: &Tree) -> bool {
    tree.main_line().any(|node| node.player().is_some())
}

/// Chess programs write and expect no finer clock times than tenths of a second.
fn in_whole_tenths(time: Duration) -> Duration {
    let tenths = time.subsec_millis() / 100;
    Duration::new(time.as_secs(), tenths * 100_000_000)
}
