//! Moves by name, typed lists, and the game that is chosen at run time.

mod common;

use common::Dice;
use reihe::{AnyGame, Game, Notation, NotationError, Outcome, Player, Reason};

const NAMES: &[&str] = &[
    "tic-tac-toe",
    "connect-four",
    "connect-four:5x12",
    "connect-four:free",
    "connect6:8x8",
    "tic-tac-toe:4x30:p=3",
    "renju:9x9:soosyrv-8",
    "renju:9x9:taraguchi-10",
    "standard:7x7:swap2",
    #[cfg(feature = "chess")]
    "chess",
];

fn game(name: &str) -> AnyGame {
    name.parse().unwrap()
}

fn after(name: &str, moves: &str) -> AnyGame {
    let mut game = game(name);
    game.play_moves(moves).unwrap();
    game
}

#[test]
fn every_legal_move_reads_back_from_its_name() {
    for (seed, name) in (0..).zip(NAMES) {
        let (mut played, mut dice, mut line) = (game(name), Dice::new(seed), Vec::new());
        assert_eq!(played.name(), *name);
        while let Some(chosen) = dice.choose(&played) {
            for mv in played.legal_moves() {
                assert_eq!(played.parse_move(&played.move_name(mv)), Ok(mv), "{name}");
            }
            played.play(chosen).unwrap();
            line.push(chosen);
        }
        for separator in [" ", ", ", ";\r\n"] {
            let list = game(name).line_names(&line).join(separator);
            assert_eq!(after(name, &list), played, "{list}");
        }
    }
}

#[test]
fn a_list_is_read_as_people_type_it() {
    let lists: &[(&str, &str, &[&str])] = &[
        (
            "renju",
            "h8 a1 i8",
            &[
                "h8a1i8",
                "H8, A1,I8,",
                "1. h8 a1 2.i8",
                "\u{feff}h8，a1、i8 1-0",
            ],
        ),
        (
            "connect-four",
            "d1 d2 e1 c1",
            &["4453", "4 4 5 3", "ddec", "d, 4, e1, C", "1) 4 4 2) 5 3"],
        ),
        ("connect-four:5x12", "l1 a1", &["12 1", "la"]),
        (
            "renju:yamaguchi",
            "h8 h9 h10 declare 2 stay g9 offer i9 offer g7 select g7",
            &[
                "h8h9h10 2 stay g9 i9 g7 g7",
                "h8 h9 h10 Declare  2, stay, g9, offer i9g7g7",
            ],
        ),
        #[cfg(feature = "chess")]
        (
            "chess",
            "e4 a6 e5 d5 exd6",
            &[
                "1. e4 a6 2.e5 2...d5 3. exd6 e.p. *",
                "e2e4 a7a6 e4e5 d7d5 e5d6",
            ],
        ),
    ];
    for (name, plain, typed) in lists {
        for list in *typed {
            assert_eq!(after(name, list), after(name, plain), "{list}");
        }
    }
}

#[test]
fn a_faulty_list_names_its_move_and_changes_nothing() {
    let faults = [
        ("renju", "h8 i9 h8", "move 3 (h8): cell h8 is occupied"),
        (
            "renju",
            "h8z9",
            "move 2 (z9): z9 is off the board, which runs from a1 to o15",
        ),
        ("connect-four", "4444444", "move 7 (4): column d is full"),
        (
            "renju:rif",
            "h8 j8",
            "move 2 (j8): cell j8 is outside the central 3×3",
        ),
        (
            "tic-tac-toe",
            "a1 b1 a2 b2 a3 b3",
            "move 6 (b3): the game is over",
        ),
    ];
    for (name, list, message) in faults {
        let mut refused = game(name);
        assert_eq!(refused.play_moves(list).unwrap_err().to_string(), message);
        assert_eq!(refused, game(name));
    }
    assert!(matches!(
        game("renju").parse_move("?"),
        Err(NotationError::Syntax(_))
    ));
    assert!(matches!(
        game("connect-four").parse_move("8"),
        Err(NotationError::OffBoard(_))
    ));
    let long = game("renju").play_moves(&"x".repeat(100_000)).unwrap_err();
    assert!(long.to_string().len() < 200);
}

#[test]
fn alternatives_are_moves_of_one_position() {
    let game = after("connect-four", "44");
    let moves = game.parse_alternatives("4 e").unwrap();
    assert_eq!(
        Vec::from_iter(moves.iter().map(|&mv| game.move_name(mv))),
        ["d3", "e1"]
    );
    assert_eq!(game.parse_alternatives("a d1").unwrap_err().number, 2);
}

#[test]
fn an_outcome_names_the_colour_that_the_winner_holds() {
    let resigned = Outcome::Win(Player::FIRST, Reason::Resignation);
    let words = |name, moves| after(name, moves).describe_outcome(resigned);
    assert_eq!(words("renju", ""), "Black wins by resignation");
    assert_eq!(
        words("standard:swap1", "h8 swap"),
        "White wins by resignation"
    );
    assert_eq!(words("freestyle:p=3", ""), "Player 1 wins by resignation");
}

