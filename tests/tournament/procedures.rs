//! Each procedure, step by step as its rules tell it.

use reihe::tournament::{Contest, Opening};
use reihe::{Game, Notation, Outcome, Player, Reason};

use crate::common::rules;
use crate::{actions, contest, play, refusal};

/// Before each action, the seat to move and its number of choices; at the end, who holds Black.
fn course(opening: &str, script: &str) -> String {
    let mut contest = contest("renju", opening, "");
    let mut course = String::new();
    for action in actions(&contest, script) {
        course += &format!("{}:{} ", contest.to_move(), contest.legal_move_count());
        contest.play(action).unwrap();
    }
    assert_eq!(contest.decision().unwrap().to_string(), "move or pass");
    assert_eq!(
        contest.colour_of(contest.to_move()),
        contest.board().to_move()
    );
    format!("{course}black {}", contest.black())
}

#[test]
fn gomoku_openings_ask_the_right_seat() {
    for (opening, script, expected) in [
        ("pro", "h8 h9 k8", "1:1 2:224 1:200 black 1"),
        ("long-pro", "h8 a1 l8", "1:1 2:224 1:175 black 1"),
        ("swap1", "b2 swap h8", "1:225 2:2 1:224 black 2"),
        (
            "swap",
            "a1 h9 j10 stay h8",
            "1:225 1:224 1:223 2:2 2:222 black 1",
        ),
        (
            "swap2",
            "h8 h9 j10 swap g7",
            "1:225 1:224 1:223 2:3 1:222 black 2",
        ),
        (
            "swap2",
            "h8 h9 j10 more g7 k7 stay i9",
            "1:225 1:224 1:223 2:3 2:222 2:221 1:2 2:220 black 1",
        ),
        (
            "swap2",
            "h8 h9 j10 more g7 k7 swap i9",
            "1:225 1:224 1:223 2:3 2:222 2:221 1:2 1:220 black 2",
        ),
    ] {
        assert_eq!(course(opening, script), expected, "{opening}: {script}");
    }
}

#[test]
fn renju_openings_ask_the_right_seat() {
    for (opening, script, expected) in [
        (
            "rif",
            "h8 h9 h10 swap h7 offer g9 offer h6 select h6 a1",
            "1:1 1:8 1:23 2:2 1:222 2:221 2:219 1:2 1:220 black 2",
        ),
        (
            "yamaguchi",
            "h8 i9 j9 declare 1 stay g7 offer i8 select i8 a1",
            "1:1 1:8 1:23 1:110 2:2 2:222 1:221 2:1 2:220 black 1",
        ),
        (
            "soosyrv-8",
            "h8 h9 h10 stay i9 declare 2 swap offer g9 offer i10 select g9 i8",
            "1:1 1:8 1:23 2:2 2:222 2:8 1:2 2:221 2:220 1:2 1:220 black 2",
        ),
        (
            "taraguchi-10",
            "h8 swap h9 swap h10 stay i9 swap d4 swap a1",
            "1:1 2:2 1:8 2:2 1:23 2:2 2:46 1:3 2:77 1:2 2:220 black 1",
        ),
        (
            "taraguchi-10",
            "h8 stay h9 stay h10 stay i9 declare 10 offer a1 offer a2 offer a3 offer a4 offer a5 \
             offer a6 offer a7 offer a8 offer a9 offer a10 select a3 o15",
            "1:1 2:2 2:8 1:2 1:23 2:2 2:46 1:3 1:221 1:220 1:219 1:218 1:217 1:216 1:215 1:214 \
             1:213 1:212 2:10 2:220 black 1",
        ),
    ] {
        assert_eq!(course(opening, script), expected, "{opening}: {script}");
    }
}

#[test]
fn refusals_name_the_rule() {
    let offered = "h8 h9 h10 stay h7 offer g9";
    let both = "h8 h9 h10 stay h7 offer g9 offer g8";
    let fork = "h8 stay h9 stay h10 stay i9";
    for (opening, script, text, expected) in [
        ("pro", "", "h9", "cell h9 is not the centre"),
        ("pro", "h8 h9", "j10", "j10 is not outside the central 5×5"),
        ("rif", "h8 h9", "k8", "cell k8 is outside the central 5×5"),
        ("rif", "h8 h9", "h9", "cell h9 is occupied"),
        (
            "rif",
            "h8",
            "swap",
            "no swap is due; the player is to place",
        ),
        ("rif", "h8 h9 h10", "a1", "no stone is due"),
        ("rif", "h8 h9 h10", "more", "only after Swap2's first three"),
        ("rif", "h8 h9 h10 swap", "swap", "no swap is due"),
        ("rif", "h8 h9 h10 stay", "pass", "during the opening"),
        (
            "rif",
            "h8 h9 h10 stay",
            "declare 2",
            "no declaration is due",
        ),
        ("rif", offered, "offer i9", "image of the earlier offer g9"),
        ("rif", offered, "offer g9", "cell g9 is on offer already"),
        ("rif", offered, "offer h7", "cell h7 is occupied"),
        ("rif", offered, "select g9", "is to offer fifth move 2 of 2"),
        ("rif", both, "offer a1", "no offer is due"),
        ("rif", both, "select i9", "cell i9 is not on offer"),
        ("yamaguchi", "h8 h9 h10", "declare 0", "1 to 110"),
        ("soosyrv-8", "h8 h9 h10 stay i9", "declare 9", "1 to 8"),
        ("taraguchi-10", fork, "declare 9", "cannot be declared"),
    ] {
        let refusal = refusal(&contest("renju", opening, script), text);
        assert!(refusal.contains(expected), "{script} {text}: {refusal}");
    }
}

