//! Swap2 and Soosyrv-8: the decisions of a [`Contest`] in the words of the protocol and of
//! Yixin-Board.

use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use reihe::ai::Playable;
use reihe::tournament::{Action, Contest, Decision, Opening};
use reihe::{Cell, Game, Level, Player};

use super::board::Board;
use super::thinker::Thinker;

/// One request in an opening.
pub struct Negotiation<'a> {
    pub thinker: &'a mut Thinker,
    /// It gets the stones that we lay.
    pub board: &'a mut Board,
    pub started: Instant,
    pub seed: u64,
}

/// What we make of the stones of Swap2.
pub enum Swap2Choice {
    /// We have added these, and the opponent chooses.
    Stones(Vec<Cell>),
    Black,
    /// The next stone is ours, and an ordinary move.
    White,
}

impl Negotiation<'_> {
    pub fn swap2(&mut self) -> Result<Swap2Choice> {
        let stones = self.board.cells().len();
        ensure!(
            matches!(stones, 0 | 3 | 5),
            "SWAP2BOARD takes 0, 3 or 5 stones, not {stones}"
        );
        let mut contest = self.contest(Opening::Swap2)?;
        let (us, mut laid) = (contest.to_move(), Vec::new());
        while contest.to_move() == us {
            // A stone may have to follow a choice of colour.
            let is_choice = matches!(
                contest.decision(),
                Some(Decision::Swap | Decision::SwapOrMore)
            );
            match self.decide(&mut contest, if is_choice { 2 } else { 1 })? {
                Action::Place(cell) => laid.push(cell),
                Action::More => {}
                _ if contest.colour_of(us) == Player::FIRST => return Ok(Swap2Choice::Black),
                _ => return Ok(Swap2Choice::White),
            }
        }
        Ok(Swap2Choice::Stones(laid))
    }

    /// The answer to `yxswap2step1` to `3`. If we take White, the window asks for the move itself.
    pub fn yixin_swap2(&mut self) -> Result<String> {
        let stones = self.board.cells().len();
        let swap = if stones == 3 { "SWAP1" } else { "SWAP2" };
        let lines = match self.swap2()? {
            Swap2Choice::Stones(laid) => self.numbered(stones + 1, laid),
            Swap2Choice::Black => vec![format!("{swap} YES")],
            Swap2Choice::White => vec![format!("{swap} NO")],
        };
        Ok(messages("SWAP2", lines))
    }

    /// The answer to `yxsoosorvstep1` to `6`. Steps 4 and 5 name the number of fifth moves.
    pub fn yixin_soosyrv(&mut self, step: u8, declared: usize) -> Result<String> {
        let stones = self.board.cells().len();
        let lines = match (step, stones) {
            (1, 0) => {
                let mut contest = self.contest(Opening::Soosyrv8)?;
                let laid = self.choose_cells(&mut contest, 3)?;
                self.numbered(1, laid)
            }
            (2, 3) | (4, 4) => {
                let mut contest = self.contest(Opening::Soosyrv8)?;
                if step == 4 {
                    contest.play(Action::Declare(declared))?;
                }
                let swaps = self.decide(&mut contest, 2)? == Action::Swap;
                vec![format!(
                    "SWAP{} {}",
                    step / 2,
                    if swaps { "YES" } else { "NO" }
                )]
            }
            (3, 3) => {
                let mut contest = self.contest(Opening::Soosyrv8)?;
                contest.play(Action::Stay)?;
                let (stone, number) =
                    (self.decide(&mut contest, 2)?, self.decide(&mut contest, 2)?);
                let (Action::Place(cell), Action::Declare(count)) = (stone, number) else {
                    bail!("no fourth stone was found");
                };
                vec![format!("MOVE4 {} {count}", self.point(cell))]
            }
            (5, 4) => {
                let mut contest = self.contest(Opening::Soosyrv8)?;
                contest.play(Action::Declare(declared))?;
                contest.play(Action::Stay)?;
                let offers = self.choose_cells(&mut contest, declared)?;
                let offers = offers.into_iter().map(|cell| self.point(cell));
                let words = ["REFRESH".into()]
                    .into_iter()
                    .chain(offers)
                    .chain(["DONE".into()]);
                words.map(|word| format!("MOVE5 {word}")).collect()
            }
            // The window lets symmetric offers pass, which a contest would refuse.
            (6, 5..) => {
                let offers = Vec::from_iter(self.board.cells().skip(4));
                offers.iter().try_for_each(|&cell| self.board.lift(cell))?;
                let worst = self.thinker.worst_of(self.board, offers, self.started)?;
                vec![format!("MOVE5C {}", self.point(worst))]
            }
            _ => bail!("step {step} of Soosyrv-8 cannot follow {stones} stones"),
        };
        Ok(messages("SOOSORV", lines))
    }

    /// The contest after the board's stones. Who holds which colour makes no difference to it.
    fn contest(&mut self, opening: Opening) -> Result<Contest> {
        let rules = self.board.rules(self.thinker.settings.variant()?)?;
        let mut contest = Contest::new(rules, opening)?;
        for cell in self.board.cells() {
            match contest.decision() {
                Some(Decision::SwapOrMore) => contest.play(Action::More)?,
                Some(Decision::Swap) => contest.play(Action::Stay)?,
                _ => {}
            }
            contest.play(Action::Place(cell))?;
        }
        // Its search needs the memory that ours holds.
        self.thinker.forget();
        Ok(contest)
    }

    /// Makes the decision that is due as Hard does, in one of so many `parts` of a move's time.
    fn decide(&mut self, contest: &mut Contest, parts: u32) -> Result<Action> {
        let settings = &self.thinker.settings;
        let limits = self
            .thinker
            .limits(self.started)?
            .memory(settings.memory()?);
        let limits = limits.time(settings.thinking_time()? / parts);
        let report = contest
            .computer(Level::Hard, self.seed)
            .search(contest, &limits);
        let action = report.context("the game is over")?.best;
        contest.play(action)?;
        if let Action::Place(cell) = action {
            self.board.put_in_turn(cell)?;
        }
        Ok(action)
    }

    fn choose_cells(&mut self, contest: &mut Contest, count: usize) -> Result<Vec<Cell>> {
        let cell = |_| {
            self.decide(contest, count as u32)?
                .cell()
                .context("no stone is due")
        };
        (0..count).map(cell).collect()
    }

    fn numbered(&self, first: usize, stones: Vec<Cell>) -> Vec<String> {
        let line = |(number, cell)| format!("MOVE{number} {}", self.point(cell));
        (first..).zip(stones).map(line).collect()
    }

    fn point(&self, cell: Cell) -> String {
        self.board.name(cell).replace(',', " ")
    }
}

fn messages(opening: &str, lines: Vec<String>) -> String {
    let message = |line| format!("MESSAGE {opening} {line}");
    Vec::from_iter(lines.into_iter().map(message)).join("\n")
}
