use eframe::egui::{Key, Modifiers};

use crate::window::Window;

fn two_humans(game: &str) -> Window {
    Window::after(&[game, "Seat 2: Human", "Start"])
}

fn custom(rows: usize, cols: usize, row_length: usize, players: usize) -> Window {
    let mut window = Window::after(&["Gomoku", "Seat 2: Human"]);
    window.set_number("Rows (z)", rows);
    window.set_number("Columns (s)", cols);
    window.set_number("In a row (n)", row_length);
    window.set_number("Players (p)", players);
    window
}

#[test]
fn tic_tac_toe_keeps_score_over_a_win_and_a_draw() {
    let mut window = Window::after(&["Tic-tac-toe", "Seat 1: Star", "Seat 2: Human", "Start"]);
    window.expect(&["Star: 0, to move", "O: 0"]);
    window.click_cells("a1");
    window.expect(&["Star: 0", "O: 0, to move"]);
    window.click_cells("a2 b2 a3 c3");
    window.expect(&["Star wins by a row", "Star: 1", "O: 0"]);
    assert_eq!(
        window.with("winning"),
        [
            "c3: Star, winning",
            "b2: Star, winning",
            "a1: Star, winning"
        ]
    );

    window.click("Play again");
    window.click_cells("b2 a1 a3 c1 b1 b3 a2 c2 c3");
    window.expect(&["Draw by a full board", "Draws: 1", "Star: 1"]);
    window.click("Stop");
    window.expect(&["Quit"]);
}

#[test]
fn taking_the_other_seats_symbol_swaps_them() {
    let window = Window::after(&["Tic-tac-toe", "Seat 1: O", "Start"]);
    window.expect(&["O: 0, to move", "X: 0"]);
}

#[test]
fn two_hard_computers_draw_and_undo_pauses_them() {
    let mut window = Window::after(&["Tic-tac-toe", "Seat 1: Hard", "Seat 2: Hard", "Start"]);
    window.wait_for("Draw by a full board");
    window.click("Undo");
    window.pass(5.0);
    window.expect(&["Paused, X to move", "Draws: 0"]);
    window.click("Go on");
    window.wait_for("Draws: 1");
}

#[test]
fn undo_and_redo_span_the_computers_reply() {
    let mut window = Window::after(&["Tic-tac-toe", "Seat 2: Hard", "Start"]);
    window.click_cells("a1");
    window.wait_for("b2: O");
    window.press_with(Modifiers::COMMAND, Key::Z);
    assert_eq!(window.with(": free").len(), 9);
    window.press_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    window.expect(&["a1: X", "b2: O, last move", "X to move"]);
}

#[test]
fn the_computers_opening_move_is_not_the_humans_to_undo() {
    let mut window = Window::after(&["Tic-tac-toe", "Seat 1: Easy", "Seat 2: Human", "Start"]);
    window.wait_for("O to move");
    assert!(!window.is_enabled("Undo"));
}

#[test]
fn a_reset_or_an_undo_discards_the_computers_answer() {
    for button in ["Reset", "Undo"] {
        let mut window = Window::after(&["Tic-tac-toe", "Seat 2: Hard", "Start"]);
        // The only answer to a corner is the centre, and to the centre a corner.
        window.click_cells("a1 c3");
        window.expect(&["O (computer) is thinking…", "c3: free"]);
        window.click(button);
        window.pass(5.0);
        assert_eq!(window.with(": free").len(), 9);
        window.click_cells("b2");
        window.wait_for("X to move");
        let answer = window.with(": O, last move").concat();
        assert!(["a1", "a3", "c1", "c3"].contains(&&answer[..2]), "{answer}");
    }
}

#[test]
fn a_hint_is_shown_and_enter_plays_it() {
    let mut window = two_humans("Tic-tac-toe");
    window.click_cells("a1 b2 a2");
    window.press(&[Key::H]);
    window.wait_for("a3: free, hint");
    window.press(&[Key::Enter]);
    window.expect(&["a3: O, last move"]);
    assert!(window.with("hint").is_empty());
}

#[test]
fn connect_four_drops_discs_and_ignores_idle_clicks() {
    let mut window = two_humans("Connect Four");
    assert!(window.cell("a1").x < window.cell("g1").x && window.cell("a6").y < window.cell("a1").y);
    window.click_cells("a6 a1");
    window.expect(&[
        "a1: Red, last move",
        "a2: free",
        "a6: free",
        "Yellow to move",
    ]);
    window.click_cells("a4 b6 b6 c1 c5 d3");
    window.expect(&["Red wins by a row"]);
    assert_eq!(window.with("Red, winning").len(), 4);
    window.click_cells("g6");
    window.expect(&["g1: free", "Red: 1"]);

    let reset = window.button("Reset");
    assert!(reset.right() > 610.0 && reset.bottom() > 450.0, "{reset}");
    window.click("Reset");
    assert_eq!(window.with(": free").len(), 42);
    window.expect(&["Red: 1, to move"]);
}

#[test]
fn connect_four_is_played_by_letters_digits_and_arrows() {
    let mut window = two_humans("Connect Four");
    window.press(&[
        Key::G,
        Key::Num7,
        Key::Num8,
        Key::ArrowRight,
        Key::ArrowLeft,
        Key::Space,
    ]);
    window.expect(&["g1: Red", "g2: Yellow", "f1: Red, last move"]);
}

#[test]
fn renju_shows_and_refuses_a_foul() {
    let mut window = Window::after(&["Gomoku", "Renju", "Seat 2: Human", "Start"]);
    window.click_cells("f8 a1 g8 a3 h9 a5 h10 a7");
    assert_eq!(window.with("forbidden"), ["h8: free, forbidden"]);
    window.click_cells("h8");
    window.expect(&["a7: White, last move", "Black: 0, to move"]);
    window.expect_part("double three");
}

