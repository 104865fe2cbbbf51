use eframe::egui::{Event, Key, Modifiers};

use crate::window::Window;

/// O's first move loses, and X wins.
const TIC_TAC_TOE: &str = "(;GM[4]SZ[3]RU[tic-tac-toe];B[bb];W[ba];B[ac];W[ca];B[aa];W[ab];B[cc])";

fn study(name: &str, text: impl AsRef<[u8]>) -> Window {
    let mut window = Window::new();
    window.drop_file(name, text);
    window
}

#[test]
fn the_best_lines_are_drawn_and_follow_the_place() {
    let mut window = study("game.sgf", TIC_TAC_TOE);
    window.press(&[Key::ArrowRight, Key::A]);
    window.wait_for("candidate =");
    window.expect_part("O's chances");
    window.press(&[Key::ArrowRight]);
    window.wait_for("candidate W5");
    window.expect_part(" of the line");
    window.press(&[Key::End]);
    window.wait_for("No move is left");
    window.press(&[Key::Home, Key::A]);
    assert_eq!(
        window.with("chances").len() + window.with("candidate").len(),
        0
    );
}

#[test]
fn the_window_answers_while_an_open_board_is_analysed() {
    let mut window = study("game.txt", "h8 i9 j8");
    window.press(&[Key::End, Key::A]);
    window.wait_for("candidate");
    assert_eq!(window.with("candidate").len(), 3);
    window.expect_part("…");
    window.press(&[Key::Num2]);
    window.expect(&["Move 4 of 4"]);
    window.wait_for(" of the line");
    window.click("Analyse");
}

#[test]
fn a_review_marks_the_fault_and_offers_the_better_move() {
    let mut window = study("game.sgf", TIC_TAC_TOE);
    window.click("Review");
    window.wait_for("X's chances; decided by B3");
    window.click("2. B3??");
    window.expect(&["b3: O, last move, blunder", "Blunder: Draw → Loss in 6"]);
    assert_eq!(window.with(", better").len(), 1);
    window.press(&[Key::B]);
    window.expect(&["Variation, move 2 of 2", "b3: free"]);
    // The middle of the graph is the middle of the game that was played.
    window.click_picture("X's chances; decided by B3; accuracy X 100%, O 49%");
    window.expect(&["b3: O"]);
    assert!(window.shows("Move 3 of 7") || window.shows("Move 4 of 7"));
}

#[test]
fn a_click_tries_a_variation_and_a_foul_is_refused() {
    let game = "(;GM[4]RU[renju];B[fh];W[aa];B[gh];W[ca];B[hf];W[ea];B[hg];W[ga];B[oo])";
    let mut window = study("game.sgf", game);
    window.press(&[Key::End, Key::ArrowLeft]);
    window.click_cells("h8");
    window.expect_part("double three");
    window.click_cells("a1 a2");
    window.expect(&["Variation, move 10 of 10", "a2: White, last move"]);
    window.click("Main line");
    window.expect(&["Move 8 of 9", "a1: free, variation"]);
    window.click_cells("o1");
    window.expect(&["Move 9 of 9"]);
}

#[test]
fn chess_has_comments_variations_and_a_review() {
    let mut window = study("game.pgn", "1. f3 {Weak} e5 2. g4 Qh4# 0-1");
    window.press(&[Key::ArrowRight]);
    window.expect(&["Weak"]);
    window.click_cells("d7 d5");
    window.expect(&["Variation, move 2 of 2", "d5 ↕"]);
    window.press(&[Key::M, Key::End, Key::ArrowLeft, Key::A, Key::R]);
    window.wait_for("Win in 1");
    window.wait_for("2. g4??");
    window.press(&[Key::Num1]);
    window.expect(&["Black wins by checkmate"]);
}

#[test]
fn every_press_of_an_arrow_counts_however_slow_the_frames() {
    let mut window = study("game.sgf", TIC_TAC_TOE);
    window.send(
        [true, false, true, false, true, false].map(|pressed| Event::Key {
            key: Key::ArrowRight,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: Modifiers::NONE,
        }),
    );
    window.expect(&["Move 3 of 7"]);
}

#[test]
fn a_game_in_play_is_studied_and_resumed() {
    let mut window = Window::after(&["Tic-tac-toe", "Seat 2: Human", "Start"]);
    window.click_cells("b2 a1");
    window.click("Study");
    window.expect(&["Move 0 of 2"]);
    window.click_cells("c3");
    window.press(&[Key::Escape, Key::Enter]);
    window.expect(&["X to move", "a1: O, last move", "c3: free"]);
}
