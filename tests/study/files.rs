//! Opening a file, and saving over it.

use std::{fs, path::PathBuf};

use reihe::files::Options;
use reihe::study::{FileError, Study};

use crate::play;

const THREE_GAMES: &str = "(;PB[A];B[hh];W[ii])(;PB[B];B[aa])(;PB[C];B[hh];W[hg])";

fn file(name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
    let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("study-{name}"));
    fs::write(&path, contents).unwrap();
    path
}

#[test]
fn saving_one_game_keeps_the_others_of_its_file() {
    let path = file("three.sgf", THREE_GAMES);
    let mut study = Study::open(&path).unwrap();
    study.select_game(1);
    play(&mut study, "h8");
    assert!(study.save(&path).unwrap().is_empty() && study.is_saved());
    let again = Study::open(&path).unwrap();
    assert!(again.trees().len() == 3 && again.trees().eq(study.trees()));
}

#[cfg(feature = "chess")]
#[test]
fn a_pgn_file_is_saved_with_its_variations() {
    let path = file("lesson.pgn", include_str!("data/pgn-variations.pgn"));
    let mut study = Study::open(&path).unwrap();
    play(&mut study, "d4");
    study.save(&path).unwrap();
    let text = fs::read_to_string(&path).unwrap();
    for part in ["(1. d4)", "1... c5", "Symmetry", "(2. g3)"] {
        assert!(text.contains(part), "{text}");
    }
}

#[test]
fn the_file_that_was_opened_is_not_replaced_by_less() {
    let files: [(&str, &[u8], usize); 5] = [
        ("long.sgf", THREE_GAMES.as_bytes(), 2),
        ("torn.sgf", b"(;B[hh])(;B[aa]!(;B[bb])", 9),
        ("latin1.sgf", b"(;PB[J\xf6rg];B[hh])", 9),
        ("lists.txt", b"h8 i9\n\nh8 h9\n", 9),
        ("list.txt", b"h8 i9\n", 9),
    ];
    for (name, bytes, most_games) in files {
        let path = file(name, bytes);
        let mut study = Study::open_with(&path, Options::new(), most_games).unwrap();
        play(&mut study, "a1");
        let refusal = study.save(&path);
        assert!(
            matches!(refusal, Err(FileError::WouldLose(_))),
            "{name}: {refusal:?}"
        );
        assert!(fs::read(&path).unwrap() == bytes && !study.is_saved());
        study.save(path.with_extension("copy.sgf")).unwrap();
        assert!(study.is_saved());
    }
}

#[test]
fn a_save_that_leaves_an_edit_out_says_so_and_does_not_count() {
    let mut study = crate::study("(;RU[freestyle];B[hh])");
    study.edit(|cursor| cursor.set_comment("Mine"));
    let omissions = study.save(file("lossy.psq", "")).unwrap();
    assert!(
        omissions[0].contains("comments") && !study.is_saved(),
        "{omissions:?}"
    );
    assert!(matches!(
        study.save(file("game.doc", "")),
        Err(FileError::NoFormat(_))
    ));
}

#[test]
fn the_best_format_has_room_for_the_row_of_pops() {
    use reihe::record::{Format, Tree};

    let popout: reihe::Rules = "popout".parse().unwrap();
    for (rows, format) in [(51, Format::Sgf), (52, Format::Psq)] {
        let study = Study::new(Tree::new(popout.with_size(rows, 7).unwrap()));
        assert_eq!(study.best_format(), format);
        assert!(study.write(format).unwrap().omissions.is_empty());
    }
}
