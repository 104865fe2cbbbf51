//! Saving a match with serde.

mod clocks;
mod layout;

use alloc::{
    format,
    string::{String, ToString},
};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::revisions::{MAX_REVISION, Revisions};
use super::{Match, budget::ComputerOptions, ending::Ending, undo};
use crate::game::{Game, Player, Reason};
use crate::save::{Version, Versioned};
use clocks::{FischerClocks, Moves, SavedClocks};
use layout::{Rated, SavedMatch, Seating};

/// Saves all but a search that is under way, and the host's own searches.
///
/// | Field | Holds |
/// |---|---|
/// | `version` | 2, or 3 if it needs `seating`. Version 1 is still read. |
/// | `game`, `undone` | The game's own save, and the moves taken back, the next to redo last |
/// | `seats` | Each one's `level` (`null` for a human), `name` and `symbol` |
/// | `ending` | `null`, or how the round ended off the board, such as `{"resignation": 1}` or `"timeout"` |
/// | `earlier_scores`, `is_result_void` | The `wins` and `draws` before this round, and whether it does not count |
/// | `clocks` | `null`; in version 1, what one Fischer control showed after each move |
/// | `revisions` | The `current` one, and the first of this `round` and after the last `undo` |
/// | `seed` | That of the computers. One that you set may have more bits than JavaScript's numbers. |
/// | `rated` | From version 2: the `clocks` with what each move `took`, the `offers`, `allows_take_backs`, and the `computers`' budgets |
/// | `seating` | In version 3: the seats' `rotation`, the `departures`, and `more_controls` after the second |
impl<G: Game<Move: Serialize> + Serialize> Serialize for Match<G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let controls = self.clocks.iter().flat_map(|clocks| &clocks.controls);
        let seating = Seating {
            rotation: self.rotation,
            departures: (self.departures.iter().map(|it| (it.seat, it.reason))).collect(),
            more_controls: controls.skip(2).copied().collect(),
        };
        let seating = Some(seating).filter(|it| *it != Seating::default());
        let saved = SavedMatch {
            version: Version(if seating.is_some() { 3 } else { 2 }),
            game: &self.game,
            seats: self.seats.clone(),
            undone: self.undone.clone(),
            ending: self.ending,
            earlier_scores: self.earlier_scores.clone(),
            is_result_void: self.is_result_void,
            clocks: None,
            revisions: self.revisions,
            seed: self.seed,
            rated: Some(Rated {
                clocks: self.clocks.as_ref().map(SavedClocks::new),
                offers: self.offers.clone(),
                allows_take_backs: self.allows_take_backs,
                computers: self.computers.clone(),
            }),
            seating,
        };
        saved.serialize(serializer)
    }
}

fn is_in_version_1(ending: Ending) -> bool {
    use Ending::{Agreement, Claim, Resignation, Timeout};
    matches!(ending, Resignation(_) | Agreement | Claim | Timeout)
}

/// Checks every part, so that no data can make a state that play could not.
impl<'de, G: Game<Move: Deserialize<'de>> + Deserialize<'de>> Deserialize<'de> for Match<G> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        load(SavedMatch::read(deserializer)?).map_err(D::Error::custom)
    }
}

fn load<G: Game>(saved: SavedMatch<G, G::Move>) -> Result<Match<G>, String> {
    let rated = saved.rated.as_ref();
    require(
        match (saved.version.0, rated, &saved.seating) {
            (1, None, None) => saved.ending.is_none_or(is_in_version_1),
            (2, Some(_), None) | (3, Some(_), Some(_)) => saved.clocks.is_none(),
            _ => false,
        },
        "the fields do not fit the format version",
    )?;
    let mut loaded = Match::new(saved.game, saved.seats).map_err(|error| error.to_string())?;
    let moves = moves(&loaded, &saved.undone)?;
    loaded.undone = saved.undone;
    let seating = saved.seating.unwrap_or_default();
    restore_seating(&mut loaded, &seating)?;

    let fischer = saved.clocks.as_ref();
    let other = rated.and_then(|rated| rated.clocks.as_ref());
    if let Some(controls) = (fischer.map(FischerClocks::controls)).or(other.map(|it| it.controls)) {
        let controls = [&controls, &seating.more_controls[..]].concat();
        loaded =
            (loaded.with_time_controls(controls.clone())).map_err(|error| error.to_string())?;
        let clocks = fischer.map_or_else(
            || other?.load(controls, &moves),
            |clocks| clocks.load(&moves),
        );
        // No time passes after the last move of a game.
        let clocks = clocks.filter(|clocks| loaded.is_running() || clocks.running.is_zero());
        loaded.clocks = Some(clocks.ok_or("the clocks do not fit the moves")?);
    }
    restore_ending(&mut loaded, saved.ending)?;
    if let Some(rated) = rated {
        restore_rated(&mut loaded, rated)?;
    }

    let Revisions {
        current,
        round,
        undo,
    } = saved.revisions;
    require(
        round.max(undo) <= current && current <= MAX_REVISION,
        "the revisions are impossible",
    )?;
    require(
        saved.earlier_scores.wins.len() == loaded.seats.len(),
        "the scores do not fit the seats",
    )?;
    // In a save of 0.1.0, a round in which Black had only fouls was drawn. Now it goes on.
    let is_result_void =
        saved.is_result_void && (loaded.outcome().is_some() || loaded.game.passed_over().is_none());
    require(
        !is_result_void || loaded.outcome().is_some(),
        "a round without a result has none to be void",
    )?;
    Ok(Match {
        earlier_scores: saved.earlier_scores,
        is_result_void,
        revisions: saved.revisions,
        seed: saved.seed,
        ..loaded
    })
}

