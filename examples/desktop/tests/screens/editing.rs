use eframe::egui::{Event, Key, Modifiers};

use crate::window::Window;

fn saved(window: &mut Window, name: &str) -> String {
    window.press_with(Modifiers::COMMAND, Key::S);
    window.harness.step();
    window.choose(name);
    window.read(name)
}

#[test]
fn a_new_study_is_set_up_marked_and_commented() {
    let mut window = Window::after(&["New study", "Pente", "Start", "Edit", "Set up White"]);
    window.click_cells("a1 b1");
    window.click("Erase");
    window.click_cells("b1");
    window.click("Turn to White");
    window.click("Move");
    window.click_cells("j10");
    window.click("!?");
    window.click("Mark: Triangle");
    window.click_cells("j10 a1 a1");
    window.click("Label");
    window.click_cells("c3 d4");
    window.expect(&[
        "a1: White",
        "j10: White, last move, marked Triangle",
        "d4: free, labelled B",
        "1. j10!?",
    ]);
    window.click("Notes");
    window.allow_any_script();
    // The field still has the focus when the file is saved.
    window.type_into("Comment", "白の番 [sic]");
    let text = saved(&mut window, "new.sgf");
    for part in [
        "RU[pente]",
        "AW[as]",
        "IT[]",
        "TR[jj]",
        "[dp:B]",
        r"C[白の番 [sic\]]",
    ] {
        assert!(text.contains(part), "no {part} in {text}");
    }
}

#[test]
fn a_text_belongs_to_its_place_and_is_one_edit() {
    let mut window = Window::new();
    window.drop_file("game.sgf", "(;B[hh];W[ig])");
    window.press(&[Key::ArrowRight]);
    window.type_into("Comment", "Far ");
    // These are letters here, and no commands.
    window.press(&[Key::A, Key::R]);
    window.send([Event::Text("too early".into())]);
    window.click("2. i9");
    assert!(window.with("Far").is_empty() && window.with("chances").is_empty());
    window.click("File");
    window.type_into("Event", "Club night");
    assert!(saved(&mut window, "game.sgf").contains("EV[Club night]\n;B[hh]C[Far too early];"));
    window.click("Edit");
    window.scroll_and_click("Undo");
    window.pass(1.0);
    window.click("Undo");
    assert!(!window.is_enabled("Undo") && window.is_enabled("Redo"));
}

#[test]
fn a_line_is_promoted_and_cut() {
    let mut window = Window::new();
    window.drop_file("game.sgf", "(;B[hh](;W[ig])(;W[hg];B[aa]))");
    window.click("2. h9");
    window.click("Edit");
    window.scroll_and_click("Promote");
    window.expect(&["Move 2 of 3"]);
    window.double_click("Cut");
    assert!(saved(&mut window, "game.sgf").ends_with(";B[hh];W[ig])\n"));
}

#[test]
fn moves_are_typed_and_a_wrong_one_is_explained() {
    let mut window = Window::after(&["New study", "Renju", "Start"]);
    window.press(&[Key::T]);
    for text in ["h8 i9", "h8"] {
        window.send([Event::Text(text.into())]);
        window.press(&[Key::Enter]);
    }
    window.expect(&["i9: White, last move", "Move 1 (h8): cell h8 is occupied"]);
    window.scroll_and_click("Pass");
    window.expect(&["3. pass"]);
}

#[test]
fn chess_begins_at_a_fen_and_keeps_its_marks() {
    let mut window = Window::after(&["New study", "Chess"]);
    window.type_into("FEN", "7k/8/8/8/8/8/P7/K7");
    assert!(!window.is_enabled("Start"));
    window.type_into("FEN", " w - - 0 1");
    for label in ["Start", "Edit", "Mark: Circle"] {
        window.click(label);
    }
    window.click_cells("a2");
    let text = saved(&mut window, "new.pgn");
    window.drop_file("copy.pgn", text);
    window.expect(&["a2: white pawn, marked O", "h8: black king"]);
}
