use eframe::egui::Key;

use crate::window::Window;

fn start(rules: &str, opening: &str, opponent: &str) -> Window {
    let mut window = Window::after(&["Gomoku", rules, opponent]);
    window.scroll_and_click(opening);
    window.click("Start");
    window
}

#[test]
fn soosyrv_is_played_to_a_draw_by_passes() {
    let mut window = start("Renju", "Soosyrv-8", "Seat 2: Human");
    window.click_cells("h8");
    window.expect(&["Black (Player 1) to place stone 2 (white) inside the central 3×3"]);
    assert_eq!(window.with("in the zone").len(), 8);
    window.click_cells("a1");
    window.expect(&["Cell a1 is outside the central 3×3"]);
    window.click_cells("h9 h10");
    window.click("Stay White");
    window.click_cells("h7");
    window.click("2");
    window.expect(&["Kansei (D1) · Fifth moves: 2"]);
    window.expect_part("(2 fifth moves declared)");
    window.pass(1.0);
    window.click("Swap to White");
    window.click_cells("g9 i9");
    window.expect_part("a mirror image of the earlier offer g9");
    window.click_cells("g8");
    assert_eq!(window.with("on offer").len(), 2);
    window.click_cells("g8 a1");
    window.expect(&["g8: Black", "g9: free", "Black (Player 2) to move or pass"]);
    window.double_click("Pass");
    window.pass(1.0);
    window.click("Pass");
    window.expect(&["Draw by two passes", "8. pass"]);
    window.click("Save…");
    window.choose("contest");
    assert!(window.read("contest.sgf").contains("[offer g9][offer g8]"));
}

#[test]
fn the_computer_takes_the_better_colour() {
    let mut window = start("Standard", "Swap2", "Seat 2: Medium");
    window.click_cells("h8 a1 i9");
    window.wait_for("Colours swapped");
    window.expect(&["White (Player 1) to place stone 4 (white) anywhere"]);
    window.press(&[Key::H]);
    window.wait_for(", hint");
}

#[test]
fn an_opening_that_does_not_fit_the_rules_cannot_be_started() {
    let mut window = Window::after(&["Gomoku", "Connect6"]);
    window.scroll_and_click("Swap2");
    window.expect(&["The opening swap2 cannot be played with several stones a turn"]);
    assert!(!window.is_enabled("Start"));
}
