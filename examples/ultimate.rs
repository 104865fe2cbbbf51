//! Ultimate tic-tac-toe as a game of one's own: `cargo run --release --example ultimate`.
//!
//! Nine small boards make a large one. The cell that is played names the board on which the opponent
//! must play, or leaves a free choice if that board is won or full. Three won boards in a line win.
//! Two levels play a match, which is then written as a record, opened and reviewed.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::{error::Error, fmt};

use reihe::play::{Match, Seat};
use reihe::{Game, Learnable, Level, Notation, Outcome, Player, Reason};
use reihe::{ai::Playable, record::Tree, study::Study};

/// Sets of the nine cells of a board, or of the nine boards, have a bit each in reading order.
const ALL: u16 = 0o777;
const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Move {
    board: usize,
    cell: usize,
}

#[derive(Clone, Debug, Default)]
struct Ultimate {
    /// For each player, the marks on each board, and the boards that are won.
    marks: [[u16; 9]; 2],
    won: [u16; 2],
    /// The boards that are won or full.
    closed: u16,
    history: Vec<Move>,
}

#[derive(Debug)]
struct Illegal;

impl fmt::Display for Illegal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("that cell is taken, or not on a board that may be played")
    }
}

impl Error for Illegal {}

fn has_line(set: u16) -> bool {
    LINES.iter().any(|&line| line & !set == 0)
}

fn members(set: u16) -> impl Iterator<Item = usize> {
    (0..9).filter(move |bit| set >> bit & 1 == 1)
}

impl Move {
    /// From the top left of the whole 9×9 grid.
    fn row_and_col(self) -> (usize, usize) {
        (
            self.board / 3 * 3 + self.cell / 3,
            self.board % 3 * 3 + self.cell % 3,
        )
    }
}

impl Ultimate {
    fn free(&self, board: usize) -> u16 {
        ALL & !(self.marks[0][board] | self.marks[1][board])
    }

    fn playable_boards(&self) -> u16 {
        match self.history.last() {
            _ if self.outcome().is_some() => 0,
            Some(last) if self.closed >> last.cell & 1 == 0 => 1 << last.cell,
            _ => ALL & !self.closed,
        }
    }

    /// Makes or removes the mover's mark.
    fn toggle(&mut self, Move { board, cell }: Move) {
        let mover = self.to_move().index();
        self.marks[mover][board] ^= 1 << cell;
        let is_won = has_line(self.marks[mover][board]);
        let set = |boards: u16, is_in| boards & !(1 << board) | u16::from(is_in) << board;
        self.won[mover] = set(self.won[mover], is_won);
        self.closed = set(self.closed, is_won || self.free(board) == 0);
    }
}

impl Game for Ultimate {
    type Move = Move;
    type Error = Illegal;

    fn players(&self) -> usize {
        2
    }

    fn to_move(&self) -> Player {
        [Player::FIRST, Player::SECOND][self.history.len() % 2]
    }

    fn legal_moves(&self) -> impl Iterator<Item = Move> {
        let on_board = |board| members(self.free(board)).map(move |cell| Move { board, cell });
        members(self.playable_boards()).flat_map(on_board)
    }

    fn play(&mut self, mv: Move) -> Result<(), Illegal> {
        let has = |set: u16, bit| bit < 9 && set >> bit & 1 == 1;
        if !(has(self.playable_boards(), mv.board) && has(self.free(mv.board), mv.cell)) {
            return Err(Illegal);
        }
        self.toggle(mv);
        self.history.push(mv);
        Ok(())
    }

    fn undo(&mut self) -> Option<Move> {
        let mv = self.history.pop()?;
        self.toggle(mv);
        Some(mv)
    }

    fn outcome(&self) -> Option<Outcome> {
        let last_mover = self.to_move().next(2);
        match has_line(self.won[last_mover.index()]) {
            true => Some(Outcome::Win(last_mover, Reason::Row)),
            false => (self.closed == ALL).then_some(Outcome::Draw(Reason::FullBoard)),
        }
    }

    /// The marks do not tell where the next one must go, so that is part of the position.
    fn key(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self.marks, self.playable_boards()).hash(&mut hasher);
        hasher.finish()
    }
}

impl Notation for Ultimate {
    /// `a1` is at the bottom left, and `e5` in the middle.
    fn move_name(&self, mv: Move) -> String {
        let (row, col) = mv.row_and_col();
        format!("{}{}", char::from(b'a' + col as u8), 9 - row)
    }

    fn side_name(&self, player: Player) -> String {
        ["X", "O"][player.index()].into()
    }
}

