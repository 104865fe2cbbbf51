//! Texts that are large, or small and costly. At a quadratic cost these would not end.

use reihe::record::{Format, MAX_NESTING, MAX_NODES, MAX_TEXT_LEN, ReadErrorKind};

use crate::{error, read, tree};

#[test]
fn a_text_past_the_limit_is_refused_once() {
    let text = " ".repeat(MAX_TEXT_LEN + 1);
    for format in Format::KNOWN {
        let games = format.read(&text, None);
        let kinds: Vec<_> = games.map(|game| game.unwrap_err().kind().clone()).collect();
        assert_eq!(kinds, [ReadErrorKind::TooLong]);
    }
}

#[test]
fn nesting_ends_at_the_limit() {
    let nested = |depth| "(;B[hh]".repeat(depth) + &")".repeat(depth);
    assert_eq!(read(&nested(MAX_NESTING)).moves().count(), MAX_NESTING);
    assert_eq!(
        error(Format::Sgf, &nested(MAX_NESTING + 1)),
        "line 1, column 70001: variations nest more than 10000 deep"
    );
}

#[test]
fn each_of_many_bad_games_has_its_place() {
    let text = "(;SZ[1024])".repeat(200_000);
    let last = Format::Sgf.read(&text, None).last().unwrap().unwrap_err();
    assert_eq!(last.kind(), &ReadErrorKind::TooLargeForSgf);
    assert_eq!(last.column(), text.len() - 5);
}

#[test]
fn blocks_are_not_spread_into_stones() {
    let text = format!("(;SZ[52]AB{}AE[aa:ZZ];B[aa])", "[aa:ZZ]".repeat(50_000));
    let record = read(&text);
    assert_eq!(record.replay().game().cells().iter().sum::<i32>(), 1);
    assert!(Format::Sgf.write([&record]).unwrap().len() < text.len() + 100);
}

#[test]
fn a_long_name_with_many_values_is_looked_up_once() {
    let text = format!("(;{}{}B[hh])", "X".repeat(200_000), "[]".repeat(200_000));
    assert_eq!(read(&text).moves().count(), 1);
}

#[test]
fn a_message_quotes_only_the_start_of_a_long_word() {
    for &format in crate::TEXTS {
        assert!(error(format, &format!("(;{}", "x".repeat(10_000))).len() < 200);
    }
}

#[test]
fn many_lists_and_titles_are_each_read_a_few_times() {
    let text = "A title\n".repeat(50_000) + &"h8 i9\nA title\n".repeat(50_000) + "h8";
    let games = Format::Moves.read(&text, None);
    assert_eq!(games.filter(Result::is_ok).count(), 50_001);
}

#[test]
fn wide_and_deep_trees_are_read_and_written_in_one_pass() {
    let names: String = (0..50_000)
        .map(|number| format!("X{number}[]LB[aa:b]"))
        .collect();
    for text in [
        format!("(;{})", "(;B[aa]C[b])".repeat(50_000)),
        format!("(;{})", ";B[]PB[a];W[]".repeat(25_000)),
        format!("(;{names})"),
        format!("(;{}{})", "X".repeat(100_000), "[]".repeat(100_000)),
    ] {
        let game = tree(&text);
        assert_eq!(tree(&game.to_sgf().unwrap()), game);
        let library = Format::Lib.write_trees([&game]).unwrap().bytes;
        let again = Format::Lib
            .read_trees(&library, None)
            .next()
            .unwrap()
            .unwrap();
        assert_eq!(
            again.nodes().filter(|it| it.ply().is_some()).count(),
            game.nodes().filter(|it| it.ply().is_some()).count()
        );
    }
}

#[test]
fn a_binary_file_past_the_limit_is_refused() {
    let bytes = vec![0x78; MAX_TEXT_LEN + 1];
    for format in [Format::Lib, Format::Pos] {
        let error = format.read_trees(&bytes, None).next().unwrap().unwrap_err();
        assert_eq!(error.kind(), &ReadErrorKind::TooLong);
    }
}

#[test]
#[ignore = "takes 2 GB"]
fn slow_a_tree_ends_at_the_limit_of_nodes() {
    let sgf = format!("({})", ";".repeat(MAX_NODES + 1));
    let error = Format::Sgf.read_trees(&sgf, None).next().unwrap();
    assert_eq!(error.unwrap_err().kind(), &ReadErrorKind::TooManyNodes);
}

#[test]
#[ignore = "takes 600 MB"]
fn slow_a_library_of_eleven_million_nodes_is_read_but_is_too_long_for_sgf() {
    let library = Format::Lib
        .read_trees(&"x\0".repeat(11_500_000), None)
        .next();
    let library = library.unwrap().unwrap();
    assert_eq!(library.nodes().count(), 11_500_001);
    assert!(
        library
            .to_sgf()
            .unwrap_err()
            .to_string()
            .contains("longer than 64 MiB")
    );
}

#[test]
fn many_games_of_playok_on_one_line_are_read_in_one_pass() {
    let text = "[Round \"1\"]".repeat(30_000);
    assert_eq!(Format::PlayOk.read(&text, None).flatten().count(), 30_000);
}
