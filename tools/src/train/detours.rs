//! Positions that a search meets on its way, each with the verdict of a search of its own.
//!
//! The moves of a game are chosen by looking ahead, so its positions are better for the last mover
//! than they seem. Most of those that a search has to judge are not.

use std::fmt;

use rand::{RngExt, rngs::Xoshiro256PlusPlus as Rng};
use reihe::ai::internals::engine::Encoder;
use reihe::ai::{Engine, Limits, Report, Search};
use reihe::{Cell, Game, Gomoku};

use super::self_play::{Value, WIN, value_of};

/// A search is stopped so often to see where it is.
const STOPS: u32 = 4;
/// Beyond so many stones it is stopped ever less, or drawn games would give most detours.
const MIDDLE_GAME: u32 = 30;

/// It displays as `ply,value,row,col` for the best move, followed by `,row,col` for each of its own.
#[derive(Debug, PartialEq, Eq)]
pub struct Detour {
    /// It leaves the game after so many moves.
    pub ply: usize,
    /// There is at least one.
    pub moves: Vec<Cell>,
    /// The best move at its end, and that move's value.
    pub best: (Cell, Value),
}

/// Collects the detours of one game.
pub struct Scout {
    /// With a table of its own, so that the game's searches do not sway its verdicts.
    judge: Engine,
    encoder: Encoder,
    pub detours: Vec<Detour>,
}

impl Scout {
    pub fn new(judge: Engine, encoder: Encoder) -> Self {
        Self {
            judge,
            encoder,
            detours: Vec::new(),
        }
    }

    /// Has the engine search for so many nodes, and takes detours from where it is at random times.
    pub fn search(
        &mut self,
        engine: &mut Engine,
        game: &Gomoku,
        nodes: u64,
        rng: &mut Rng,
    ) -> Option<Report<Cell>> {
        let (stones, mut left) = (game.history().len() as u32, nodes);
        for _ in 0..STOPS * MIDDLE_GAME / stones.max(MIDDLE_GAME) {
            let slice = rng.random_range(0..=nodes / u64::from(STOPS));
            left -= slice;
            engine.search(game, &Limits::none().nodes(slice));
            let detour = self.judge(game, engine.current_line(), nodes);
            self.detours.extend(detour);
        }
        engine.search(game, &Limits::none().nodes(left))
    }

    fn judge(&mut self, game: &Gomoku, moves: Vec<Cell>, nodes: u64) -> Option<Detour> {
        let mut end = game.clone();
        let is_legal = !moves.is_empty() && moves.iter().all(|&it| end.play(it).is_ok());
        if !is_legal || !self.encoder.is_quiet(end.history()) {
            return None;
        }
        let report = self.judge.search(&end, &Limits::none().nodes(nodes))?;
        Some(Detour {
            ply: game.history().len(),
            moves,
            best: (report.best, value_of(report.score)),
        })
    }
}

impl Detour {
    /// Reads a detour from this game back, unless the text is damaged or its moves break the rules.
    pub fn parse(game: &Gomoku, text: &str) -> Option<Self> {
        let numbers = text.split(',').map(|number| number.parse().ok());
        let numbers = numbers.collect::<Option<Vec<i32>>>()?;
        let ([[ply, value], best, moves @ ..], []) = numbers.as_chunks() else {
            return None;
        };
        let cell = |&[row, col]: &[i32; 2]| Cell::new(row as usize, col as usize);
        let detour = Self {
            ply: *ply as usize,
            moves: moves.iter().map(cell).collect(),
            best: (cell(best), *value),
        };
        let mut end = Gomoku::with_rules(game.rules());
        let mut line = (game.history().take(detour.ply)).chain(detour.moves.iter().copied());
        let is_sound = detour.ply < game.history().len()
            && !moves.is_empty()
            && (-WIN..=WIN).contains(value)
            && line.all(|it| end.play(it).is_ok())
            && end.play(detour.best.0).is_ok();
        is_sound.then_some(detour)
    }
}

impl fmt::Display for Detour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.ply, self.best.1)?;
        let mut cells = [&self.best.0].into_iter().chain(&self.moves);
        cells.try_for_each(|cell| write!(f, ",{},{}", cell.row, cell.col))
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use reihe::Rules;

    use super::*;

    fn opening() -> Gomoku {
        let mut game = Gomoku::with_rules(Rules::renju());
        for (row, col) in [(7, 7), (6, 8), (5, 9), (5, 7), (9, 8), (7, 9)] {
            game.play(Cell::new(row, col)).unwrap();
        }
        game
    }

    #[test]
    fn taking_detours_leaves_the_search_as_it_is() {
        let (game, mut rng) = (opening(), Rng::seed_from_u64(0));
        let engine = Engine::new(game.rules(), 0).unwrap();
        let whole = engine.clone().search(&game, &Limits::none().nodes(2000));
        let mut scout = Scout::new(engine.clone(), Encoder::new(game.rules(), true));
        for _ in 0..10 {
            let sliced = scout.search(&mut engine.clone(), &game, 2000, &mut rng);
            let verdict = |report: &Report<Cell>| (report.best, report.score);
            assert_eq!(sliced.as_ref().map(verdict), whole.as_ref().map(verdict));
        }
        assert!(scout.detours.iter().any(|it| it.moves.len() > 2));
    }

    #[test]
    fn a_damaged_detour_is_refused() {
        let parse = |text| Detour::parse(&opening(), text);
        assert_eq!(parse("2,-9,1,1,5,9").unwrap().to_string(), "2,-9,1,1,5,9");
        let (no_move, torn, too_late) = ("2,-9,1,1", "2,-9,1,1,5,9,4", "6,-9,1,1,2,2");
        let (taken, off_the_board) = ("2,-9,1,1,7,7", "2,-9,1,15,5,9");
        for text in ["", no_move, torn, too_late, taken, off_the_board] {
            assert_eq!(parse(text), None, "{text}");
        }
    }
}
