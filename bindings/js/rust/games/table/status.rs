//! The status of a match.

use reihe::play::{Clock, Departure, Match, Offer, Scores, Seat};
use reihe::{AnyGame, Game, Level, Player};
use reihe_js::{Millis, OutcomeView};
use serde::Serialize;

use super::super::position;

#[derive(Serialize)]
struct StatusView<'a> {
    revision: u64,
    position: position::View<'a>,
    headline: String,
    seats: &'a [Seat],
    to_move: Option<Player>,
    computer_to_move: Option<Level>,
    last_human_mover: Option<Player>,
    resigning_seat: Option<Player>,
    outcome: Option<OutcomeView>,
    is_aborted: bool,
    scores: Scores,
    clocks: Option<Vec<ClockView>>,
    thinking_time_ms: Option<Millis>,
    departures: &'a [Departure],
    offers: Vec<OfferView>,
    can_undo: bool,
    can_step_back: bool,
    can_redo: bool,
    can_abort: bool,
    can_claim_draw: bool,
}

#[derive(Serialize)]
struct ClockView {
    time_left_ms: Millis,
    delay_ms: Millis,
    main_ms: Millis,
    period_ms: Millis,
    periods: u32,
}

#[derive(Serialize)]
struct OfferView {
    seat: Player,
    offer: Offer,
}

pub(super) fn view(table: &Match<AnyGame>) -> impl Serialize {
    let status = table.status();
    let is_running = status.to_move.is_some();
    let offers = status.offers.iter();
    StatusView {
        revision: status.revision,
        position: position::view(status.game, is_running),
        headline: table.headline(),
        seats: status.seats,
        to_move: status.to_move,
        computer_to_move: status.computer_to_move,
        last_human_mover: table.last_human_mover(),
        resigning_seat: table.resigning_seat(),
        outcome: status.outcome.map(OutcomeView::from),
        is_aborted: status.is_aborted,
        clocks: (Player::all(status.seats.len())
            .map(|seat| status.clock(seat).map(ClockView::from)))
        .collect(),
        thinking_time_ms: table.thinking_time().map(Millis::from),
        departures: status.departures,
        offers: Vec::from_iter(offers.map(|&(seat, offer)| OfferView { seat, offer })),
        scores: status.scores,
        can_undo: status.can_undo,
        can_step_back: table.can_step_back(),
        can_redo: status.can_redo,
        can_abort: status.can_abort,
        can_claim_draw: is_running && status.game.claimable_draw().is_some(),
    }
}

impl From<Clock> for ClockView {
    fn from(clock: Clock) -> Self {
        Self {
            time_left_ms: clock.time_left.into(),
            delay_ms: clock.delay.into(),
            main_ms: clock.main.into(),
            period_ms: clock.period.into(),
            periods: clock.periods,
        }
    }
}
