//! Real files, from the folder that `REIHE_CORPUS` names.

use std::{env, fs, path::Path};

use reihe::record::{Format, Record, RulesSource};
use reihe::{Outcome, Player};

use crate::{rules, variants};

fn winner(record: &Record) -> &'static str {
    match record.replay().outcome().map(Outcome::winner) {
        Some(Some(Player::FIRST)) => "black",
        Some(Some(_)) => "white",
        Some(None) => "draw",
        None => "none",
    }
}

#[test]
#[ignore = "needs REIHE_CORPUS"]
fn corpus_records_agree_with_their_index() {
    let folder = Path::new(&env::var_os("REIHE_CORPUS").unwrap()).join("records");
    let index = fs::read_to_string(folder.join("index.tsv")).unwrap();
    assert!(index.lines().count() > 1);
    for row in index.lines().skip(1) {
        let fields: Vec<_> = row.split('\t').collect();
        let [name, _, _, rule, size, moves, won_by, how, ..] = fields[..] else {
            panic!("short row: {row}");
        };
        let (file, number) = name.split_once('#').unwrap_or((name, "1"));
        let read = |text: &str, rules| {
            let mut games = Format::detect(file, text).read(text, rules);
            games
                .nth(number.parse::<usize>().unwrap() - 1)
                .unwrap()
                .unwrap()
        };
        let text = fs::read_to_string(folder.join(file)).unwrap();
        let expected = rules(&format!("{rule}:{size}x{size}"));
        for text in variants(&text).iter().chain([&text]) {
            let record = read(text, Some(rules(rule)));
            assert_eq!(record.rules(), expected, "{name}");
            assert_eq!(record.moves().count().to_string(), moves, "{name}");
            assert_eq!(winner(&record), won_by, "{name}");
            let refused = record
                .replay()
                .error()
                .and_then(|error| error.move_number());
            let occupied = how.contains("occupied").then(|| record.moves().count());
            assert_eq!(refused, occupied, "{name}");
        }

        let record = read(&text, None);
        if record.stated_rules().is_some() {
            assert_eq!(
                (record.rules(), record.rules_source()),
                (expected, RulesSource::File)
            );
        }
        for format in [Format::Sgf, Format::Psq] {
            let again = format
                .read_first(&format.write([&record]).unwrap(), None)
                .unwrap();
            assert!(again.moves().eq(record.moves()), "{name} as {format}");
            assert_eq!(again.stated_result(), record.stated_result());
        }
    }
}

#[test]
#[ignore = "needs REIHE_CORPUS"]
fn corpus_records_pass_through_trees_whole() {
    let folder = Path::new(&env::var_os("REIHE_CORPUS").unwrap()).join("records");
    let mut games = 0;
    for path in fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()) {
        let Some(format) = Format::from_file_name(path.to_str().unwrap()) else {
            continue;
        };
        let text = fs::read_to_string(&path).unwrap();
        let mut written = String::new();
        for (tree, record) in format.read_trees(&text, None).zip(format.read(&text, None)) {
            let tree = tree.unwrap();
            assert_eq!(Record::from(&tree), record.unwrap(), "{path:?}");
            assert_eq!(crate::tree(&tree.to_sgf().unwrap()), tree, "{path:?}");
            written += &tree.to_sgf().unwrap();
            games += 1;
        }
        if format == Format::Sgf {
            let values = text.split('[').skip(1).filter_map(|it| it.split_once(']'));
            for (value, _) in values.filter(|(value, _)| *value != "gb2312") {
                assert!(
                    written.contains(&value.replace('\r', "")),
                    "{path:?} loses {value}"
                );
            }
        }
    }
    assert!(games > 60);
}

#[cfg(feature = "files")]
#[test]
#[ignore = "needs REIHE_CORPUS"]
fn corpus_libraries_agree_with_their_index() {
    let folder = Path::new(&env::var_os("REIHE_CORPUS").unwrap()).join("renlib");
    let index = fs::read_to_string(folder.join("index.tsv")).unwrap();
    assert!(index.lines().count() > 1);
    for row in index.lines().skip(1) {
        let [name, stones, main_line] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("short row: {row}");
        };
        // Without the name, which must not be needed.
        let file = fs::File::open(folder.join(name)).unwrap();
        let mut games = reihe::files::open("", file).unwrap();
        let (format, tree) = (games.format(), games.next().unwrap().unwrap());
        assert_eq!(Some(format), Format::from_file_name(name));
        let cells = tree.nodes().filter_map(|node| node.cell());
        assert_eq!(cells.count().to_string(), stones, "{name}");
        let line = Format::Moves.write_lossy([&Record::from(&tree)]).unwrap();
        assert_eq!(line.trim(), main_line, "{name}");
        let written = format.write_trees([&tree]).unwrap();
        assert_eq!(written.losses, [], "{name}");
        assert_eq!(
            format.read_trees(&written.bytes, None).next(),
            Some(Ok(tree))
        );
    }
}

#[test]
#[ignore = "needs REIHE_CORPUS"]
fn corpus_verdicts_name_the_colour_that_the_judges_file_name_does() {
    let folder = Path::new(&env::var_os("REIHE_CORPUS").unwrap()).join("records");
    let mut games = 0;
    for path in fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        if name.starts_with("gomocup202") {
            let record = crate::read(&fs::read_to_string(&path).unwrap());
            let winner = record.stated_outcome().unwrap().winner();
            assert!(
                name.ends_with(&format!("_{}", winner.map_or(0, Player::number))),
                "{name}"
            );
            games += 1;
        }
    }
    assert!(games > 40);
}
