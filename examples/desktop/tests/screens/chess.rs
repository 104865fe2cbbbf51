use eframe::egui::Key;

use crate::window::Window;

fn game() -> Window {
    Window::after(&["Chess", "3 minutes", "Start"])
}

fn position(fen: &str) -> Window {
    let mut window = Window::new();
    window.play_on("position.pgn", &format!("[FEN \"{fen}\"]\n*"), &[]);
    window
}

#[test]
fn a_game_shows_targets_captures_check_and_mate() {
    let mut window = game();
    window.click_cells("e2");
    assert_eq!(
        window.with("target"),
        ["e3: free, target", "e4: free, target"]
    );
    window.click_cells("e4 f7 f5 e4 f5 g7 g5");
    window.expect(&["Captured: pawn", "1. e4", "f5", "2. exf5", "g5"]);
    window.click_cells("d1 h5");
    window.expect(&[
        "White wins by checkmate",
        "e8: black king, in check",
        "3. Qh5#",
    ]);
    window.click("Undo");
    window.expect(&["White to move", "d1: white queen"]);
}

#[test]
fn a_move_that_ignores_check_is_explained() {
    let mut window = position("4r1k1/8/8/8/8/8/P7/4K3 w - - 0 1");
    window.expect(&["White is in check"]);
    window.click_cells("a2 a3");
    window.expect(&["a2: white pawn"]);
    window.expect_part("leaves the king in check");
}

#[test]
fn a_promotion_is_chosen_or_called_off() {
    let mut window = position("7k/P6p/8/8/8/8/8/K7 w - - 0 1");
    window.click_cells("a7 a8");
    window.press(&[Key::Escape]);
    window.expect(&["a7: white pawn", "White to move"]);
    window.click_cells("a7 a8");
    window.click("Knight");
    window.expect(&["a8: white knight", "1. a8=N"]);
    window.click("Undo");
    window.click_cells("a7 a8");
    window.press(&[Key::R]);
    window.expect(&["a8: white rook"]);
}

#[test]
fn a_repetition_can_be_claimed() {
    let mut window = game();
    window.click_cells("g1 f3 g8 f6 f3 g1 f6 g8");
    assert!(!window.shows("Claim draw"));
    window.click_cells("g1 f3 g8 f6 f3 g1 f6 g8");
    window.click("Claim draw");
    window.expect(&["Draw by threefold repetition"]);
}

#[test]
fn players_resign_or_agree() {
    let mut window = game();
    window.click("Resign");
    window.expect(&["Black wins by resignation"]);
    window.click("Play again");
    window.click("Agree draw");
    window.expect(&["Draw by agreement"]);
}

#[test]
fn only_the_movers_clock_runs_and_only_at_the_board() {
    let mut window = game();
    window.pass(60.0);
    window.expect(&["White: 2:00, to move", "Black: 3:00"]);
    window.click_cells("e2 e4");
    window.click("Menu");
    window.pass(1000.0);
    window.click("Resume Chess");
    window.expect(&["White: 2:00", "Black: 3:00, to move"]);
    window.pass(180.0);
    window.expect(&["White wins by timeout", "Black: 0.0"]);
}

#[test]
fn the_other_times_can_be_chosen() {
    for (choice, clock) in [("5 minutes", "Black: 5:00"), ("10 minutes", "Black: 10:00")] {
        Window::after(&["Chess", choice, "Start"]).expect(&[clock]);
    }
}

#[test]
fn pieces_move_by_keys_and_by_dragging() {
    let mut window = game();
    window.press(&[Key::Enter, Key::ArrowUp, Key::ArrowUp, Key::Enter]);
    let (from, to) = (window.cell("g8"), window.cell("f6"));
    window.harness.hover_at(from);
    window.harness.drag_at(from);
    window.harness.hover_at(to);
    window.harness.drop_at(to);
    window.harness.run_steps(3);
    window.expect(&["1. e4", "Nf6"]);
}

#[test]
fn a_human_with_black_sits_at_the_bottom() {
    let mut window = Window::after(&["Chess", "Seat 1: Easy", "Start"]);
    window.wait_for("Black to move");
    assert!(window.cell("a8").y > window.cell("a1").y);
    window.press(&[Key::F]);
    assert!(window.cell("a8").y < window.cell("a1").y);
}

#[test]
fn the_list_of_keys_stops_the_clock() {
    let mut window = game();
    window.press(&[Key::F1]);
    window.pass(60.0);
    window.expect(&["Undo, redo"]);
    window.click("OK");
    window.expect(&["White: 3:00, to move"]);
}

#[test]
fn the_move_list_of_a_resumed_game_shows_its_end() {
    let pawns = "a3 a6 b3 b6 c3 c6 d3 d6 e3 e6 f3 f6 g3 g6 h3 h6";
    let mut window = Window::new();
    window.play_on(
        "long.pgn",
        &format!("{pawns} a4 a5 b4 b5 c4 c5 d4 d5 e4 *"),
        &[],
    );
    window.expect(&["13. e4"]);
}

#[test]
fn a_fallen_flag_is_a_draw_if_the_other_side_cannot_mate() {
    for (fen, result) in [
        ("6rk/8/8/8/8/8/8/K7 b - - 0 1", "Draw by timeout"),
        ("7k/7p/8/8/8/8/8/KN6 b - - 0 1", "White wins by timeout"),
    ] {
        let mut window = position(fen);
        window.pass(300.0);
        window.expect(&[result]);
    }
}
