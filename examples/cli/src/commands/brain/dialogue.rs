//! The dialogue with the manager, a line at a time.

use std::ops::RangeInclusive;
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use reihe::Rules;

use super::board::{self, Board, Order, Owner};
use super::inbox::Inbox;
use super::openings::{Negotiation, Swap2Choice};
use super::thinker::{Say, Thinker};
use super::yixin;
use crate::gomocup::split_word;

const ABOUT: &str = concat!(
    "name=\"reihe\", version=\"",
    env!("CARGO_PKG_VERSION"),
    "\""
);

/// The point by which Yixin-Board learns that there is no move. Nothing else ends its wait.
const NO_MOVE: &str = "-1,-1";

/// The sides of a board that the engine plays on.
pub const SIDES: RangeInclusive<usize> = 5..=27;

pub enum Reply {
    Nothing,
    Say(String),
    Quit,
}

pub struct Brain {
    thinker: Thinker,
    seed: u64,
    /// Whether `END` has cut a search short.
    has_ended: bool,
    board: Option<Board>,
    listing: Option<Listing>,
}

/// The points between a command and its `DONE`.
enum Listing {
    /// The board so far, or the error that `DONE` will get.
    Stones(Request, Result<Board>),
    /// They may follow a command of Yixin-Board's that we do not have.
    Unwanted,
}

#[derive(Clone, Copy)]
enum Request {
    Board,
    Swap2Board,
    YxBoard,
    /// The step, and the number of fifth moves if it has one.
    Soosyrv(u8, usize),
}

impl Brain {
    pub fn new(inbox: Inbox, seed: u64) -> Self {
        Self {
            thinker: Thinker::new(inbox),
            seed,
            has_ended: false,
            board: None,
            listing: None,
        }
    }

    /// Takes a line from the inbox.
    pub fn handle(&mut self, line: &str, say: Say) -> Reply {
        self.thinker.settings.is_yixin |= line.starts_with("yx");
        let answer = match split_word(line) {
            ("end", _) => return Reply::Quit,
            ("info", setting) => {
                self.thinker.settings.set(setting);
                return Reply::Nothing;
            }
            // The search that it was meant for has seen it in the inbox.
            ("yxstop", _) => return Reply::Nothing,
            ("yxhashclear", _) => {
                self.thinker.forget();
                return Reply::Nothing;
            }
            ("board", _) => return self.begin_listing(Request::Board),
            ("swap2board", _) => return self.begin_listing(Request::Swap2Board),
            ("yxboard", _) => return self.begin_listing(Request::YxBoard),
            (command, declared)
                if let Some(Ok(step @ 2..=6)) =
                    command.strip_prefix("yxsoosorvstep").map(str::parse) =>
            {
                return self.begin_listing(Request::Soosyrv(step, declared.parse().unwrap_or(0)));
            }
            ("done", _) if let Some(listing) = self.listing.take() => match listing {
                Listing::Stones(Request::Board, board) => self.answer_on(board, say),
                Listing::Stones(Request::Swap2Board, board) => self.answer_swap2(board, say),
                Listing::Stones(Request::Soosyrv(step, declared), board) => {
                    self.negotiate(board, |it| it.yixin_soosyrv(step, declared))
                }
                Listing::Stones(Request::YxBoard, Err(error)) => Err(error),
                Listing::Stones(Request::YxBoard, Ok(board)) => {
                    self.board = Some(board);
                    return Reply::Nothing;
                }
                Listing::Unwanted => return Reply::Nothing,
            },
            (command, rest) => match self.obey(command, rest, say) {
                Some(answer) => answer,
                None => return self.list_or_reject(line),
            },
        };
        if self.has_ended {
            return Reply::Quit;
        }
        self.listing = None;
        Reply::Say(answer.unwrap_or_else(|error| format!("ERROR {error}")))
    }

