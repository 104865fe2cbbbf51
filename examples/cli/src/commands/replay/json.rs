//! A game for programs to read.

use reihe::Player;
use reihe::record::Info;
use serde_json::{Map, Value, json};

use super::show::{self, Played};
use crate::input::Found;

pub fn of(game: &Found, file: Option<&str>, played: &Played) -> Value {
    let tree = &game.tree;
    let names = Player::all(tree.rules().players()).map(|it| tree.info(Info::Name(it)));
    let mut fields = json!({
        "game": game.number,
        "rules": played.end.name(),
        "players": Vec::from_iter(names),
        "moves": played.moves,
        "passes": played.passes,
        "played": played.accepted,
        "stopped": played.error,
        "winner": played.winner(),
        "stated_result": tree.info(Info::Result),
    });
    let info: Map<_, _> = show::information(tree)
        .map(|(name, text)| (name.to_lowercase().replace(' ', "_"), text.into()))
        .collect();
    let optional = [
        ("file", json!(file)),
        ("info", json!((!info.is_empty()).then_some(info))),
        ("opening", json!(tree.opening().map(|it| it.to_string()))),
        ("actions", json!(show::actions(tree))),
    ];
    for (name, value) in optional.into_iter().filter(|(_, value)| !value.is_null()) {
        fields[name] = value;
    }
    fields
}
