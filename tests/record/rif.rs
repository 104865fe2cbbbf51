//! RenjuNet's database.

use reihe::record::{Format, Info, Record, Tree};
use reihe::tournament::Opening;
use reihe::{Player, files};

use crate::{actions, moves, rules, variants};

const GAME: &str = include_str!("data/game.rif");

fn games(file: impl AsRef<[u8]>) -> Vec<Result<Tree, String>> {
    let games = files::open("", file.as_ref()).unwrap();
    assert_eq!(games.format(), Format::Rif);
    games.map(|it| it.map_err(|it| it.to_string())).collect()
}

fn game(rule: &str, attributes: &str, moves: &str) -> Tree {
    let game = format!("<game rule='5' {attributes}><move>{moves}</move></game>");
    let text = format!("<database><rule id='5' {rule}><info/></rule>{game}</database>");
    games(text).remove(0).unwrap()
}

#[test]
fn a_game_has_what_the_tables_say() {
    let tables = "<cities><city id='4' name='X & Y'/></cities><tournaments><tournament id='3' \
        name='A &amp; B' city='4' start='2020-01-02'/></tournaments><games>";
    let text = (GAME.replace("<games>", tables))
        .replace("bresult", "tournament='3' round='2' bresult")
        .replace("rapid", "&lt;r&#228;<![CDATA[<p>]]>id<br/>!");
    for text in variants(&text)[..4].iter().chain([&text]) {
        let [Ok(tree)] = &games(text)[..] else {
            panic!("{:?}", games(text));
        };
        let record = Record::from(tree);
        assert_eq!(
            (moves(&record), record.rules()),
            ("h8 h9 i8 a1 j8 c1 k8 e1 l8".into(), rules("renju"))
        );
        assert_eq!(
            record.replay().outcome().unwrap().winner(),
            Some(Player::FIRST)
        );
        assert_eq!((tree.opening(), tree.contest()), (Some(Opening::Rif), None));
        for (info, text) in [
            (Info::Name(Player::SECOND), "Player B"),
            (Info::Result, "B+"),
            (Info::Event, "A & B"),
            (Info::Round, "2"),
            (Info::Date, "2020-01-02"),
            (Info::Place, "X & Y"),
            (Info::Remark, "Final (game 1); <rä<p>id!"),
        ] {
            assert_eq!(tree.info(info), Some(text));
        }
        assert_eq!(&crate::tree(&tree.to_sgf().unwrap()), tree);
    }
    assert_eq!(moves(&crate::read(GAME)), "h8 h9 i8 a1 j8 c1 k8 e1 l8");
}

#[test]
fn the_rules_go_by_category_and_name() {
    for (rule, name, opening) in [
        ("name='Classic' category='1'", "renju", None),
        ("name='Swap' category='1'", "renju", None),
        ("name='Taraguchi' category='1'", "renju", None),
        (
            "name='Gomoku - Swap 2' category='2'",
            "standard",
            Some(Opening::Swap2),
        ),
        ("name='Other' category='2'", "standard", None),
        ("", "renju", None),
    ] {
        let tree = game(rule, "", "");
        assert_eq!(
            (tree.rules(), tree.opening()),
            (rules(name), opening),
            "{rule}"
        );
    }
}

