use eframe::egui::{Key, ViewportCommand};
use egui_kittest::kittest::Queryable;

use crate::window::Window;

#[test]
fn a_game_that_was_left_can_be_resumed() {
    let mut window = Window::new();
    assert!(!window.is_enabled("Resume"));
    window.press(&[Key::Num1]);
    window.click("Seat 2: Human");
    window.press(&[Key::Enter]);
    window.click_cells("a1");
    // A look at another game's choices does not end it.
    window.press(&[Key::Escape, Key::Num4, Key::Escape]);
    window.click("Resume Tic-tac-toe");
    window.expect(&["a1: X, last move", "O to move"]);
}

#[test]
fn the_arrows_choose_a_game() {
    let mut window = Window::new();
    window.press(&[Key::ArrowDown, Key::ArrowRight, Key::Enter]);
    window.expect(&["PopOut", "3 minutes"]);
}

#[test]
fn quit_closes_the_window() {
    let mut window = Window::new();
    window.harness.get_by_label("Quit").click();
    window.harness.step();
    assert!(window.commands().contains(&ViewportCommand::Close));
}

#[test]
fn a_seat_takes_a_numbered_level() {
    for game in ["Tic-tac-toe", "Chess"] {
        let choice = ["by number", "Level 4"].map(|label| format!("Seat 2: {label}"));
        let window = Window::after(&[game, &choice[0], &choice[1], "Start"]);
        window.expect_part("Computer, level-4");
    }
}

#[test]
fn the_colours_are_switched() {
    let mut window = Window::after(&["Light colours"]);
    assert!(!window.harness.ctx.global_style().visuals.dark_mode);
    window.click("Dark colours");
    assert!(window.harness.ctx.global_style().visuals.dark_mode);
}
