//! The manual's game of one's own.

use std::{error::Error, fmt};

use reihe::ai::analysis::Verdict;
use reihe::ai::{Limits, Playable, Score};
use reihe::record::Tree;
use reihe::study::Study;
use reihe::{Game, Notation, Outcome, Player, Reason};

use crate::written;

#[derive(Clone, Debug)]
struct Sticks {
    left: u8,
    taken: Vec<u8>,
}

#[derive(Debug)]
struct BadCount(u8);

impl fmt::Display for BadCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} sticks cannot be taken", self.0)
    }
}

impl Error for BadCount {}

impl Game for Sticks {
    type Move = u8;
    type Error = BadCount;

    fn players(&self) -> usize {
        2
    }

    fn to_move(&self) -> Player {
        [Player::FIRST, Player::SECOND][self.taken.len() % 2]
    }

    fn legal_moves(&self) -> impl Iterator<Item = u8> {
        1..=self.left.min(3)
    }

    fn play(&mut self, count: u8) -> Result<(), BadCount> {
        if !self.legal_moves().any(|legal| legal == count) {
            return Err(BadCount(count));
        }
        self.left -= count;
        self.taken.push(count);
        Ok(())
    }

    fn undo(&mut self) -> Option<u8> {
        let count = self.taken.pop()?;
        self.left += count;
        Some(count)
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.left == 0).then(|| Outcome::Win(self.to_move().next(2), Reason::Other))
    }

    fn key(&self) -> u64 {
        u64::from(self.left) << 1 | self.to_move().index() as u64
    }
}

impl Notation for Sticks {
    fn move_name(&self, count: u8) -> String {
        count.to_string()
    }
}

impl Playable for Sticks {}

#[test]
fn it_is_saved_as_a_record_opened_analysed_and_reviewed() {
    let start = Sticks {
        left: 10,
        taken: Vec::new(),
    };
    let mut game = start.clone();
    game.play_moves("2, 1, 1, 2, 1, 3").unwrap();
    assert_eq!(
        game.describe_outcome(game.outcome().unwrap()),
        "Player 2 wins"
    );
    let record = Tree::custom(&game).to_sgf().unwrap();

    let mut study = Study::read_custom(start.clone(), &record).unwrap();
    assert_eq!(study.warnings(), [""; 0]);
    let best = &study.analyse(3, &Limits::none()).lines[0];
    assert_eq!(
        (best.moves[0].as_str(), best.score),
        ("2", Score::Win { plies: 5 })
    );

    let review = study.review();
    let deciding = review.deciding_move().unwrap();
    assert_eq!((deciding.ply, deciding.verdict), (3, Verdict::MissedWin));
    assert_eq!(review.outcome(), game.outcome());

    let mut again = Study::read_custom(start, &written(&study)).unwrap();
    again.seek(3);
    assert!(again.switch_variation(1));
    assert_eq!(again.game().left, 4, "the better line takes three");
}
