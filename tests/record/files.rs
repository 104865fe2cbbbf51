//! Opening any file, and reading it in parts.

use std::fs;
use std::io::{self, Read};

use reihe::Player;
use reihe::files::{self, OpenError, Options};
use reihe::record::{Format, Info, Loss, MAX_TEXT_LEN, ReadErrorKind};

use crate::tree;

/// More than two of the parts in which a file is read.
const LONG: usize = 600_000;

struct Broken;

impl Read for Broken {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::other("unplugged"))
    }
}

fn repeated(text: &str) -> String {
    text.repeat(LONG / text.len())
}

#[test]
fn the_content_tells_the_format_and_the_name_helps() {
    let game = tree("(;RU[renju];B[hh];W[ig];B[ii])");
    for format in [
        Format::Sgf,
        Format::Psq,
        Format::Moves,
        Format::Lib,
        Format::Sav,
        Format::Pos,
    ] {
        let bytes = format.write_trees([&game]).unwrap().bytes;
        for name in ["", "a.txt", "a.lib", "a.POS", "a.sav"] {
            let options = Options::new().rules(game.rules());
            let games = options.open(name, &bytes[..]).unwrap();
            assert_eq!(games.format(), format, "{name}");
            assert_eq!(games.collect::<Vec<_>>(), [Ok(game.clone())]);
        }
    }
    for (name, bytes, format) in [
        ("old.lib", &b"\x78\x00\x69\x40"[..], Format::Lib),
        ("cut.pos", b"\x05pq", Format::Pos),
        ("", b"\nh8i9j7k6l5", Format::Moves),
        ("", "1".repeat(50).as_bytes(), Format::Columns),
    ] {
        assert_eq!(files::open(name, bytes).unwrap().format(), format);
    }
}

#[test]
fn what_only_looks_like_a_list_is_refused() {
    let refusal = |bytes: &[u8]| files::open("", bytes).unwrap_err();
    assert!(matches!(refusal(b"PK\x03\x04\0\0"), OpenError::Unknown));
    assert!(matches!(
        refusal(b"[White \"a\"]\n\n1. e4 e5"),
        OpenError::Pgn
    ));
    assert!(matches!(refusal(b"7,7\n6,7\n6,6\n"), OpenError::Pairs));
    let named = Options::new().format(Format::Columns);
    assert_eq!(named.open("", &b"7,7\n6,7\n6,6\n"[..]).unwrap().count(), 3);
}

#[test]
fn parts_give_the_same_games_and_errors_as_the_whole() {
    let long = |mark: &str| mark.repeat(150);
    let playok = include_str!("data/playok.txt").replace("PlayOK", &long("黑"));
    let texts = [
        repeated(&format!(
            "(;C[{}];B[hh](;W[aa])(;W[bb])) and (;B[zz])\r\n",
            long("黑)")
        )) + "(;B[",
        format!(
            "\u{feff}{}",
            repeated(&format!("(;C[{}];B[hh])(;SZ[0])", long("é")))
        ),
        repeated(&(playok.clone() + &playok.replace("k8", "z8")).replace('\n', "\r\n")),
        repeated(&format!("h8 i9 # {}\r", long("x"))) + "a1\nb1 1-0\nh8\ni9\n",
        repeated(&format!("h8\n# {}\ni9\n1-0\nz0 0-1\n", long("x"))),
        format!("h8\n{}i9", repeated("# a comment\n")),
        repeated(&format!("4453 # {}\n48\n", long("x"))),
        format!("Piskvorky 15x15, 0:0, 0\n8,8,5\n{}9,9,0\n", repeated(" \n")),
    ];
    for text in texts {
        let games = files::open("", text.as_bytes()).unwrap();
        let whole: Vec<_> = games.format().read_trees(&text, None).collect();
        assert!(games.eq(whole), "{}", &text[..20]);
    }
}

#[test]
fn each_game_has_its_encoding_and_a_decoding_error_its_place() {
    let games = [
        &b"(;CA[gbk]PB[\xba\xda]C["[..],
        &[b'x'; 200],
        b"])\n(;PB[\xe9\xbb\x91])\n",
    ]
    .concat();
    let bytes = [games.repeat(3000), b"(;PB[\xff])".into()].concat();
    let mut games = files::open("", &bytes[..]).unwrap();
    for tree in games.by_ref().take(6000) {
        assert_eq!(tree.unwrap().info(Info::Name(Player::FIRST)), Some("黑"));
    }
    assert_eq!(games.by_ref().count(), 1);
    let misfit = games.misfit().unwrap().to_string();
    assert_eq!(misfit, "line 6001, column 6: the bytes are not UTF-8");
}

