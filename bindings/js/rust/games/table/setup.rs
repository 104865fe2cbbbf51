//! The options of a new match.

use reihe::play::{Budget, Match, Seat, TimeControl};
use reihe::{AnyGame, Game, Player};

use reihe_js::{Failure, Fields, Result};

pub(super) fn new_match(game: AnyGame, options: &Fields) -> Result<Match<AnyGame>> {
    let invalid = Failure::with("invalid_match");
    let given = options.objects("seats");
    let seats = match &given {
        Some(seats) => seats.iter().map(seat).collect::<Result<_>>()?,
        None => vec![Seat::human(); game.players()],
    };
    let players = Player::all(game.players());
    let mut table = Match::new(game, seats).map_err(&invalid)?;
    for (player, seat) in players.zip(given.unwrap_or_default()) {
        if let Some(limits) = seat.object("budget") {
            table = (table.with_budget(player, budget(&limits))).map_err(&invalid)?;
        }
    }
    if let Some(clocks) = options.objects("clocks") {
        let each = if clocks.len() == 1 {
            table.game().players()
        } else {
            1
        };
        let controls = clocks.iter().flat_map(|it| vec![time_control(it); each]);
        table = table.with_time_controls(controls).map_err(&invalid)?;
    }
    if options.flag("takeBacks") == Some(false) {
        table = table.without_take_backs();
    }
    Ok(table.with_seed(options.bigint("seed").unwrap_or(0)))
}

fn seat(options: &Fields) -> Result<Seat> {
    let mut seat = (options.named("level")?).map_or(Seat::human(), Seat::computer);
    if let Some(name) = options.text("name") {
        seat = seat.with_name(name);
    }
    if let Some(symbol) = options.text("symbol") {
        seat = seat.with_symbol(symbol);
    }
    Ok(seat)
}

fn budget(limits: &Fields) -> Budget {
    let mut budget = Budget::default();
    if let Some(plies) = limits.integer("depth") {
        budget = budget.depth(plies);
    }
    if let Some(nodes) = limits.integer("nodes") {
        budget = budget.nodes(nodes);
    }
    if let Some(bytes) = limits.integer("memory") {
        budget = budget.memory(bytes);
    }
    budget
}

fn time_control(clock: &Fields) -> TimeControl {
    let time = |key| clock.duration(key).unwrap_or_default();
    let (main, periods) = (time("mainMs"), clock.integer("periods").unwrap_or(0));
    let control = match clock.text("kind").as_deref() {
        Some("fischer") => TimeControl::fischer(main, time("incrementMs")),
        Some("bronstein") => TimeControl::bronstein(main, time("delayMs")),
        Some("simple_delay") => TimeControl::simple_delay(main, time("delayMs")),
        Some("byo_yomi") => TimeControl::byo_yomi(main, periods, time("periodMs")),
        _ => TimeControl::per_turn(time("turnMs")),
    };
    (clock.duration("turnLimitMs")).map_or(control, |limit| control.with_turn_limit(limit))
}
