use std::fs;

use eframe::egui::Key;

use crate::window::Window;

const PLAYOK: &str = "[Event \"?\"]\n[Site \"PlayOK\"]\n[Black \"Player A\"]\n[Result \"1-0\"]\n\
    [GameType \"61\"]\n\n1. h8 h9 2. g9 1-0\n";
const RIF: &str = r#"<database><players><player id="1" name="Player" surname="A"/></players>
    <games><game id="1" black="1" bresult="1"><move>h8 h9 g9</move></game></games></database>"#;

#[test]
fn other_programs_files_open_whatever_their_name() {
    for (names, bytes) in [
        (["playok.txt", "playok.pgn"], PLAYOK.as_bytes()),
        (["games.rif", "games.xml"], RIF.as_bytes()),
        (
            ["game.sav", "game"],
            b"15\r\n15\r\n3\r\n7 7\r\n6 7\r\n6 6\r\n",
        ),
        (["game.pos", "GAME.POS"], &[3, 112, 97, 96]),
    ] {
        for name in names {
            let mut window = Window::new();
            window.drop_file(name, bytes);
            window.expect(&["Move 0 of 3", "1. h8", "2. h9", "3. g9"]);
        }
    }
}

#[test]
fn a_library_keeps_variations_and_comments_and_says_what_it_leaves_out() {
    let mut window = Window::new();
    window.drop_file(
        "study.sgf",
        "(;RU[renju]PB[Player A];B[hh](;W[ig])(;W[hg]C[Direct]))",
    );
    window.click("Save…");
    window.choose("study.lib");
    window.expect(&["This format has no room for the names."]);
    window.press(&[Key::Enter]);

    window.drop_file("copy.lib", fs::read(window.path("study.lib")).unwrap());
    window.press(&[Key::End, Key::ArrowDown]);
    window.expect(&["Renju: copy.lib", "h9: White, last move", "Direct"]);
}

#[test]
fn a_long_file_is_read_up_to_a_limit() {
    let mut window = Window::new();
    window.drop_file("many.sgf", "(;B[hh])".repeat(20_001));
    window.expect(&[
        "Game 1 of 20000 · Move 0 of 1",
        "Only the first 20000 games were read",
    ]);
}
