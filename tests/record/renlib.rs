//! The formats of RenLib and Yixin-Board.

use reihe::record::{Format, Loss, Record, Tree, WriteError};

use crate::{error, moves, read, rules, tree, variants};

const SAV: &str = include_str!("data/yixin.sav");
const HEADER: &[u8] = b"\xffRenLib\xff\x03\x04\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff";

/// A root with a comment; h8, marked; i9 with a label and then a pass; h9; a label on a15.
const NODES: &[u8] = b"\x00\x08\x08a\r\nb\0\x78\x14\x69\x81\x00\x01A\0\x00\x40\x68\xc8\x08c\0\0\x01\x43\x00\x01zz\0\0";
const AS_SGF: &str =
    "(;RU[renju]C[a\nb];B[hh]MA[hh]START[]LB[ig:A][aa:zz](;W[ig];B[])(;W[hg]C[c]))";

fn open(format: Format, bytes: &[u8]) -> Result<Tree, String> {
    let tree = format.read_trees(bytes, None).next().unwrap();
    tree.map_err(|error| error.to_string())
}

fn library(nodes: &[u8]) -> Result<Tree, String> {
    open(Format::Lib, &[HEADER, nodes].concat())
}

#[test]
fn a_library_has_comments_marks_and_labels() {
    assert_eq!(library(NODES), Ok(tree(AS_SGF)));
    let written = Format::Lib.write_trees([&tree(AS_SGF)]).unwrap();
    assert_eq!(
        (written.bytes, written.losses),
        ([HEADER, NODES].concat(), vec![])
    );
}

#[test]
fn older_libraries_are_read() {
    for (nodes, sgf) in [
        (&b""[..], ""),
        (b"\0\0", ""),
        (b"\x78\xc0\x01\x40\n", "(;B[hh])(;B[aa])"),
        (b"\x78\x48one\x08two\0", ";B[hh]C[one\ntwo]"),
        (b"\x78\x60f|r\0", ";B[hh]C[för]"),
        (b"\x78\x00\x79\x02\x7a\x40", ";B[hh];;W[jh]"),
    ] {
        assert_eq!(
            library(nodes),
            Ok(tree(&format!("(;RU[renju]{sgf})"))),
            "{sgf}"
        );
    }
    assert_eq!(open(Format::Lib, b"\x78\x40"), library(b"\x78\x40"));
}

#[test]
fn a_damaged_file_is_refused_at_its_byte() {
    for (nodes, message) in [
        (
            &b"\x78\x00\x69"[..],
            "24: the file ends before a further node",
        ),
        (
            b"\x78\x48ab",
            "25: the file ends before the end of a comment",
        ),
        (b"\x78\x00\x70\x40", "23: \"0x70\" is off the 15x15 board"),
        (b"\x78\x48a\xe4\0\0", "23: the bytes are not UTF-8"),
        (
            b"\x78\x40y@",
            "23: expected the end after the last node, found \"y@\"",
        ),
    ] {
        assert_eq!(library(nodes), Err(format!("byte {message}")));
    }
    for (format, bytes, message) in [
        (
            Format::Lib,
            &b"\xffRenLib\xff\x03\x05"[..],
            "9: the library has version 3.5, and only those up to 3.4 are known",
        ),
        (
            Format::Lib,
            b"!<arch>",
            "1: expected RenLib's header, found \"!<arch>\"",
        ),
        (Format::Pos, b"\x03pq", "1: it states 3 moves, but 2 follow"),
        (
            Format::Pos,
            b"\x02p\xe1",
            "3: \"0xe1\" is off the 15x15 board",
        ),
    ] {
        assert_eq!(open(format, bytes), Err(format!("byte {message}")));
    }
}

#[test]
fn a_position_goes_by_rows_and_may_pass() {
    let bytes = b"\x04\x70\x01\xf0\xe0";
    let tree = open(Format::Pos, bytes).unwrap();
    assert_eq!(
        Format::Moves.write_lossy([&Record::from(&tree)]).unwrap(),
        "h8 b15 pass o1\n"
    );
    assert_eq!(Format::Pos.write_trees([&tree]).unwrap().bytes, bytes);
}

#[test]
fn a_saved_game_of_yixin_is_no_column_string() {
    for text in variants(SAV)
        .iter()
        .chain([&SAV.replace("15\n15", "15\n2")])
    {
        let games: Vec<_> = Format::detect("", text).read(text, None).collect();
        assert_eq!(games.len(), 1);
        assert_eq!(moves(games[0].as_ref().unwrap()), "h8 h9 g9 f10 f8");
    }
    assert_eq!(Format::Sav.write([&read(SAV)]).unwrap().trim(), SAV.trim());
    assert_eq!(read("9\n20\n1\n8 19").rules(), rules("freestyle:9x20"));
    assert_eq!(Format::detect("", "44\n45\n3\n12"), Format::Columns);
    assert_eq!(Format::detect("a.sav", "15\n15"), Format::Sav);
    for (text, message) in [
        (
            "15\n15\n2\n7 7",
            "4, column 4: the file ends before a move's row",
        ),
        (
            "15\n15\n1\n7 15",
            "4, column 3: \"15\" is off the 15x15 board",
        ),
        (
            "15\n15\n1\n7 7\n1 1",
            "5, column 1: expected no more moves than line 3 states, found \"1\"",
        ),
    ] {
        assert_eq!(
            error(Format::detect("", text), text),
            format!("line {message}")
        );
    }
}

