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
    window.wait_for("candidate A =");
    window.expect_part("O's chances");
    window.press(&[Key::ArrowRight]);
    window.wait_for("candidate A W5");
    window.expect(&["Evaluation: X 100%"]);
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
    window.expect_part("Move 4 of ");
    window.wait_for(" of the line");
    window.click("Analyse");
}

#[test]
fn a_review_marks_the_fault_and_offers_the_better_move() {
    let mut window = study("game.sgf", TIC_TAC_TOE);
    window.click("Review");
    window.wait_for("(edited)");
    window.click("2. b3??");
    window.expect(&["b3: O, last move, blunder"]);
    window.expect_part("Blunder: from draw to loss in 6");
    assert_eq!(window.with(", better").len(), 1);
    window.press(&[Key::B]);
    window.expect(&["b3: free", "Main line"]);
    // The middle of the graph is the middle of the game that was played.
    window.click_picture("X's chances. Move 2 decided the game. Accuracy: X 100%, O 49%");
    window.expect(&["b3: O"]);
    assert!(window.shows("Move 3 of 7") || window.shows("Move 4 of 7"));
    window.click("Save…");
    window.choose("game.sgf");
    assert!(window.read("game.sgf").contains("Blunder"));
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
    window.expect(&["Variation, move 2 of 2", "1… d5"]);
    window.press(&[Key::M, Key::End, Key::ArrowLeft, Key::A, Key::R]);
    window.wait_for("Win in 1");
    window.wait_for("2. g4??");
    window.press(&[Key::Num1]);
    window.expect_part("Black wins by checkmate");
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
    window.expect(&["Move 2 of 2"]);
    window.click_cells("c3");
    window.press(&[Key::Escape, Key::Enter]);
    window.expect(&["X to move", "a1: O, last move", "c3: free"]);
}

#[test]
fn a_line_is_played_out_as_one_edit() {
    let mut window = study("game.sgf", "(;RU[tic-tac-toe];B[bb];W[ba])");
    window.press(&[Key::End, Key::A]);
    window.wait_for("candidate A W5");
    window.press(&[Key::Num1, Key::End]);
    window.expect_part("X wins by a row");
    window.press_with(Modifiers::COMMAND, Key::Z);
    window.expect(&["Move 2 of 2"]);
}

#[test]
fn a_forced_win_becomes_variations() {
    let mut window = study("game.txt", "h8 a1 i8 o1 j9 a15 j10 o15");
    window.press(&[Key::End, Key::W]);
    window.wait_for("Black has a forced win in 5.");
    window.press(&[Key::End]);
    window.expect_part("Black wins by a row");

    let mut window = study("game.sgf", TIC_TAC_TOE);
    window.click("Forced win?");
    window.wait_for("X has no forced win.");
    window.press(&[Key::ArrowRight, Key::ArrowRight, Key::W]);
    window.wait_for("X has a forced win in 5.");
}

#[test]
fn the_explorer_and_the_list_lead_to_the_files_games() {
    let games =
        "(;GN[First]RE[B+R];B[hh];W[ig])(;PB[A]PW[B]RE[W+R];B[hh];W[gi])(;RE[0];B[hh];W[hg])";
    let mut window = study("games.sgf", games);
    window.press(&[Key::ArrowRight]);
    window.click("Explore");
    window.expect(&["Games that reach this position: 3"]);
    window.expect_part(": Black 1, drawn 0, White 1");
    window.click("#3");
    window.expect(&["Game 3 of 3 · Move 1 of 2"]);
    window.click("File");
    window.expect(&["1. First", "3. Game 3"]);
    window.scroll_and_click("2. A – B");
    window.expect(&["Game 2 of 3 · Move 0 of 2"]);
}

#[test]
fn a_puzzle_from_ones_own_game_is_solved_with_hints() {
    let mut window = Window::after(&["Gomoku", "Seat 2: Human", "Start"]);
    window.click_cells("f8 e8 g8 c3 h8 d3 i9 a15 i10 e3");
    window.click("Study");
    window.click("Puzzles");
    window.wait_for(" to win in ");
    window.click_cells("o15");
    window.wait_for_none("Thinking…");
    window.expect(&["o15: free"]);
    assert!(!window.shows("Find the win"));
    for _ in 0..5 {
        if window.is_enabled("Hint") {
            window.press(&[Key::H]);
            window.wait_for(", hint");
            window.press(&[Key::Enter]);
            window.wait_for_none("Thinking…");
        }
    }
    window.expect(&["Solved."]);
    window.click("Back to the study");
    window.expect(&["Move 10 of 10"]);
}
