//! Real PGN files, from the folder that `REIHE_CORPUS` names.

use std::{env, fs, path::Path};

use crate::{only_record, records};

#[test]
#[ignore = "needs REIHE_CORPUS"]
fn corpus_games_end_as_expected_and_survive_writing() {
    let folder = Path::new(&env::var_os("REIHE_CORPUS").unwrap()).join("chess");
    let expected = fs::read_to_string(folder.join("expected.tsv")).unwrap();
    let mut expected: Vec<_> = expected.lines().collect();
    let mut found = Vec::new();
    for file in fs::read_dir(folder.join("pgn"))
        .unwrap()
        .map(Result::unwrap)
    {
        let text = fs::read_to_string(file.path()).unwrap();
        for (index, record) in records(&text).iter().enumerate() {
            let (name, plies) = (file.file_name(), record.moves().len());
            let (end, result) = (record.end(), record.stated_result());
            found.push(format!(
                "{}\t{index}\t{plies}\t{end}\t{result}",
                name.display()
            ));

            let copy = only_record(&record.to_string());
            assert_eq!(copy.tree(), record.tree(), "{}", name.display());
        }
    }
    expected.sort();
    found.sort();
    assert_eq!(found, expected);
}
