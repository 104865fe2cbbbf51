//! Every way out asks before it drops work.

use eframe::egui::{Key, ViewportCommand};

use crate::window::Window;

const QUESTION: &str = "The game is not saved";

fn played() -> Window {
    let mut window = Window::after(&["Tic-tac-toe", "Seat 2: Human", "Start"]);
    window.click_cells("a1 b2");
    window
}

#[test]
fn a_game_gives_way_to_another_only_when_that_is_confirmed() {
    let ways: [&[&str]; 3] = [
        &["New game", "Start"],
        &["Study", "Play on from here", "Start"],
        &["Menu", "Falling blocks"],
    ];
    for way in ways {
        let mut window = played();
        way.iter().for_each(|label| window.click(label));
        window.expect(&[QUESTION]);
        window.click("Cancel");
        window.press(&[Key::Escape, Key::Enter]);
        window.expect(&["b2: O, last move", "Resign"]);
    }
}

#[test]
fn a_game_is_saved_on_the_way_out_unless_that_fails() {
    let mut window = played();
    window.click("New game");
    for (name, goes_on) in [
        (None, false),
        (Some("missing/a.sgf"), false),
        (Some("a.sgf"), true),
    ] {
        window.click("Start");
        window.click("Save it…");
        window.choose(name);
        assert_eq!(window.shows("b2: free"), goes_on);
        if window.shows("OK") {
            window.click("OK");
        }
    }
    assert!(window.read("a.sgf").contains(";B[ac];W[bb]") && window.close());
}

#[test]
fn a_new_round_keeps_the_earlier_ones() {
    let mut window = played();
    window.double_click("Resign");
    window.expect(&["O wins by resignation"]);
    window.click("Play again");
    window.click_cells("c3");
    window.click("Reset");
    window.click("Save…");
    window.choose("rounds");
    let text = window.read("rounds.sgf");
    assert!(
        text.matches("(;").count() == 2 && text.contains("RE[W+R]"),
        "{text}"
    );
    assert!(window.close());
}

#[test]
fn closing_asks_about_the_study_and_then_the_game() {
    assert!(Window::after(&["Chess", "Start"]).close());
    let mut window = played();
    window.click("Study");
    window.type_into("Comment", "Half a thought");
    assert!(!window.close());
    window.expect(&["The study is not saved"]);
    // The second click must not answer the second question.
    window.double_click("Discard");
    window.expect(&[QUESTION]);
    window.click("Cancel");
    window.expect(&["Half a thought"]);
    assert!(!window.close());
    for _ in 0..2 {
        window.pass(1.0);
        window.click("Discard");
    }
    assert!(window.commands().contains(&ViewportCommand::Close));
}
