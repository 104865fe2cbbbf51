//! Saved clocks. Loading replays them, so no data can make a state that play could not.

use alloc::vec::Vec;
use core::time::Duration;

use serde::{Deserialize, Serialize};

use crate::game::Player;
use crate::play::clocks::{Clocks, Grant};
use crate::play::time_control::{TimeControl, Timer};
use crate::play::undo::Step;

/// The moves that the clocks have to fit.
pub(super) struct Moves {
    /// Those to redo included.
    pub(super) steps: Vec<Step>,
    /// How many of them are on the board.
    pub(super) played: usize,
    pub(super) to_move: Player,
}

/// The clocks of version 2: what happened to them.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Clocks", deny_unknown_fields)]
pub(super) struct SavedClocks {
    /// Those of the first two seats.
    pub(super) controls: [TimeControl; 2],
    took: Vec<Option<Duration>>,
    added: Vec<Grant>,
    running: Duration,
}

impl SavedClocks {
    pub(super) fn new(clocks: &Clocks) -> Self {
        let took = clocks.laps.iter().map(|lap| lap.map(|it| it.took));
        Self {
            controls: [clocks.controls[0], clocks.controls[1]],
            took: took.collect(),
            added: clocks.grants.clone(),
            running: clocks.running,
        }
    }

    /// `None` if they do not fit the moves. The controls, one for each seat, must have been checked.
    pub(super) fn load(&self, controls: Vec<TimeControl>, moves: &Moves) -> Option<Clocks> {
        let seats = controls.len();
        let is_possible = |grant: &Grant| grant.ply <= moves.played && grant.seat.index() < seats;
        let is_well_formed = self.took.len() == moves.steps.len()
            && self.took.is_sorted_by_key(Option::is_some)
            && self.added.is_sorted_by_key(|grant| grant.ply)
            && self.added.iter().all(is_possible);
        is_well_formed.then_some(())?;

        let mut clocks = Clocks::new(controls);
        let mut grants = self.added.iter().copied().peekable();
        for (earlier, (&step, &took)) in moves.steps.iter().zip(&self.took).enumerate() {
            while let Some(grant) = grants.next_if(|grant| grant.ply == earlier) {
                clocks.grant(grant);
            }
            clocks.run(step.mover, took.unwrap_or_default());
            match took {
                _ if clocks.has_run_out(step.mover) => return None,
                Some(_) => clocks.log_move(earlier, step),
                None => clocks.laps.push(None),
            }
        }
        grants.for_each(|grant| clocks.grant(grant));
        clocks.set_to(moves.played);
        clocks.run(moves.to_move, self.running);
        (clocks.running == self.running).then_some(clocks)
    }
}

/// The clocks of version 1: what they showed, under one Fischer control for both seats.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Clocks", deny_unknown_fields)]
pub(super) struct FischerClocks {
    base: Duration,
    increment: Duration,
    left: [Duration; 2],
    /// The times after no move, after one, and so on through those that can be redone.
    log: Vec<[Duration; 2]>,
}

impl FischerClocks {
    pub(super) fn controls(&self) -> [TimeControl; 2] {
        [TimeControl::fischer(self.base, self.increment); 2]
    }

    /// Works out what each move took, and checks that this leads to the very same figures.
    pub(super) fn load(&self, moves: &Moves) -> Option<Clocks> {
        // A move from before the clocks shows as one that took its increment, if it could have.
        let unchanged = (self.log.iter().skip(1)).take_while(|&&times| times == [self.base; 2]);
        let untimed = unchanged.filter(|_| self.increment >= self.base).count();
        let laps = self.log.windows(2).zip(&moves.steps).enumerate();
        let took = laps.map(|(earlier, (times, step))| {
            let [before, after] = [times[0], times[1]].map(|times| times[step.mover.index()]);
            let left = match after {
                Duration::MAX => before,
                _ if step.ends_turn => after.saturating_sub(self.increment),
                _ => after,
            };
            (earlier >= untimed).then(|| before.saturating_sub(left))
        });
        let seat = moves.to_move.index();
        let saved = SavedClocks {
            controls: self.controls(),
            took: took.collect(),
            added: Vec::new(),
            running: self.log.get(moves.played)?[seat].checked_sub(self.left[seat])?,
        };
        saved.load(self.controls().into(), moves).filter(|clocks| {
            let times = |timers: &[Timer]| [timers[0].time_left(), timers[1].time_left()];
            let log = clocks.history().map(|timers| times(&timers));
            log.eq(self.log.iter().copied()) && times(&clocks.timers) == self.left
        })
    }
}
