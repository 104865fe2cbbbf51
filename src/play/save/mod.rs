//! Saving a match with serde. The format is described in `docs/saving.md`.

mod clocks;
mod layout;

use alloc::{
    format,
    string::{String, ToString},
};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{
    Match, budget::Tuning, clocks::Step, command::Command, ending::Ending, error::MatchError,
    offers::Made, revisions::Revisions, undo,
};
use crate::game::{Game, Player};
use clocks::{FischerClocks, Moves, SavedClocks};
use layout::{Rated, SavedMatch, Version};

/// Far beyond any match, and far from overflow.
const MAX_REVISION: u64 = 1 << 53;

/// Saves all but a search that is under way, and the host's own searches.
impl<G: Game<Move: Serialize> + Serialize> Serialize for Match<G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let saved = SavedMatch {
            version: Version::TWO,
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
                computers: self.tunings.clone(),
            }),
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
        load(layout::read(deserializer)?).map_err(D::Error::custom)
    }
}

fn load<G: Game>(saved: SavedMatch<G, G::Move>) -> Result<Match<G>, String> {
    let rated = saved.rated.as_ref();
    require(
        match saved.version {
            Version::ONE => rated.is_none() && saved.ending.is_none_or(is_in_version_1),
            _ => rated.is_some() && saved.clocks.is_none(),
        },
        "the fields do not fit the format version",
    )?;
    let mut loaded = Match::new(saved.game, saved.seats).map_err(|error| error.to_string())?;
    let moves = moves(&loaded, &saved.undone)?;
    loaded.undone = saved.undone;

    let fischer = saved.clocks.as_ref();
    let other = rated.and_then(|rated| rated.clocks.as_ref());
    if let Some(controls) = (fischer.map(FischerClocks::controls)).or(other.map(|it| it.controls)) {
        loaded = (loaded.with_time_controls(controls)).map_err(|error| error.to_string())?;
        let clocks = fischer.map_or_else(|| other?.load(&moves), |clocks| clocks.load(&moves));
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
    require(
        !saved.is_result_void || loaded.outcome().is_some(),
        "a round without a result has none to be void",
    )?;
    Ok(Match {
        earlier_scores: saved.earlier_scores,
        is_result_void: saved.is_result_void,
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
    let last = game.to_move();
    let mut movers = undo::movers(game);
    movers.push(last);
    let steps = movers.windows(2).map(|pair| Step {
        mover: pair[0],
        ends_turn: pair[0] != pair[1],
    });
    Ok(Moves {
        steps: steps.collect(),
        played: loaded.movers.len(),
        to_move: loaded.game.to_move(),
    })
}

fn restore_ending<G: Game>(loaded: &mut Match<G>, ending: Option<Ending>) -> Result<(), String> {
    let clocks = loaded.clocks.as_ref();
    let has_run_out = clocks.is_some_and(|clocks| clocks.has_run_out(loaded.game.to_move()));
    require(
        has_run_out == (ending == Some(Ending::Timeout)),
        "the clocks do not fit the ending",
    )?;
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
    loaded.ending = ending;
    ended.map_err(|error| format!("the ending is impossible: {error}"))
}

fn restore_rated<G: Game>(loaded: &mut Match<G>, rated: &Rated) -> Result<(), String> {
    require(
        rated.allows_take_backs || loaded.undone.is_empty(),
        "a match without take-backs has no moves to redo",
    )?;
    loaded.allows_take_backs = rated.allows_take_backs;

    for &made in &rated.offers {
        make_again(loaded, made).map_err(|error| format!("an offer is impossible: {error}"))?;
    }
    require(
        loaded.offers == rated.offers,
        "two draw offers would have ended the round",
    )?;

    require(
        rated.computers.len() == loaded.seats.len(),
        "the computers do not fit the seats",
    )?;
    for (seat, &tuning) in Player::all(loaded.seats.len()).zip(&rated.computers) {
        if tuning != Tuning::default() {
            *loaded.tune(seat).map_err(|error| error.to_string())? = tuning;
        }
    }
    Ok(())
}

fn make_again<G: Game>(loaded: &mut Match<G>, made: Made) -> Result<(), MatchError<G::Error>> {
    let revision = loaded.revisions.current;
    loaded.command(made.seat, revision, Command::Offer(made.offer))?;
    if made.is_declined {
        loaded.command(made.seat.next(2), revision, Command::Decline(made.offer))?;
    }
    Ok(())
}

fn require(condition: bool, otherwise: &str) -> Result<(), String> {
    condition.then_some(()).ok_or_else(|| otherwise.into())
}