#[test]
fn a_library_is_read_and_written_in_a_code_page() {
    let (gbk, game) = ("gbk".parse().unwrap(), tree("(;RU[renju];B[hh]C[黑])"));
    let bytes = files::write_library(&game, gbk).unwrap().bytes;
    assert!(bytes.ends_with(b"\x08\xba\xda\0"));
    let mut named = Options::new().encoding(gbk).open("", &bytes[..]).unwrap();
    assert_eq!(
        (named.next(), named.misfit()),
        (Some(Ok(game.clone())), None)
    );
    let unnamed = files::open("", &bytes[..]).unwrap();
    assert_eq!(
        unnamed.misfit().unwrap().to_string(),
        "byte 25: the bytes are not UTF-8"
    );
    let latin_1 = files::write_library(&game, "latin1".parse().unwrap());
    assert_eq!(latin_1.unwrap().losses, [Loss::Comments, Loss::Characters]);
}

#[test]
fn memory_does_not_grow_with_the_file() {
    let pad = " ".repeat(500);
    for (start, game) in [
        (
            "<database>",
            format!("<game><move>h8 i9</move>{pad}</game>"),
        ),
        ("", format!("(;B[hh]{pad})")),
        ("", include_str!("data/playok.txt").to_string() + &pad),
        ("", format!("h8 i9{pad}\n")),
    ] {
        let peak = |count| {
            let text = start.to_string() + &game.repeat(count);
            let read = || {
                assert_eq!(
                    files::open("", text.as_bytes()).unwrap().flatten().count(),
                    count
                );
            };
            allocation_counter::measure(read).bytes_max
        };
        let (few, many) = (peak(1_500), peak(4_500));
        assert!(many < few + few / 10, "{few} {many} {game}");
    }
}

#[test]
fn an_endless_game_is_refused_at_the_limit() {
    let endless = "\u{feff}(;)(;C[".as_bytes().chain(io::repeat(b'x'));
    let mut counted = endless.take(u64::MAX);
    let games: Vec<_> = files::open("", &mut counted).unwrap().collect();
    assert_eq!(
        games.last().unwrap().as_ref().unwrap_err().kind(),
        &ReadErrorKind::TooLong
    );
    assert!(u64::MAX - counted.limit() < (MAX_TEXT_LEN + LONG) as u64);
}

#[test]
fn a_failure_to_read_ends_the_file() {
    assert!(matches!(files::open("", Broken), Err(OpenError::Io(_))));
    let text = repeated(&format!("(;C[{}])", "x".repeat(1000)));
    let mut games: Vec<_> = files::open("", text.as_bytes().chain(Broken))
        .unwrap()
        .collect();
    assert_eq!(
        games.pop().unwrap().unwrap_err().kind(),
        &ReadErrorKind::Io("unplugged".into())
    );
    assert!(games.len() > 500 && games.iter().all(Result::is_ok));
}

#[cfg(feature = "chess")]
#[test]
fn chess_streams_as_it_reads_whole() {
    let game = format!(
        "[Event \"a\"]\n\n1. e4 (1. d4 {{{}\n[Site \"b\"]}}) 1-0\n{{End}}\n\n",
        "é ".repeat(99)
    );
    let text = repeated(&(game.clone() + &game.replace("e4", "e5")));
    let whole: Vec<_> = Format::Pgn.read_trees(&text, None).collect();
    assert!(whole.iter().step_by(2).all(Result::is_ok));
    assert!(files::open_any("", text.as_bytes()).unwrap().eq(whole));
}

#[test]
fn a_file_is_saved_whole_or_left_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let [path, twin] = ["game.sgf", "twin.sgf"].map(|name| folder.path().join(name));
    files::save(&path, &b"old"[..]).unwrap();
    fs::hard_link(&path, &twin).unwrap();
    assert!(files::save(&path, b"half".chain(Broken)).is_err());
    assert_eq!(fs::read(&path).unwrap(), b"old");

    files::save(
        &path,
        fs::File::open(&twin).unwrap().chain(&b" and new"[..]),
    )
    .unwrap();
    assert_eq!(
        [&path, &twin].map(|it| fs::read_to_string(it).unwrap()),
        ["old and new", "old"]
    );
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn saving_follows_a_link_and_keeps_the_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [path, link] = ["game.sgf", "link.sgf"].map(|name| folder.path().join(name));
    fs::write(&path, "old").unwrap();
    symlink(&path, &link).unwrap();
    for (mode, content) in [(0o440, "old"), (0o640, "new")] {
        fs::set_permissions(&path, fs::Permissions::from_mode(mode)).unwrap();
        assert_eq!(files::save(&link, &b"new"[..]).is_ok(), content == "new");
        assert_eq!(fs::read_to_string(&path).unwrap(), content);
        assert_eq!(
            fs::metadata(&path).unwrap().permissions().mode() & 0o777,
            mode
        );
    }
    assert!(link.is_symlink());
}

#[cfg(unix)]
#[test]
fn saving_through_a_dangling_link_makes_its_target() {
    let folder = tempfile::tempdir().unwrap();
    let [path, link] = ["game.sgf", "link.sgf"].map(|name| folder.path().join(name));
    std::os::unix::fs::symlink("game.sgf", &link).unwrap();
    files::save(&link, &b"new"[..]).unwrap();
    assert_eq!(fs::read_to_string(path).unwrap(), "new");
    assert!(link.is_symlink());
}