    /// Carries out a command of one line that is owed an answer, if it is a known one.
    fn obey(&mut self, command: &str, rest: &str, say: Say) -> Option<Result<String>> {
        Some(match command {
            "about" => Ok(ABOUT.to_owned()),
            "start" => self.start(rest),
            "rectstart" => (board::pair(rest))
                .and_then(|size| new_board(size, self.order()))
                .map(|board| self.start_afresh(board)),
            "restart" => self.emptied_board().map(|board| self.start_afresh(board)),
            "begin" => self.answer_on(self.board(), say),
            "turn" => self.answer_on(self.board_with(rest, Owner::Them), say),
            "play" => self.play(rest),
            "takeback" => self.take_back(rest),
            "yxshowinfo" => Ok(yixin::capabilities()),
            "yxnbest" => self.answer_with_lines(rest, say),
            "yxsearchdefend" => self.answer_for_mover(|thinker, board, started| {
                thinker.show_defences(board, started, say)
            }),
            "yxbalanceone" => self.balance(rest, 1, say),
            "yxbalancetwo" => self.balance(rest, 2, say),
            "yxswap2step1" => self.negotiate(self.emptied_board(), |it| it.yixin_swap2()),
            "yxswap2step2" | "yxswap2step3" => self.negotiate(self.board(), |it| it.yixin_swap2()),
            "yxsoosorvstep1" => self.negotiate(self.emptied_board(), |it| it.yixin_soosyrv(1, 0)),
            "yxshowforbid" => self.show_fouls(),
            _ => return None,
        })
    }

    fn begin_listing(&mut self, request: Request) -> Reply {
        self.listing = Some(Listing::Stones(request, self.emptied_board()));
        Reply::Nothing
    }

    fn list_or_reject(&mut self, line: &str) -> Reply {
        let unknown = Reply::Say(format!("UNKNOWN command {line:.40?}"));
        let is_point = line.starts_with(|c: char| c.is_ascii_digit() || c == '-');
        let (listing, reply) = match self.listing.take() {
            // The window asks after each move, so an answer would fill its log.
            _ if line.starts_with("yxquerydatabase") => (Listing::Unwanted, Reply::Nothing),
            _ if line.starts_with("yx") => (Listing::Unwanted, unknown),
            Some(Listing::Unwanted) if is_point => (Listing::Unwanted, Reply::Nothing),
            Some(Listing::Unwanted) | None => return unknown,
            Some(Listing::Stones(request, board)) => {
                let put = match request {
                    Request::Swap2Board | Request::Soosyrv(..) => Board::put_listed_in_turn,
                    Request::Board | Request::YxBoard => Board::put_listed,
                };
                let board = board.and_then(|mut board| put(&mut board, line).map(|()| board));
                (Listing::Stones(request, board), Reply::Nothing)
            }
        };
        self.listing = Some(listing);
        reply
    }

    fn board(&self) -> Result<Board> {
        self.board.clone().context("there is no board before START")
    }

    fn emptied_board(&self) -> Result<Board> {
        Ok(self.board()?.emptied(self.order()))
    }

    fn order(&self) -> Order {
        match self.thinker.settings.is_yixin {
            true => Order::RowFirst,
            false => Order::ColumnFirst,
        }
    }

    fn board_with(&self, point: &str, owner: Owner) -> Result<Board> {
        let mut board = self.board()?;
        board.put(board.cell(point)?, owner)?;
        Ok(board)
    }

    fn start(&mut self, size: &str) -> Result<String> {
        let numbers: Result<Vec<_>, _> = size.split_whitespace().map(str::parse).collect();
        let size = match numbers.as_deref() {
            Ok(&[side]) => (side, side),
            Ok(&[width, height]) => (width, height),
            _ => bail!("expected a size such as 15, not {size:?}"),
        };
        self.thinker.settings.is_yixin |= numbers?.len() == 2;
        let board = new_board(size, self.order())?;
        Ok(match self.thinker.settings.is_yixin {
            // Yixin-Board sends this before nearly every position, so the table stays.
            true => self.start_on(board),
            false => self.start_afresh(board),
        })
    }

    fn start_afresh(&mut self, board: Board) -> String {
        self.thinker.forget();
        self.start_on(board)
    }

