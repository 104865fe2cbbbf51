//! What a server sends and receives.

use std::time::Duration;

use reihe::play::{Command, Match, Offer, Seat, TimeControl};
use reihe::{Cell, Level, Player};
use serde_json::{from_value, json, to_value};

use crate::common::played;

#[test]
fn a_snapshot_has_these_fields_and_nothing_of_the_computer() {
    let seats = [
        Seat::human().with_name("\"Weiß\""),
        Seat::computer(Level::Hard),
    ];
    let table = Match::new(played("tic-tac-toe:2x3", &[(1, 2)]), seats).unwrap();
    let seconds = Duration::from_secs;
    let controls = [
        TimeControl::byo_yomi(seconds(60), 2, seconds(10)),
        TimeControl::simple_delay(seconds(30), seconds(2)),
    ];
    let mut table = table.with_seed(77).with_time_controls(controls).unwrap();
    table.advance(Duration::from_micros(500_500));
    let status = table.command(Player::FIRST, 0, Command::Offer(Offer::TakeBack));
    let expected = json!({
        "revision": 0,
        "game": {
            "rules": status.as_ref().unwrap().game.rules().to_string(),
            "cells": [[0, 0, 0], [0, 0, 1]], "moves": [[1, 2]], "stones_left": 1,
            "forbidden": [], "winning_cells": [],
        },
        "seats": [
            {"level": null, "name": "\"Weiß\"", "symbol": "X"},
            {"level": "hard", "name": "Player 2", "symbol": "O"},
        ],
        "to_move": 2,
        "clocks": [
            {"time_left_ms": 80000, "delay_ms": 0, "main_ms": 60000, "period_ms": 10000, "periods": 2},
            {"time_left_ms": 31500, "delay_ms": 1500, "main_ms": 30000, "period_ms": 0, "periods": 0},
        ],
        "offers": [{"seat": 1, "offer": "take_back"}],
        "outcome": null, "is_aborted": false, "scores": {"wins": [0, 0], "draws": 0},
        "can_undo": true, "can_abort": true, "can_claim_draw": false,
    });
    assert_eq!(to_value(status.unwrap()).unwrap(), expected);

    let over = to_value(table.forfeit(Player::SECOND).unwrap()).unwrap();
    assert_eq!(over["outcome"], json!({"winner": 1, "reason": "forfeit"}));
    assert_eq!(over["game"]["stones_left"], 0);
    assert!(postcard::to_allocvec(&table.status()).is_ok());
}

#[test]
fn a_client_can_send_a_seats_commands_and_none_of_the_hosts() {
    for (sent, command) in [
        (
            json!({"play": [7, 8]}),
            Some(Command::Play(Cell::new(7, 8))),
        ),
        (json!("claim_draw"), Some(Command::ClaimDraw)),
        (
            json!({"accept": "draw"}),
            Some(Command::Accept(Offer::Draw)),
        ),
        (json!({"forfeit": 2}), None),
        (json!("undo"), None),
    ] {
        assert_eq!(from_value(sent).ok(), command);
    }
}

#[test]
fn every_command_reads_back_as_it_was_written() {
    let commands = [
        Command::Play(Cell::new(7, 8)),
        Command::Resign,
        Command::ClaimDraw,
        Command::Abort,
        Command::Offer(Offer::Draw),
        Command::Accept(Offer::Draw),
        Command::Decline(Offer::TakeBack),
        Command::PlayNamed("h8".into()),
    ];
    for (number, command) in (0..).zip(&commands) {
        let bytes = postcard::to_allocvec(command).unwrap();
        assert_eq!(bytes[0], number);
        assert_eq!(postcard::from_bytes(&bytes).as_ref(), Ok(command));
        let json = to_value(command).unwrap();
        assert_eq!(from_value(json).ok().as_ref(), Some(command));
        let mut cbor = Vec::new();
        ciborium::into_writer(command, &mut cbor).unwrap();
        assert_eq!(
            ciborium::from_reader(&cbor[..]).ok().as_ref(),
            Some(command)
        );
    }
    assert_eq!(to_value(&commands[7]).unwrap(), json!({"play": "h8"}));
}

#[cfg(feature = "chess")]
#[test]
fn a_chess_client_gets_the_position_and_its_moves() {
    let game = reihe::chess::Chess::from_fen("7k/8/6K1/8/8/8/8/R7 w - - 99 80").unwrap();
    let mut table = Match::new(game, [Seat::human(), Seat::human()]).unwrap();
    let snapshot = to_value(table.play("a1h1".parse().unwrap()).unwrap()).unwrap();
    let expected = json!({
        "fen": "7k/8/6K1/8/8/8/8/7R b - - 100 80",
        "moves": ["a1h1"], "legal_moves": ["h8g8"], "is_check": true,
    });
    assert_eq!(snapshot["game"], expected);
    assert_eq!(snapshot["can_claim_draw"], true);

    let over = to_value(table.claim_draw().unwrap()).unwrap();
    assert_eq!(over["game"]["legal_moves"], json!([]));
}

#[test]
fn a_contests_snapshot_shows_the_decision_due_and_the_fifth_moves_on_offer() {
    let actions = [
        "h8",
        "h9",
        "h10",
        "stay",
        "i9",
        "declare 2",
        "swap",
        "offer g9",
        "offer i10",
    ];
    let mut table = crate::contest("renju", "soosyrv-8", &actions);
    let snapshot = to_value(table.status()).unwrap();
    assert_eq!(snapshot["to_move"], 1);
    for (field, value) in [
        ("opening", json!("soosyrv-8")),
        ("black", json!(2)),
        ("decision", json!("select")),
        ("prompt", json!("select one of the offers")),
        ("declared", json!(2)),
        ("offers", json!([[6, 6], [5, 8]])),
        ("open_cells", json!([[5, 8], [6, 6]])),
    ] {
        assert_eq!(snapshot["game"][field], value, "{field}");
    }

    let over = &to_value(table.resign(Player::FIRST).unwrap()).unwrap()["game"];
    assert_eq!(
        ["decision", "prompt", "open_cells"].map(|field| &over[field]),
        [&json!(null), &json!(null), &json!([])]
    );
}