#[test]
fn a_game_goes_through_its_procedure_where_the_file_tells_it() {
    let ten = "a1 a2 a3 a4 a5 a6 a7 a8 a9";
    let offers = ten
        .split(' ')
        .map(|cell| format!("offer {cell},"))
        .collect::<String>();
    let with_ten = format!("h8,stay,h9,swap,i8,stay,g8,declare 10,{offers}offer g9,select g9,f7");
    for (rule, swap, alt, told) in [
        (
            "RIF",
            "R",
            "j9",
            "h8,h9,i8,swap,g8,offer j9,offer g9,select g9,f7",
        ),
        (
            "Yamaguchi",
            "-",
            "j9",
            "h8,h9,i8,declare 2,stay,g8,offer j9,offer g9,select g9,f7",
        ),
        (
            "Soosyrv-8",
            "-R",
            "j9,a1",
            "h8,h9,i8,stay,g8,declare 3,swap,offer j9,offer a1,offer g9,select g9,f7",
        ),
        (
            "Taraguchi-10",
            "R--R-",
            "51",
            "h8,swap,h9,stay,i8,stay,g8,swap,g9,stay,f7",
        ),
        ("Taraguchi-10", "-R-", ten, &with_ten),
        // Not told, told in unknown marks, or against the procedure.
        ("RIF", "", "j9", ""),
        ("RIF", "R", "", ""),
        ("RIF", "?", "j9", ""),
        ("RIF", "RR", "j9", ""),
        ("RIF", "R", "h8", ""),
        ("Soosyrv-8", "--", "", ""),
        ("Taraguchi-10", "-----", "j9 a1", ""),
    ] {
        let attributes = format!("swap='{swap}' alt='{alt}'");
        let tree = game(&format!("name='{rule}'"), &attributes, "h8 h9 i8 g8 g9 f7");
        assert_eq!(actions(&tree), told, "{rule} {attributes}");
        assert_eq!(Record::from(&tree).replay().moves().len(), 6);
        let is_kept = |tag: &str| tag.starts_with("swap:") || tag.starts_with("alt:");
        assert_eq!(tree.root().property("TAGS").any(is_kept), told.is_empty());
    }
}

#[test]
fn a_bad_game_does_not_lose_the_others_but_broken_xml_ends_the_file() {
    let outcomes = |text: &str| -> Vec<_> {
        let count = |tree: Tree| (tree.nodes().count() - 1).to_string();
        let games = games(format!("<database>\n<game><move>h8</move></game>\n{text}"));
        games
            .into_iter()
            .skip(1)
            .map(|it| it.map_or_else(|error| error, count))
            .collect()
    };
    let off_board = "line 3, column 13: \"p1\" is off the 15x15 board";
    assert_eq!(
        outcomes("<game><move>p1</move></game><game/></database>"),
        [off_board, "0"]
    );
    assert_eq!(
        outcomes(""),
        ["line 3, column 1: the file ends before </database>"]
    );
    assert_eq!(
        outcomes("<game><move>h8"),
        ["line 3, column 15: the file ends before </game>"]
    );
    for broken in [
        "<game id=1/><game/>",
        "<game id='1/><game/>",
        "<!-- <game/>",
    ] {
        let outcomes = outcomes(broken);
        assert!(
            outcomes.len() == 1 && outcomes[0].starts_with("line 3, column 1: broken XML"),
            "{outcomes:?}"
        );
    }
    assert_eq!(
        games("<database/>"),
        [Err("line 1, column 1: the text holds no game".into())]
    );
}

#[test]
fn the_declared_encoding_holds() {
    let text = GAME
        .replace("\"1.0\"", "'1.0' encoding='ISO-8859-1'")
        .replace("\"A\"", "\"Ä\"");
    let latin_1: Vec<_> = text.chars().map(|c| c as u8).collect();
    let utf_16: Vec<_> = format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for bytes in [latin_1, utf_16] {
        let tree = games(bytes).remove(0).unwrap();
        assert_eq!(tree.info(Info::Name(Player::FIRST)), Some("Player Ä"));
    }
}

#[test]
fn tables_that_come_last_are_refused_and_not_guessed() {
    let text = "<database><games><game rule='7' black='1'><move>h8</move></game></games>\n\
        <rules><rule id='7' name='Gomoku' category='2'/></rules></database>";
    let [Err(game), Err(table)] = &games(text)[..] else {
        panic!("{:?}", games(text))
    };
    assert!(game.contains("its rule \"7\"; name the rules") && table.contains("after the games"));
    let mut named = Format::Rif.read(text, Some(rules("standard")));
    assert_eq!(moves(&named.next().unwrap().unwrap()), "h8");
}
