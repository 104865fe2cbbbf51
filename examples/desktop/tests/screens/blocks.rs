use eframe::egui::{Event, Key};

use crate::window::Window;

fn field(window: &Window) -> String {
    window.with("Field:").concat()
}

/// The leftmost column of the falling piece's ghost, from 0.
fn column(window: &Window) -> usize {
    let field = field(window);
    let columns = field.lines().skip(1).filter_map(|line| line.find(':'));
    columns.min().unwrap() - 1
}

#[test]
fn keys_steer_and_a_drop_scores() {
    let mut window = Window::after(&["Falling blocks"]);
    let (start, preview, unturned) = (column(&window), window.with("Next:"), field(&window));
    window.press(&[Key::ArrowUp]);
    assert_ne!(field(&window), unturned);
    window.press(&[Key::Z]);
    assert_eq!(field(&window), unturned);

    window.press(&[Key::ArrowLeft, Key::ArrowLeft, Key::ArrowRight]);
    assert_eq!(column(&window), start - 1);
    window.press(&[Key::ArrowDown]);
    window.expect(&["Score: 1", "Level: 1", "Lines: 0"]);
    window.press(&[Key::Space]);
    // Another 18 rows, at 2 points each.
    window.expect(&["Score: 37", "Best: 37"]);
    assert_ne!(window.with("Next:"), preview);
}

#[test]
fn a_held_key_repeats() {
    let mut window = Window::after(&["Falling blocks"]);
    window.harness.key_down(Key::ArrowLeft);
    window.harness.run_steps(20);
    assert_eq!(column(&window), 0);
}

#[test]
fn a_pause_stops_time_and_keys() {
    let mut window = Window::after(&["Falling blocks"]);
    let start = field(&window);
    let wait = |window: &mut Window| (0..5).for_each(|_| window.pass(0.25));
    window.press(&[Key::P, Key::Space]);
    wait(&mut window);
    window.expect(&["Paused", &start]);
    window.press(&[Key::P]);
    wait(&mut window);
    assert_ne!(field(&window), start);
    window.send([Event::WindowFocused(false)]);
    window.expect(&["Paused"]);
}

#[test]
fn a_full_field_ends_the_game_and_the_best_score_stays() {
    let mut window = Window::after(&["Falling blocks"]);
    window.press(&[Key::Space; 20]);
    window.expect(&["Game over"]);
    let best = window.with("Score: ").concat().replace("Score", "Best");
    window.press(&[Key::Enter]);
    window.expect(&["Score: 0", &best]);
}