#[test]
fn a_game_is_chosen_by_name() {
    assert_eq!(game(" Gomoku:20x20 ").name(), "freestyle:20x20");
    let refusal = |name: &str| name.parse::<AnyGame>().unwrap_err().to_string();
    assert!(refusal("go").ends_with("connect6, or chess"));
    assert_eq!(
        refusal("connect-four:swap2"),
        "the opening swap2 cannot be played with gravity"
    );
    let foreign = game("renju:rif").parse_move("h8").unwrap();
    assert_eq!(
        game("renju").play(foreign),
        Err(reihe::AnyMoveError::OtherGame)
    );
}

#[cfg(feature = "ai")]
#[test]
fn any_game_gets_the_computer_of_the_game_inside() {
    use reihe::Level;
    use reihe::ai::{Limits, Playable};

    let mut computer = game("renju").computer(Level::Four, 7);
    for (name, moves) in [
        ("renju", "h8 i9"),
        ("connect-four", "44"),
        ("tic-tac-toe", "a1"),
    ] {
        let any = after(name, moves);
        let board = any.board().unwrap();
        let own = board
            .computer(Level::Four, 7)
            .search(board, &Limits::none());
        let report = computer.search(&any, &Limits::none()).unwrap();
        assert_eq!(report.best.cell(), Some(own.unwrap().best));
    }
}

#[cfg(feature = "serde")]
mod served {
    use reihe::play::{Command, Match, Seat};
    use reihe::{AnyMove, Cell, Gomoku, Rules};
    use serde::{Serialize, de::DeserializeOwned};
    use serde_json::{Value, json};

    use super::*;

    fn table<G: Game>(game: G) -> Match<G> {
        let seats = vec![Seat::human(); game.players()];
        Match::new(game, seats).unwrap()
    }

    fn post<G: Game<Move: DeserializeOwned>>(
        table: &mut Match<G>,
        body: Value,
    ) -> Result<(), String> {
        let (seat, revision) = (table.game().to_move(), table.status().revision);
        let command: Command<_> = serde_json::from_value(body).map_err(|it| it.to_string())?;
        let answer = table.command(seat, revision, command);
        answer.map(drop).map_err(|it| it.to_string())
    }

    #[test]
    fn a_command_takes_a_move_by_its_name() {
        let mut four = table(Gomoku::with_rules(Rules::connect_four()));
        for mv in [json!("d"), json!(4), json!([5, 4]), json!("c1")] {
            post(&mut four, json!({ "play": mv })).unwrap();
        }
        assert_eq!(Some(four.game()), after("connect-four", "4453").board());
        assert!(
            post(&mut four, json!({"play": 8}))
                .unwrap_err()
                .starts_with("no such column")
        );
        assert_eq!(
            post(&mut four, json!({"play": {}})).unwrap_err(),
            "expected a move, or the name of one"
        );

        let mut contest = table(game("standard:swap2"));
        for mv in [
            json!({"place": [7, 7]}),
            json!("h9"),
            json!("j10"),
            json!("swap"),
        ] {
            post(&mut contest, json!({ "play": mv })).unwrap();
        }
        assert_eq!(json!(contest.status())["game"]["black"], 2);
    }

    #[test]
    fn a_named_command_reads_back() {
        for command in [
            Command::PlayNamed("d".into()),
            Command::Play(Cell::new(1, 2)),
        ] {
            let bytes = postcard::to_allocvec(&command).unwrap();
            assert_eq!(postcard::from_bytes(&bytes).as_ref(), Ok(&command));
            assert_eq!(
                serde_json::from_value::<Command<Cell>>(json!(command)).unwrap(),
                command
            );
        }
    }

    /// A match of the game with one move to redo, opened as a match of any game.
    fn opens_as_any<G>(game: G, moves: &str)
    where
        G: Notation<Move: Serialize + Into<AnyMove>>
            + Serialize
            + Into<AnyGame>
            + reihe::play::View,
    {
        let mut game = game;
        game.play_moves(moves).unwrap();
        let mut own = table(game.clone());
        own.undo().unwrap();
        let mut any: Match<AnyGame> = serde_json::from_value(json!(own)).unwrap();
        assert_eq!(
            (json!(any), json!(any.status())),
            (json!(own), json!(own.status()))
        );
        let bytes = postcard::to_allocvec(&any).unwrap();
        assert_eq!(
            json!(postcard::from_bytes::<Match<AnyGame>>(&bytes).unwrap()),
            json!(own)
        );
        assert_eq!(any.redo().unwrap().game, &game.into());
    }

    #[test]
    fn a_match_of_any_game_opens_the_saves_of_each_kind() {
        use reihe::tournament::{Contest, Opening};

        opens_as_any(Gomoku::with_rules(Rules::renju()), "h8 i9");
        opens_as_any(
            Contest::new(Rules::renju(), Opening::Rif).unwrap(),
            "h8 h9 h10 swap",
        );
        #[cfg(feature = "chess")]
        opens_as_any(reihe::chess::Chess::new(), "e4 e5");

        let twice =
            json!({"version": 1, "rules": "renju", "setup": null, "moves": [[7, 7], [7, 7]]});
        let refusal = serde_json::from_value::<AnyGame>(twice).unwrap_err();
        assert_eq!(refusal.to_string(), "move 2: cell (7, 7) is occupied");
    }
}