/// Checks the moves to redo by playing them.
fn moves<G: Game>(loaded: &Match<G>, undone: &[G::Move]) -> Result<Moves, String> {
    let mut game = loaded.game.clone();
    for &mv in undone.iter().rev() {
        game.play(mv)
            .map_err(|error| format!("a move to redo is refused: {error}"))?;
    }
    Ok(Moves {
        steps: undo::rewind(&mut game).0,
        played: loaded.movers.len(),
        to_move: loaded.game.to_move(),
    })
}

fn restore_seating<G: Game>(loaded: &mut Match<G>, seating: &Seating) -> Result<(), String> {
    loaded.rotation = seating.rotation;
    require(
        loaded.rotation < loaded.seats.len(),
        "the rotation does not fit the seats",
    )?;
    for &(seat, reason) in &seating.departures {
        let is_valid_reason = matches!(
            reason,
            Reason::Resignation | Reason::Forfeit | Reason::Timeout
        );
        let departure = loaded
            .departures
            .iter_mut()
            .find(|it| it.seat == seat && is_valid_reason);
        departure
            .ok_or("the departures do not fit the game")?
            .reason = reason;
    }
    Ok(())
}

fn restore_ending<G: Game>(loaded: &mut Match<G>, ending: Option<Ending>) -> Result<(), String> {
    let clocks = loaded.clocks.as_ref();
    let has_run_out = clocks.is_some_and(|clocks| clocks.has_run_out(loaded.game.to_move()));
    require(
        has_run_out == (ending == Some(Ending::Timeout)),
        "the clocks do not fit the ending",
    )?;
    let remaining = loaded.remaining().count();
    let ended = match ending {
        None => Ok(()),
        Some(Ending::Resignation(seat)) => loaded.resign(seat).map(drop),
        Some(Ending::Agreement) => loaded.agree_draw().map(drop),
        Some(Ending::Claim) => loaded.claim_draw().map(drop),
        Some(Ending::Timeout) => loaded.check_running(),
        Some(Ending::Forfeit(loser)) => loaded.forfeit(loser).map(drop),
        Some(Ending::Adjudication(winner)) => loaded.adjudicate(winner).map(drop),
        Some(Ending::Abort) => loaded.abort().map(drop),
    };
    ended.map_err(|error| format!("the ending is impossible: {error}"))?;
    let has_loser = matches!(
        ending,
        Some(Ending::Resignation(_) | Ending::Forfeit(_) | Ending::Timeout)
    );
    loaded.ending = ending;
    require(
        !has_loser || remaining == 2,
        "the ending is impossible: the round would have gone on",
    )
}

fn restore_rated<G: Game>(loaded: &mut Match<G>, rated: &Rated) -> Result<(), String> {
    require(
        rated.allows_take_backs || loaded.undone.is_empty(),
        "a match without take-backs has no moves to redo",
    )?;
    loaded.allows_take_backs = rated.allows_take_backs;

    for &pending in &rated.offers {
        (loaded.check_running())
            .and_then(|()| loaded.check_remaining(pending.seat))
            .and_then(|()| loaded.check_offer(pending.seat, pending.offer))
            .map_err(|error| format!("an offer is impossible: {error}"))?;
        loaded.offers.push(pending);
    }
    require(
        !loaded.all_offer_draw(),
        "the draw offers would have ended the round",
    )?;

    require(
        rated.computers.len() == loaded.seats.len(),
        "the computers do not fit the seats",
    )?;
    for (seat, &options) in Player::all(loaded.seats.len()).zip(&rated.computers) {
        if options != ComputerOptions::default() {
            *loaded
                .computer_options(seat)
                .map_err(|error| error.to_string())? = options;
        }
    }
    Ok(())
}

fn require(condition: bool, otherwise: &str) -> Result<(), String> {
    condition.then_some(()).ok_or_else(|| otherwise.into())
}
