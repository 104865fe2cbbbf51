//! Filters and diagrams.

use reihe::Player;
use reihe::record::{Cursor, Diagram, Filter};
use reihe::tournament::{Opening, Pattern};

use crate::{read, tree};

#[test]
fn a_game_is_picked_by_player_result_and_opening() {
    let game = tree("(;RU[Yamaguchi]PB[Jörg Ülo]PW[Player B]RE[W+R];B[hh];W[gh];B[gi];W[])");
    let on_board = tree("1212121");
    let pattern = |name| Pattern::all().find(|it| it.name() == name).unwrap();
    let any = Filter::new;
    for (filter, picked) in [
        (any(), [true, true]),
        (any().player("ülo JÖR").player("b"), [true, false]),
        (any().player("ülo player"), [false, false]),
        (any().player("player a"), [false, false]),
        (any().winner(Player::SECOND), [true, false]),
        (any().winner(Player::FIRST), [false, true]),
        (any().drawn(), [false, false]),
        (any().undecided(), [false, false]),
        (any().opening(Opening::Yamaguchi), [true, false]),
        (any().opening(Opening::Free), [false, true]),
        (any().pattern(pattern("Kagetsu")), [true, false]),
        (any().pattern(pattern("Kansei")), [false, false]),
    ] {
        assert_eq!(
            [&game, &on_board].map(|it| filter.matches(it)),
            picked,
            "{filter:?}"
        );
    }
}

#[test]
fn a_position_is_found_in_any_variation_image_and_order() {
    let game = "(;B[hh](;W[ig];B[jg];W[aa])(;W[hg];B[];W[hi])(;W[bb];B[cc];AE[bb][cc]AB[ih]))";
    for (game, position, is_reached) in [
        (game, "h8 i9 j9", true),
        (game, "g6 g7 h8", true),
        (game, "i9 h8 j9", false),
        (game, "h8 i9 j10", false),
        (game, "h8 i9 j9 a1", false),
        (game, "h8 g8 pass i8", true),
        (game, "(;AB[hh][hg])", true),
        (game, "h8 z26", false),
        (game, "44", false),
        ("1234", "5476", true),
        ("1234", "4321", false),
    ] {
        let filter = Filter::new().position(position).unwrap();
        assert_eq!(filter.matches(&tree(game)), is_reached, "{position}");
    }
    assert!(Filter::new().position("h8 ?").is_err());
}

/// The texts in an SVG at a point.
fn text_at(svg: &str, x: usize, y: usize) -> Vec<&str> {
    let is_there =
        |line: &&str| (y..y + 8).any(|y| line.starts_with(&format!("<text x=\"{x}\" y=\"{y}\"")));
    let lines = svg.lines().filter(is_there);
    lines
        .map(|line| line.split(['>', '<']).nth(2).unwrap())
        .collect()
}

#[test]
fn a_diagram_numbers_the_moves_and_lists_those_without_a_stone() {
    let svg = Diagram::from(&read("(;RU[renju]SZ[9:5]AW[cc];B[aa];W[];B[ie];W[aa])")).to_string();
    assert!(svg.contains("viewBox=\"0 0 424 290\""), "{svg}");
    assert_eq!(
        [text_at(&svg, 52, 52), text_at(&svg, 372, 212)],
        [["1"], ["3"]]
    );
    assert!(text_at(&svg, 132, 132).is_empty() && svg.contains("cx=\"132\" cy=\"132\""));
    assert!(svg.contains(">2: pass, 4: a5<"));
}

#[test]
fn labels_and_captions_stay_text() {
    let mut cursor = Cursor::new(tree("(;B[aa]LB[aa:<&>][ba:long label]TR[ca])"));
    cursor.forward();
    let svg = Diagram::from(&cursor)
        .with_caption("</text><script>\x1b")
        .to_string();
    assert_eq!(
        [text_at(&svg, 52, 52), text_at(&svg, 92, 52)],
        [["&lt;&amp;&gt;"], ["long…"]]
    );
    assert!(svg.contains("M132 52m") && svg.contains(">&lt;/text&gt;&lt;script&gt; <"));
}

#[test]
fn a_name_is_searched_by_words_in_any_alphabet() {
    for (name, word, is_found) in [
        ("Селиванов", "иван", false),
        ("Пётр Иванов", "иван", true),
        ("Müller", "ller", false),
        ("Mu\u{308}ller", "ller", false),
        ("Jean-Luc", "luc", true),
        ("张三丰", "三", true),
    ] {
        let game = tree(&format!("(;PB[{name}])"));
        assert_eq!(
            Filter::new().player(word).matches(&game),
            is_found,
            "{name}"
        );
    }
}

#[test]
fn a_search_holds_a_small_grid_for_each_open_variation() {
    let nested = "(;AB[aa:ZZ]".repeat(1000) + &"(;B[aa]))".repeat(1000);
    let game = tree(&format!("(;SZ[52]{nested})"));
    let filter = Filter::new().position("h8").unwrap();
    let memory = allocation_counter::measure(|| assert!(!filter.matches(&game)));
    assert!(memory.bytes_max < 2 * 1000 * 52 * 52, "{memory:?}");
}