#[test]
fn a_conversion_says_what_it_drops() {
    use Loss::*;
    for (format, sgf, losses) in [
        (Format::Sgf, "PB[a]XX[b](;B[hh]C[c])(;B[aa])", &[][..]),
        (Format::Psq, "PB[a]RE[W+R]GM[1];B[hh]SPENT[1.5]", &[]),
        (
            Format::Psq,
            ";B[hh]BL[3]TE[1];W[]",
            &[FinalPasses, Annotations, Clocks],
        ),
        (
            Format::Psq,
            "DT[1]XX[](;B[hh]LB[aa:b])(;B[aa])",
            &[Variations, Labels, Information, Properties],
        ),
        (
            Format::Psq,
            "RE[0]GC[Ended by agreement]OPENING[rif]",
            &[Opening, Information],
        ),
        (
            Format::Sav,
            "PB[a]RE[W+R];B[hh]SPENT[1.5]",
            &[Rules, Names, Result, Times],
        ),
        (Format::Pos, ";B[hh]C[c]MA[hh];W[]", &[Comments, Marks]),
        (Format::Lib, ";B[hh]TR[hh];C[c]LB[aa:b];W[aa]", &[Marks]),
        (
            Format::Lib,
            ";B[hh]C[a\0]MA[aa]",
            &[Comments, Marks, Characters],
        ),
    ] {
        let written = format.write_trees([&tree(&format!("(;RU[renju]{sgf})"))]);
        assert_eq!(written.unwrap().losses, losses, "{format} {sgf}");
    }
    assert_eq!(tree("(;GM[1]PB[a];B[hh]BL[3];)").beyond_record(), []);
    assert_eq!(
        tree("(;RU[?]DT[1];B[hh]C[a](;AW[aa])(;W[aa]))").beyond_record(),
        [Variations, Comments, Information]
    );
}

#[test]
fn play_that_these_formats_cannot_hold_is_refused() {
    for (format, sgf, error) in [
        (Format::Lib, "(;SZ[19])", WriteError::Board("of 15x15")),
        (Format::Lib, "(;(;B[aa])(;AB[bb]))", WriteError::Setup),
        (
            Format::Lib,
            "(;B[aa](;W[bb])(;B[bb]))",
            WriteError::OutOfTurn(2),
        ),
        (Format::Pos, "(;)", WriteError::EmptyGame),
        (
            Format::Pos,
            &format!("({})", ";B[aa];W[aa]".repeat(113)),
            WriteError::TooManyMoves(225),
        ),
        (Format::Sav, "(;RU[renju];B[];W[aa])", WriteError::Pass(1)),
        (Format::Rif, "(;)", WriteError::ReadOnly),
    ] {
        assert_eq!(format.write_trees([&tree(sgf)]), Err(error));
    }
    assert_eq!(Format::Lib.write([&read("h8")]), Err(WriteError::Binary));
}

#[test]
fn a_psq_keeps_its_times() {
    let text = "Piskvorky 15x15, 0:0, 0\n8,8,0\n9,7,1532\nhomo-1\nhomo-2\n-1\n-1,renju\n";
    let through_sgf = tree(&tree(text).to_sgf().unwrap());
    assert_eq!(
        Format::Psq.write_trees([&through_sgf]).unwrap().bytes,
        text.as_bytes()
    );
}

#[test]
fn renlibs_own_files_are_read_to_their_end() {
    for (bytes, sgf) in [
        (&include_bytes!("data/lib-open-end.lib")[..], ";W[hg];B[jg]"),
        (include_bytes!("data/lib-saved-branch.lib"), ";W[hg];B[ig]"),
        (
            include_bytes!("data/lib-old-comment.lib"),
            "C[ok];W[hg];B[ig]",
        ),
    ] {
        let expected = Ok(tree(&format!("(;RU[renju];B[hh]{sgf})")));
        assert_eq!(open(Format::Lib, bytes), expected);
        assert_eq!(open(Format::Lib, &[bytes, b"\r\n"].concat()), expected);
    }
    assert_eq!(
        library(b"\x78\x20\xe1\0\x68\x40"),
        Ok(tree("(;RU[renju];B[hh]C[a];W[hg])"))
    );
}
