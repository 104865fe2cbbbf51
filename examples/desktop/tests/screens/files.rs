use std::fs;

use eframe::egui::Key;
use reihe::files::Options;

use crate::window::Window;

const GAME: &str = "(;GM[4]SZ[9]RU[freestyle]PB[One]PW[Two]RE[W+R];B[ee];W[ff];B[de])";

fn started() -> Window {
    let mut window = Window::after(&["Connect Four", "Seat 2: Human", "Start"]);
    window.press(&[Key::D, Key::D, Key::E]);
    window
}

fn save(window: &mut Window, name: &str) {
    window.click("Save…");
    window.choose(name);
}

#[test]
fn a_row_game_is_saved_loaded_and_played_on() {
    for (typed, name) in [("mine", "mine.sgf"), ("mine.psq", "mine.psq")] {
        let mut window = started();
        save(&mut window, typed);
        window.expect(&[&format!("Saved as {name}")]);
        assert_eq!(fs::read_dir(window.path("")).unwrap().count(), 1);
        window.click("Open…");
        window.choose(name);
        window.click("Last");
        window.click("Play on from here");
        window.click("Start");
        window.expect(&[
            "Connect Four",
            "d1: Red",
            "d2: Yellow",
            "e1: Red, last move",
            "Yellow to move",
        ]);
    }
}

#[test]
fn chess_is_saved_with_its_clocks_and_result() {
    let mut window = Window::after(&["Chess", "10 minutes", "Start"]);
    window.pass(60.0);
    window.click_cells("e2 e4");
    window.pass(30.0);
    window.click_cells("e7 e5");
    window.click("Resign");
    save(&mut window, "mine");
    let text = window.read("mine.pgn");
    assert!(
        text.contains("[Result \"0-1\"]") && text.contains("resignation"),
        "{text}"
    );

    let mut window = Window::new();
    window.play_on("mine.pgn", &text, &[]);
    window.expect(&["1. e4", "e5", "White: 9:00, to move", "Black: 9:30"]);
}

#[test]
fn saved_clocks_are_no_finer_than_tenths() {
    let mut window = Window::after(&["Chess", "10 minutes", "Start"]);
    window.pass(1.234_567);
    window.click_cells("e2 e4");
    save(&mut window, "mine");
    let text = window.read("mine.pgn");
    assert!(text.contains("[%clk 0:09:58.7]"), "{text}");
}

#[test]
fn a_file_is_replaced_only_under_the_name_that_the_dialogue_has_confirmed() {
    let mut window = started();
    fs::write(window.path("old.sgf"), "precious").unwrap();
    save(&mut window, "old");
    window.expect_part("Old.sgf exists already");
    assert_eq!(window.read("old.sgf"), "precious");
    window.click("OK");
    save(&mut window, "old.sgf");
    assert!(window.read("old.sgf").starts_with("(;"));
}

#[test]
fn a_save_that_fails_says_why_and_leaves_nothing() {
    let mut window = started();
    fs::write(window.path("old.pgn"), "precious").unwrap();
    for name in ["old.pgn", "missing/new.sgf", "new.rif"] {
        save(&mut window, name);
        window.expect(&["The file was not saved"]);
        window.click("OK");
    }
    assert_eq!(window.read("old.pgn"), "precious");
    assert_eq!(fs::read_dir(window.path("")).unwrap().count(), 1);
}

#[test]
fn no_clock_runs_while_a_file_is_chosen() {
    let mut window = Window::after(&["Chess", "10 minutes", "Start", "Save…"]);
    assert_eq!(window.proposed_name(), "game.pgn");
    window.pass(60.0);
    window.choose(None);
    window.expect(&["White: 10:00, to move"]);
}

#[test]
fn a_bad_file_shows_the_reason_and_keeps_the_game() {
    let mut window = started();
    for (name, text, reason) in [
        ("cut.sgf", "(;GM[4];B[hh", "never closed"),
        ("illegal.pgn", "1. e4 Nf3", "line 1, column 7"),
        ("empty.txt", " \n", "holds no game"),
    ] {
        window.drop_file(name, text);
        window.expect_part(reason);
        // The keys are the message's, not the game's.
        window.press(&[Key::A, Key::Enter]);
        window.expect(&["e1: Red, last move", "Yellow to move"]);
    }
    window.click("Open…");
    window.choose("absent.sgf");
    window.expect_part("Cannot open absent.sgf");
    window.press(&[Key::Escape]);
    window.expect(&["e1: Red, last move"]);
}

