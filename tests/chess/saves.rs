//! Saved games.

use reihe::{Game, Reason, chess::Chess};

use crate::{START, played};

/// A file of format version 1, which every release must load.
const VERSION_1: &str = include_str!("saved-v1.json");

#[test]
fn version_1_loads_and_is_what_is_written() {
    let game = played("r3k3/6P1/8/8/8/8/8/4K3 b q - 3 30", "O-O-O g8=N");
    assert_eq!(serde_json::from_str::<Chess>(VERSION_1).unwrap(), game);
    assert_eq!(serde_json::to_string(&game).unwrap(), VERSION_1.trim());

    let compact = b"\x01\x21r3k3/6P1/8/8/8/8/8/4K3 b q - 3 30\x02\x04e8c8\x05g7g8n";
    assert_eq!(postcard::from_bytes::<Chess>(compact).unwrap(), game);
    assert_eq!(postcard::to_allocvec(&game).unwrap(), compact);
}

#[test]
fn a_loaded_game_remembers_repetitions_and_can_be_undone() {
    let game = played(START, &"Nf3 Nf6 Ng1 Ng8 ".repeat(2));
    let mut loaded: Chess = serde_json::from_value(serde_json::to_value(&game).unwrap()).unwrap();
    assert_eq!(loaded.claimable_draw(), Some(Reason::ThreefoldRepetition));
    loaded.reset();
    assert_eq!(loaded, Chess::new());
}

#[test]
fn altered_data_is_refused_with_the_cause() {
    for (from, to, cause) in [
        (":1,", ":2,", "unknown format version 2"),
        ("4K3", "8", "White has 0 kings"),
        (
            "g7g8n",
            "g7g8",
            "saved move 2 (g7g8): g7g8 needs a piece to promote to",
        ),
        ("e8c8", "O-O-O", "\"O-O-O\" is no UCI move"),
        (" 3 30", " 149 30", "saved move 2 (g7g8n): the game is over"),
    ] {
        let error = serde_json::from_str::<Chess>(&VERSION_1.replace(from, to)).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