    fn start_on(&mut self, board: Board) -> String {
        self.board = Some(board);
        self.thinker.settings.start_game();
        "OK".to_owned()
    }

    fn play(&mut self, point: &str) -> Result<String> {
        let board = self.board.insert(self.board_with(point, Owner::Us)?);
        Ok(board.name(board.cell(point)?))
    }

    fn take_back(&mut self, point: &str) -> Result<String> {
        let mut board = self.board()?;
        board.lift(board.cell(point)?)?;
        self.board = Some(board);
        Ok("OK".to_owned())
    }

    fn show_fouls(&self) -> Result<String> {
        let board = self.board()?.for_the_mover();
        let game = board.game(self.thinker.settings.variant()?)?;
        Ok(yixin::fouls(&board, &game))
    }

    /// Makes our move on the manager's `board`.
    fn answer_on(&mut self, board: Result<Board>, say: Say) -> Result<String> {
        self.find_move(board?, |thinker, board, started| {
            thinker.make_move(board, started, say)
        })
    }

    fn answer_with_lines(&mut self, count: &str, say: Say) -> Result<String> {
        let count = (count.parse().ok().filter(|&count| count > 0))
            .with_context(|| format!("expected a number of lines such as 3, not {count:?}"))?;
        self.answer_for_mover(|thinker, board, started| {
            thinker.show_lines(board, count, started, say)
        })
    }

    fn balance(&mut self, value: &str, stones: usize, say: Say) -> Result<String> {
        let value = value.parse().unwrap_or(0);
        self.answer_for_mover(|thinker, board, started| {
            thinker.balance(board, value, stones, started, say)
        })
    }

    fn answer_for_mover(
        &mut self,
        think: impl FnOnce(&mut Thinker, &mut Board, Instant) -> Result<String>,
    ) -> Result<String> {
        self.find_move(self.board()?.for_the_mover(), think)
    }

    fn find_move(
        &mut self,
        board: Board,
        think: impl FnOnce(&mut Thinker, &mut Board, Instant) -> Result<String>,
    ) -> Result<String> {
        match self.think_on(board, think) {
            Err(error) if self.thinker.settings.is_yixin => bail!("{error}\n{NO_MOVE}"),
            answer => answer,
        }
    }

    fn answer_swap2(&mut self, board: Result<Board>, say: Say) -> Result<String> {
        self.negotiate(board, |it| match it.swap2()? {
            Swap2Choice::Stones(laid) => {
                Ok(Vec::from_iter(laid.iter().map(|&cell| it.board.name(cell))).join(" "))
            }
            Swap2Choice::Black => Ok("SWAP".to_owned()),
            Swap2Choice::White => {
                it.board.change_sides();
                it.thinker.make_move(it.board, it.started, say)
            }
        })
    }

    fn negotiate(
        &mut self,
        board: Result<Board>,
        answer: impl FnOnce(&mut Negotiation) -> Result<String>,
    ) -> Result<String> {
        self.seed = self.seed.wrapping_add(1);
        let seed = self.seed;
        self.think_on(board?, |thinker, board, started| {
            answer(&mut Negotiation {
                thinker,
                board,
                started,
                seed,
            })
        })
    }

    /// Adopts the `board`, and runs our clock while `think` finds the answer.
    fn think_on(
        &mut self,
        board: Board,
        think: impl FnOnce(&mut Thinker, &mut Board, Instant) -> Result<String>,
    ) -> Result<String> {
        let started = Instant::now();
        let answer = think(&mut self.thinker, self.board.insert(board), started);
        self.thinker.settings.spend(started.elapsed());
        self.has_ended = self.thinker.has_ended(started);
        answer
    }
}

fn new_board((width, height): (usize, usize), order: Order) -> Result<Board> {
    // The crate's own error would name the height first.
    ensure!(
        SIDES.contains(&width) && SIDES.contains(&height),
        "the engine cannot play a board {width} wide and {height} high: \
         it needs from {} to {} rows and columns",
        SIDES.start(),
        SIDES.end()
    );
    Ok(Board::new(
        Rules::freestyle().with_size(height, width)?,
        order,
    ))
}