#[test]
fn a_game_too_long_is_refused() {
    let mut window = Window::after(&["Watch a stored game"]);
    let file = fs::File::create(window.path("huge.pgn")).unwrap();
    file.set_len(1 << 30).unwrap();
    window.choose("huge.pgn");
    window.expect_part("longer than 64 MiB");
}

#[test]
fn a_stored_game_is_stepped_through_and_plays_by_itself() {
    let mut window = Window::new();
    fs::create_dir(window.path("games")).unwrap();
    fs::write(window.path("games/one.sgf"), GAME).unwrap();
    window.click("Watch a stored game");
    window.choose("games/one.sgf");
    window.expect(&["Move 0 of 3", "One", "Two", "e5: free"]);
    window.press(&[Key::ArrowRight, Key::ArrowRight, Key::ArrowLeft]);
    window.expect(&["e5: Black, last move", "f4: free"]);
    window.click("2. f4");
    window.expect(&["Move 2 of 3"]);
    window.click("First");
    window.click("Play");
    window.wait_for("White wins by resignation");
    window.expect(&["d5: Black, last move", "Play"]);
}

#[test]
fn a_file_as_windows_saves_it_is_the_same_game() {
    let text = "\u{feff}[White \"Weiß\"]\r\n\r\n1. e4 e5 *\r\n";
    let wide: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (name, bytes) in [("GAME.PGN", text.as_bytes()), ("game.txt", &wide)] {
        let mut window = Window::new();
        window.drop_file(name, bytes);
        window.expect(&["Weiß", "1. e4", "e5"]);
    }
}

#[test]
fn faulty_games_and_moves_are_named_and_the_rest_is_shown() {
    let mut window = Window::new();
    window.drop_file("three.pgn", "1. e4 1-0\n\n1. Ke2 *\n\n1. d4 d5 1/2-1/2\n");
    window.expect_part("A faulty game is left out: line 3");
    window.press(&[Key::PageDown, Key::End]);
    window.expect(&[
        "Game 2 of 2 · Move 2 of 2",
        "d5: black pawn",
        "Black: d5 · Draw",
    ]);

    window.drop_file("twice.txt", "h8 i9 h8");
    window.expect(&["Move 0 of 3"]);
    window.expect_part("move 3: cell h8 is occupied");
}

#[test]
fn a_half_played_turn_survives_a_save() {
    let mut window = Window::after(&["Gomoku", "Connect6", "Seat 2: Human", "Start"]);
    window.click_cells("j10 a19");
    save(&mut window, "half");
    let path = window.path("half.sgf");
    window.harness.state_mut().open(&path, Options::new());
    window.press(&[Key::End, Key::Enter]);
    window.click("Start");
    window.expect(&["Connect6", "White to move"]);
    window.click("Undo");
    window.expect(&["White to place 2 stones", "a19: free"]);
}

#[test]
fn a_file_opens_in_its_encoding_or_with_a_warning() {
    let mut window = Window::new();
    window.drop_file("named.sgf", b"(;CA[ISO-8859-1]PB[J\xf6rg];B[hh])");
    window.expect_part("Jörg");

    window.drop_file("old.pgn", b"[Annotator \"M\xfcller\"]\n\n1. e4 *");
    window.expect_part("line 1, column 14: the bytes are not UTF-8");
    window.expect(&["1. e4"]);
}

#[test]
fn an_encoding_or_rules_hold_for_one_file_only() {
    let mut window = Window::new();
    window.allow_any_script();
    window.drop_file("gbk.sgf", b"(;PB[\xd5\xc5\xc8\xfd];B[hh])");
    for label in [
        "File",
        "Encoding",
        "Simplified Chinese",
        "File",
        "Rules",
        "Renju",
    ] {
        window.click(label);
    }
    window.expect(&["张三", "Renju: gbk.sgf"]);
    window.drop_file("next.sgf", "(;PB[Иван];B[hh])");
    window.expect(&["Иван", "Gomoku: next.sgf"]);
}
