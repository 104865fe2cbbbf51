//! The module that `reihe/chess` loads: rules, matches, PGN and the engine.

use reihe::chess::{Chess, pgn};
use reihe::{Game, play::Match};
use reihe_js::jobs::{self, Job};
use reihe_js::record::{InfoView, NodeView, Sink, load_pgn, no_such_node};
use reihe_js::{Failure, Fields, GameHandle, Result, Translate, export_game, load, to_json};
use wasm_bindgen::prelude::*;

export_game!(Chess);

#[wasm_bindgen(js_name = newChess)]
pub fn new_chess(fen: Option<String>) -> Result<GameHandle> {
    let game = fen.map_or_else(|| Ok(Chess::new()), |fen| Chess::from_fen(&fen));
    (game.map(GameHandle::new)).map_err(Failure::with("invalid_position"))
}

/// A line of moves from the game's position, in SAN.
#[wasm_bindgen]
pub fn san(game: &mut GameHandle, moves: Vec<String>) -> Result<String> {
    let mut game = Chess::from_position(game.get::<Chess>()?.position().clone());
    for name in moves {
        let mv = game.parse_move(&name)?;
        game.play(mv).map_err(|error| game.refusal(error))?;
    }
    Ok(to_json(&Vec::from_iter(game.move_list().map(|mv| mv.san))))
}

#[wasm_bindgen]
pub fn start(order: &Fields) -> Result<Job> {
    match order.text("task").as_deref() {
        Some("review" | "reviewRecord") => jobs::review::<Chess>(order),
        _ => jobs::search::<Chess>(order),
    }
}

/// Hands the games of a text to the sink.
#[wasm_bindgen]
pub fn read(text: &str, limit: Option<usize>, sink: &Sink) {
    for record in pgn::read(text).take(limit.unwrap_or(usize::MAX)) {
        match record {
            Ok(record) => sink.record(&record.to_string()),
            Err(error) => sink.error(&error.to_string()),
        }
    }
}

/// The PGN of a saved game or match.
#[wasm_bindgen(js_name = recordOf)]
pub fn record_of(save: &str, is_match: bool) -> Result<String> {
    let record = match is_match {
        true => pgn::Record::from(&load::<Match<Chess>>(save)?),
        false => pgn::Record::from(&load::<Chess>(save)?),
    };
    Ok(record.to_string())
}

/// A node's number is its ply.
#[wasm_bindgen]
pub struct RecordHandle(pgn::Record);

#[wasm_bindgen]
impl RecordHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(save: &str) -> Result<Self> {
        load_pgn(save).map(Self)
    }

    pub fn info(&self) -> String {
        // PGN fills what is unknown with `?`, `????.??.??`, `-` or `*`.
        let tag = |name| (self.0.tag(name)).filter(|it| it.contains(char::is_alphanumeric));
        to_json(&InfoView {
            rules: "chess".into(),
            opening: tag("Opening").map(Into::into),
            players: vec![tag("White"), tag("Black")],
            result: tag("Result"),
            event: tag("Event"),
            round: tag("Round"),
            date: tag("Date"),
            place: tag("Site"),
            problem: None,
        })
    }

    pub fn node(&self, id: usize) -> Result<String> {
        let view = self.views().nth(id).ok_or_else(|| no_such_node(id))?;
        Ok(to_json(&view))
    }

    pub fn line(&self, id: usize) -> Result<String> {
        self.node(id)?;
        Ok(to_json(&Vec::from_iter(self.views())))
    }

    /// The save of the game at a node. Past an automatic draw it begins anew from the position.
    pub fn game(&self, id: usize) -> Result<String> {
        let moves = self.0.moves().get(..id).ok_or_else(|| no_such_node(id))?;
        let mut game = Chess::from_position(self.0.start().clone());
        if moves.iter().any(|&mv| game.play(mv).is_err()) {
            let mut replay = self.0.replay();
            replay.seek(id);
            game = Chess::from_position(replay.position().clone());
        }
        Ok(to_json(&game))
    }
}

impl RecordHandle {
    fn views(&self) -> impl Iterator<Item = NodeView<'_>> {
        let record = &self.0;
        let moves = [None].into_iter().chain(record.move_list().map(Some));
        moves.enumerate().map(|(id, mv)| NodeView {
            id,
            parent: id.checked_sub(1),
            children: Vec::from_iter((id < record.moves().len()).then_some(id + 1)),
            player: mv.as_ref().map(|mv| mv.player),
            r#move: mv.map(|mv| mv.san),
            annotation: record.nags(id).iter().find_map(|&nag| sign(nag)),
            comment: record.comment(id),
            clock_ms: record.clock(id).map(Into::into),
            ..NodeView::default()
        })
    }
}

fn sign(nag: u8) -> Option<String> {
    let signs = ["!", "?", "!!", "??", "!?", "?!"];
    Some(signs.get(usize::from(nag).checked_sub(1)?)?.to_string())
}
