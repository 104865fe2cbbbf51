use eframe::egui::{Key, Modifiers};

use crate::window::Window;

const STUDY: &str =
    "(;GM[4]RU[renju]EV[Club night]RO[2]PB[Player A]BR[3d]C[Two openings];B[hh]BL[95]
    (;W[ig]C[Indirect];C[and sharp]TR[hh]LB[jf:A];B[jf]BM[2])
    (;W[hg]C[Direct];B[ig](;W[ii])(;W[gi]C[Deep])))";

fn study(text: &str) -> Window {
    let mut window = Window::new();
    window.drop_file("study.sgf", text);
    window
}

#[test]
fn comments_marks_and_labels_come_with_their_moves() {
    let mut window = study(STUDY);
    window.expect(&[
        "Club night · Round 2",
        "Player A, 3d",
        "Two openings",
        "3. j10??",
    ]);
    window.press(&[Key::ArrowRight]);
    window.expect(&["1:35", "i9: free, variation", "h9: free, variation"]);
    window.press(&[Key::ArrowRight]);
    window.expect(&["Move 2 of 3", "Indirect"]);
    window.press(&[Key::ArrowRight]);
    window.expect(&[
        "Move 2 of 3",
        "and sharp",
        "h8: Black, marked Triangle",
        "j10: free, labelled A",
    ]);
    window.press(&[Key::ArrowRight]);
    window.expect(&["h8: Black", "j10: Black, last move"]);
    assert!(!window.shows("Indirect"));
}

#[test]
fn variations_are_chosen_by_button_board_or_key_and_kept_on_the_way_back() {
    let mut window = study(STUDY);
    window.press(&[Key::ArrowRight]);
    window.click("h9");
    window.expect(&["Variation, move 2 of 4", "Direct", "2. h9"]);
    window.press(&[
        Key::End,
        Key::ArrowDown,
        Key::ArrowDown,
        Key::Home,
        Key::End,
    ]);
    window.expect(&["Deep", "g7: White, last move", "i7: free"]);
    window.press(&[Key::M]);
    window.expect(&["Move 1 of 3"]);
    window.click_cells("h9");
    window.press(&[Key::ArrowUp]);
    window.expect(&["Move 2 of 3", "Indirect"]);
}

#[test]
fn what_was_tried_is_saved_with_all_that_the_file_had_unless_it_is_removed() {
    let mut window = study(STUDY);
    window.click_cells("h8 a1 a2 a3");
    window.press(&[Key::Delete]);
    window.expect(&["Variation, move 3 of 3"]);
    window.press(&[Key::Home]);
    window.click_cells("o1");
    window.press(&[Key::Delete, Key::End, Key::Delete]);
    window.expect(&["Move 3 of 3"]);
    window.click("Save…");
    window.choose("more");
    let text = window.read("more.sgf");
    for part in ["(;W[ao];B[an])", "C[Deep]", "LB[jf:A]", "EV[Club night]"] {
        assert!(text.contains(part) && !text.contains("oo"), "{text}");
    }
}

#[test]
fn a_foul_is_shown_and_a_review_goes_on_after_a_pass() {
    let mut window = study("(;RU[renju];B[fh];W[aa];B[gh];W[ca];B[hf];W[ea];B[hg];W[ga];B[hh])");
    window.press(&[Key::End]);
    window.expect(&["h8: Black, against the rules"]);
    window.expect_part("The rules are broken at move 9");

    // Black has an open four, and plays in a corner.
    let mut window = study("(;RU[renju]AB[eh][fh][gh]PL[B];B[hh];W[];B[aa];W[dh])");
    window.press(&[Key::R]);
    window.wait_for("Accuracy of Black");
    window.expect(&["2. pass"]);
    window.press(&[Key::End, Key::ArrowLeft]);
    window.expect(&["3. a15"]);
    window.expect_part("Good: win in 3");
}

const TWO_GAMES: &str = "(;RU[renju];B[hh];W[ig])(;RU[renju]PB[Second];B[hh])";

#[test]
fn an_edit_outlasts_another_game_and_the_menu_and_is_saved_with_all_games() {
    let mut window = study(TWO_GAMES);
    window.click_cells("h8 a1");
    window.press(&[Key::PageDown, Key::PageUp, Key::Escape]);
    window.click("Back to the study");
    window.expect(&["Renju: study.sgf (edited)", "a1: White, last move"]);
    window.click("Save…");
    assert_eq!(window.proposed_name(), "study.sgf");
    window.choose("study.sgf");
    let text = window.read("study.sgf");
    assert!(
        text.contains("(;W[ao])") && text.contains("PB[Second]"),
        "{text}"
    );
}

#[test]
fn an_edit_is_undone_and_gives_way_to_another_file_only_when_that_is_confirmed() {
    let mut window = study(TWO_GAMES);
    window.click_cells("a1");
    window.press_with(Modifiers::COMMAND, Key::Z);
    window.expect(&["Renju: study.sgf", "a1: free"]);
    window.press_with(Modifiers::COMMAND, Key::Y);
    window.drop_file("other.txt", "h8");
    window.click("Cancel");
    window.expect(&["a1: Black, last move"]);
    window.press(&[Key::Escape]);
    window.drop_file("other.txt", "h8");
    window.click("Discard");
    window.expect(&["Move 0 of 1"]);
}

#[test]
fn chess_shows_and_saves_its_variations() {
    let mut window = Window::new();
    window.drop_file(
        "lesson.pgn",
        "1. c4 e5 (1... c5 {Symmetry} 2. Nc3 (2. g3)) 2. Nc3 Nf6 *",
    );
    window.press(&[Key::ArrowRight]);
    window.click("c5");
    window.expect(&["Symmetry", "1… c5", "2. g3"]);
    window.click_cells("e2 e4");
    window.click("Save…");
    window.choose("lesson.pgn");
    assert!(window.read("lesson.pgn").contains("(2. g3) (2. e4)"));
}
