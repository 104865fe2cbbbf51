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