#[test]
fn connect6_gives_two_stones_a_turn() {
    let mut window = Window::after(&["Gomoku", "Connect6", "Seat 2: Human", "Start"]);
    window.press(&[Key::Enter]);
    window.expect(&["White to place 2 stones"]);
    window.press(&[Key::ArrowUp, Key::Enter]);
    window.expect(&["j10: Black", "j11: White, last move", "White to move"]);
    window.press(&[Key::ArrowUp, Key::Enter]);
    window.expect(&[
        "j10: Black",
        "j11: White, last move",
        "j12: White, last move",
    ]);
}

#[test]
fn any_size_and_number_of_players_can_be_chosen() {
    let mut window = custom(2, 5, 2, 3);
    window.scroll_and_click("Seat 3: Human");
    window.click("Start");
    assert_eq!(window.with(": free").len(), 10);
    window.click_cells("a1 c1 e2");
    window.expect(&["e2: Red, last move"]);
    window.click_cells("b2");
    window.expect(&["Black wins by a row"]);
}

#[test]
fn the_smallest_and_the_largest_board_can_be_played() {
    let mut window = custom(1, 1, 1, 1);
    window.press(&[Key::Enter, Key::Enter]);
    window.expect(&["a1: Black, winning"]);

    let mut window = custom(1024, 1024, 5, 2);
    window.click("Start");
    window.click_cells("ss512");
    window.expect(&["ss512: Black, last move"]);
    // The view follows the keyboard.
    window.press(&[Key::ArrowRight; 8]);
    window.press(&[Key::Enter]);
    window.expect(&["ta512: White, last move"]);
}

#[test]
fn rules_that_cannot_be_played_are_explained() {
    let mut window = Window::after(&["Gomoku", "Renju"]);
    window.set_number("Players (p)", 3);
    window.expect_part("Renju cannot be played with");
    assert!(!window.is_enabled("Start"));
}

#[test]
fn a_win_on_the_last_cell_counts_until_it_is_undone() {
    let mut window = two_humans("Tic-tac-toe");
    window.click_cells("a3 b3 c3 a2 b2 c2 b1 a1 c1");
    window.expect(&["X wins by a row", "X: 1", "Draws: 0", "9. c1"]);
    window.click("Undo");
    window.expect(&["X: 0, to move", "c1: free"]);
    assert!(window.with("winning").is_empty() && !window.shows("9. c1"));
}

#[test]
fn a_full_column_costs_no_turn() {
    let mut window = two_humans("Connect Four");
    window.press(&[Key::C; 7]);
    window.click_cells("c6");
    window.expect(&["c6: Yellow, last move", "Red to move"]);
}

#[test]
fn pente_shows_what_was_captured() {
    let mut window = two_humans("Pente");
    window.click_cells("j10 k10 a1 l10 m10");
    window.expect(&[
        "k10: free, just removed",
        "l10: free, just removed",
        "Captured 2 of 10",
    ]);
    window.click_cells("k10");
    window.expect(&["k10: White, last move", "l10: free", "6. k10"]);
}

#[test]
fn a_disc_is_popped_by_a_click_or_a_key() {
    let mut window = Window::after(&["Connect Four", "PopOut", "Seat 2: Human", "Start"]);
    window.press(&[Key::D, Key::D]);
    window.expect(&["d1: Red, can be popped"]);
    window.click_cells("d1");
    window.expect(&["d1: Yellow, just popped", "d2: free", "3. ^d"]);
    window.press(&[Key::P]);
    window.expect(&["d1: free, just popped"]);
    window.press(&[Key::P]);
    window.expect(&["Red: 0, to move"]);
}

#[test]
fn the_stone_that_vanishes_next_is_shown() {
    let mut window = Window::after(&["Tic-tac-toe", "Three stones each", "Seat 2: Human", "Start"]);
    window.click_cells("a1 b2 c3 a3 c1 b1");
    window.expect(&["a1: X, vanishes next", "b2: O, vanishes next"]);
    window.click_cells("b3");
    window.expect(&["a1: free, just removed", "c3: X, vanishes next"]);
}

#[test]
fn a_row_wins_across_a_joined_edge() {
    let mut window = Window::after(&["Connect Four", "On a cylinder", "Seat 2: Human", "Start"]);
    window.press(&[Key::A, Key::A, Key::B, Key::B, Key::G, Key::G, Key::F]);
    window.expect(&["a1: Red, winning", "g1: Red, winning"]);
    window.expect_part("The left edge joins the right.");
}

#[test]
fn among_three_one_resigns_by_a_double_click_and_another_runs_out_of_time() {
    let mut window = custom(5, 5, 4, 3);
    window.scroll_and_click("Seat 3: Human");
    window.scroll_and_click("3 minutes");
    window.scroll_and_click("+5 s a turn");
    window.click("Start");
    window.click_cells("a1");
    window.double_click("Resign");
    window.expect(&["Black: 3:05", "Out by resignation", "Red to move"]);
    window.click_cells("b1");
    window.expect(&["b1: Red, last move", "Black to move"]);
    window.pass(190.0);
    window.expect(&["Red wins by timeout"]);
}

#[test]
fn the_board_is_turned_and_its_stones_are_numbered() {
    let mut window = two_humans("Gomoku");
    window.click_cells("a1 b2");
    window.press(&[Key::F, Key::N, Key::ArrowUp, Key::Enter]);
    assert!(window.cell("a1").x > window.cell("b2").x && window.cell("a1").y < window.cell("b2").y);
    window.click_cells("c1");
    window.expect(&[
        "a1: Black, number 1",
        "h7: Black, number 3",
        "c1: White, last move, number 4",
    ]);
}