#[test]
fn offers_are_symmetric_only_under_the_boards_own_symmetries() {
    let is_open = |script: &str, name: &str| {
        let contest = contest("renju", "rif", script);
        let cell = rules("renju").parse_cell(name).unwrap();
        contest.open_cells().any(|open| open == cell)
    };
    // The white stones mirror each other.
    assert!(!is_open("h8 g9 h9 stay i9 offer g7", "i7"));
    assert!(!is_open("h8 i9 j10 stay g7 offer h9", "i8"));
    // This shape's axis runs between two columns.
    assert!(is_open("h8 h9 i8 stay i9 offer g8", "j8"));
}

#[test]
fn offers_stand_until_one_is_selected() {
    let mut contest = contest("renju", "yamaguchi", "h8 h9 h10 declare 2 stay i9");
    play(&mut contest, "offer g9 offer i10");
    assert_eq!(contest.offers(), [(6, 6).into(), (5, 8).into()]);
    assert_eq!(contest.declared(), Some(2));
    assert_eq!(contest.board().history().len(), 4);

    contest.play(contest.action_at((5, 8).into())).unwrap();
    assert_eq!((contest.offers(), contest.declared()), (&[][..], None));
    assert_eq!(contest.board().stone((5, 8).into()), Some(Player::FIRST));
    assert_eq!(contest.board().stone((6, 6).into()), None);
}

#[test]
fn the_most_that_can_be_declared_can_be_offered() {
    let mut contest = contest("renju", "yamaguchi", "h8 h9 h10 declare 110 stay h7");
    for _ in 0..110 {
        contest.play(contest.nth_legal_move(0).unwrap()).unwrap();
    }
    assert_eq!(contest.offers().len(), 110);
}

#[test]
fn the_winner_is_a_seat() {
    let contest = contest("standard", "swap1", "a1 swap h8 a2 h9 a3 h10 a4 h11 a5");
    assert_eq!(
        contest.board().outcome().unwrap().winner(),
        Some(Player::FIRST)
    );
    let outcome = Outcome::Win(Player::SECOND, Reason::Row);
    assert_eq!(
        (contest.outcome(), contest.decision()),
        (Some(outcome), None)
    );
    assert_eq!(refusal(&contest, "swap"), "the game is over");
}

#[test]
fn rules_that_do_not_fit_are_refused() {
    for (name, opening, expected) in [
        ("freestyle:p=3", Opening::Free, "exactly 2 players, not 3"),
        ("connect-four", Opening::Swap, "with gravity"),
        ("connect6", Opening::Swap2, "several stones a turn"),
        ("tic-tac-toe", Opening::Swap1, "row length other than 5"),
        ("freestyle:misere", Opening::Pro, "with misère"),
        ("freestyle:20x20", Opening::Pro, "with a centre"),
        ("freestyle:7x7", Opening::LongPro, "at least 9×9"),
        ("renju:15x7", Opening::Taraguchi10, "at least 9×9"),
        ("freestyle:4x9", Opening::Swap2, "at least 5×5"),
    ] {
        let error = Contest::new(rules(name), opening).unwrap_err().to_string();
        assert!(error.contains(expected), "{name}: {error}");
    }
    assert!(Contest::new(rules("freestyle:20x20"), Opening::Swap2).is_ok());
}

#[test]
fn names_are_read_and_written() {
    let names = Opening::ALL.iter().map(Opening::to_string);
    let names = names.collect::<Vec<_>>().join(", ");
    assert_eq!(
        names,
        "free, pro, long-pro, swap1, swap, swap2, rif, yamaguchi, soosyrv-8, taraguchi-10"
    );
    let error = "swap3".parse::<Opening>().unwrap_err();
    assert!(error.to_string().ends_with(&names));

    let contest = contest("renju", "rif", "");
    let action = contest.parse_action("  OFFER \t J9 ").unwrap();
    assert_eq!(contest.move_name(action), "offer j9");
    for (text, expected) in [
        ("", "is no action"),
        ("swap now", "is no action"),
        ("p16", "off the board"),
        ("select", "is not a cell"),
        ("declare -1", "no number of fifth moves"),
    ] {
        let error = contest.parse_action(text).unwrap_err().to_string();
        assert!(error.contains(expected), "{text}: {error}");
    }
}