impl Playable for Ultimate {
    /// Counts the lines that a player can still make, on the large board and on the open small ones.
    fn evaluate(&self, player: Player) -> i32 {
        let lines = |own: u16, barred: u16| -> i32 {
            let open = LINES.iter().filter(|&&line| line & barred == 0);
            open.map(|line| (line & own).count_ones().pow(2) as i32)
                .sum()
        };
        let worth = |us: usize| {
            let small = |board| lines(self.marks[us][board], self.marks[1 - us][board]);
            let large = lines(self.won[us], self.closed & !self.won[us]);
            40 * large + 3 * members(ALL & !self.closed).map(small).sum::<i32>()
        };
        worth(player.index()) - worth(1 - player.index())
    }
}

impl Learnable for Ultimate {
    /// The mover's marks, the opponent's, and the boards that may be played.
    fn planes_shape(&self) -> [usize; 3] {
        [3, 9, 9]
    }

    fn encode<T: From<u8> + Clone>(&self, planes: &mut [T]) {
        let (us, playable) = (self.to_move().index(), self.playable_boards());
        for (board, cell) in (0..81).map(|at| (at / 9, at % 9)) {
            let bits = [
                self.marks[us][board] >> cell,
                self.marks[1 - us][board] >> cell,
                playable >> board,
            ];
            for (plane, bit) in planes.chunks_mut(81).zip(bits) {
                plane[self.action_of(Move { board, cell })] = (bit as u8 & 1).into();
            }
        }
    }

    fn action_count(&self) -> usize {
        81
    }

    fn action_of(&self, mv: Move) -> usize {
        let (row, col) = mv.row_and_col();
        9 * row + col
    }

    fn move_of(&self, action: usize) -> Result<Move, Illegal> {
        let (row, col) = (action / 9, action % 9);
        let (board, cell) = (row / 3 * 3 + col / 3, row % 3 * 3 + col % 3);
        Ok(Move { board, cell })
    }
}

/// The record of a game between two levels.
fn record_of_match(levels: [Level; 2], seed: u64) -> Result<String, Box<dyn Error>> {
    let mut table = Match::new(Ultimate::default(), levels.map(Seat::computer))?.with_seed(seed);
    while table.status().computer_to_move.is_some() {
        table.play_computer()?;
    }
    Ok(Tree::custom(table.game()).to_sgf()?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let record = record_of_match([Level::Three, Level::Eight], reihe::random_seed())?;
    println!(
        "Level 3 against level 8:
{record}"
    );

    let review = Study::read_custom(Ultimate::default(), &record)?.review();
    println!("{}", review.conclusion());
    for player in Player::all(2) {
        let name = Ultimate::default().side_name(player);
        let accuracy = review.accuracy(player).ok_or("nobody has moved")?;
        println!("{name} played with an accuracy of {accuracy:.0}%.");
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use reihe::{Conformance, ai::guided::SelfPlay, ai::guided::Settings};

    use super::*;

    #[test]
    fn it_keeps_the_promises_of_its_traits() {
        let suite = Conformance::of(Ultimate::default());
        suite.notation().playable().learnable().check().unwrap();
    }

    #[test]
    fn the_numbers_of_games_are_the_known_ones() {
        fn perft(game: &mut Ultimate, depth: u32) -> usize {
            let moves = Vec::from_iter(game.legal_moves());
            if depth == 1 {
                return moves.len();
            }
            let after = |mv| {
                game.play(mv).unwrap();
                let count = perft(game, depth - 1);
                game.undo();
                count
            };
            moves.into_iter().map(after).sum()
        }
        let counts = [1, 2, 3, 4, 5, 6, 7].map(|depth| perft(&mut Ultimate::default(), depth));
        assert_eq!(
            counts,
            [81, 720, 6336, 55_080, 473_256, 4_020_960, 33_782_544]
        );
    }

    #[test]
    fn a_higher_level_wins_and_its_record_opens() {
        let record = record_of_match([Level::One, Level::Six], 1).unwrap();
        let mut study = Study::read_custom(Ultimate::default(), &record).unwrap();
        study.seek(usize::MAX);
        assert_eq!(
            study.game().outcome().unwrap().winner(),
            Some(Player::SECOND)
        );
    }

    #[test]
    fn it_plays_itself_with_a_network() {
        let mut play =
            SelfPlay::with_starts([Ultimate::default()], 1, Settings::for_self_play(4)).unwrap();
        while play.finished_games() == 0 {
            play.answer(&[0.0; 81], &[0.0]).unwrap();
        }
        assert!(play.take_samples().len() >= 17);
    }
}
