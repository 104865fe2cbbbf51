//! How each kind of game looks in `reihe play`, and what is said about its moves.

use std::io::{self, Write};

use reihe::chess::{BLACK, Chess, WHITE};
use reihe::play::{Seat, Status};
use reihe::tournament::{Action, Contest, Decision, Zone};
use reihe::{AnyGame, AnyMove, Game, Gomoku, Notation, Player};

use crate::chessboard;
use crate::terminal::rows::{describe_board, draw_board};

pub fn symbol<'a>(status: &Status<'a, AnyGame>, player: Player) -> &'a str {
    status.seats[player.index()].symbol()
}

pub fn draw(status: &Status<AnyGame>, out: &mut impl Write) -> io::Result<()> {
    match status.game {
        AnyGame::Rows(game) => {
            let symbols = Vec::from_iter(status.seats.iter().map(Seat::symbol));
            draw_board(game, &symbols, |_| ".", out)?;
            describe_board(game, &symbols, out)
        }
        AnyGame::Contest(contest) => draw_contest(status, contest, out),
        AnyGame::Chess(game) => draw_chess(status, game, out),
        other => writeln!(out, "{other}"),
    }
}

fn draw_chess(status: &Status<AnyGame>, game: &Chess, out: &mut impl Write) -> io::Result<()> {
    let viewer = match status.seats {
        [white, black] if white.level().is_some() && black.level().is_none() => BLACK,
        _ => WHITE,
    };
    chessboard::draw(out, game.position(), viewer, game.captured())?;
    match game.claimable_draw().filter(|_| status.outcome.is_none()) {
        Some(reason) => writeln!(out, "Type draw to claim a draw by {reason}."),
        None => Ok(()),
    }
}

/// Stones show their colour, as a swap would change the seat that they belong to.
fn draw_contest(
    status: &Status<AnyGame>,
    contest: &Contest,
    out: &mut impl Write,
) -> io::Result<()> {
    let offers = contest.offers();
    let zone: Vec<_> = match contest.decision() {
        Some(Decision::Place { zone, .. }) if zone != Zone::Anywhere => {
            contest.open_cells().collect()
        }
        _ => Vec::new(),
    };
    let free = |cell| match cell {
        _ if offers.contains(&cell) => "?",
        _ if zone.binary_search(&cell).is_ok() => "+",
        _ => ".",
    };
    draw_board(contest.board(), &["X", "O"], free, out)?;
    describe_board(contest.board(), &["X", "O"], out)?;

    let [black, white] =
        [Player::FIRST, Player::SECOND].map(|colour| symbol(status, contest.seat_of(colour)));
    writeln!(out, "\nBlack (X): {black}, White (O): {white}")?;
    if let Some(pattern) = contest.pattern().filter(|_| is_early(contest.board())) {
        writeln!(out, "Opening: {pattern} ({})", pattern.code())?;
    }
    let names = offers.iter().map(|&cell| contest.board().move_name(cell));
    match contest.declared() {
        _ if !offers.is_empty() => {
            writeln!(out, "On offer (?): {}", Vec::from_iter(names).join(" "))
        }
        Some(count) => writeln!(out, "Fifth moves declared: {count}"),
        None => Ok(()),
    }
}

/// How moves are typed.
pub fn help(game: &AnyGame) -> &'static str {
    match game {
        AnyGame::Rows(game) if game.rules().has_pops() => {
            "d or 4  drop a disc into that column\n\
             ^d      pull your disc from the bottom of that column\n\
             draw    claim a draw on a full board"
        }
        AnyGame::Rows(game) if game.rules().has_gravity() => "d or 4  drop a disc into that column",
        AnyGame::Contest(_) => {
            "h8      place, offer or select that cell; + marks where a confined stone may go\n\
             swap    exchange the colours; stay keeps them\n\
             more    in Swap2, place two more stones and let the opener choose\n\
             3       declare that many fifth moves\n\
             pass    in Renju, place nothing; two passes in a row draw"
        }
        AnyGame::Chess(_) => {
            "Nf3     play that move; g1f3, O-O and e8=Q work too, and White's pieces are the capitals\n\
             draw    claim a draw by repetition or the fifty-move rule"
        }
        _ => "b2      play on that cell",
    }
}

/// What the seat to move is to do.
pub fn task(game: &AnyGame) -> String {
    let AnyGame::Contest(contest) = game else {
        return "move".into();
    };
    match contest.decision() {
        // The prompt has to show the word to type.
        Some(Decision::SwapOrMore) => "swap, stay or type more to place two more".into(),
        due => due.unwrap_or(Decision::Move).to_string(),
    }
}

/// What a seat is said to do with a move that is legal now.
pub fn tell(game: &AnyGame, mv: AnyMove) -> String {
    let name = game.move_name(mv);
    match mv {
        AnyMove::Action(Action::More) => "places two more stones".into(),
        AnyMove::Action(Action::Pass) => "passes".into(),
        AnyMove::Action(Action::Swap | Action::Stay) => name + "s",
        AnyMove::Action(Action::Declare(_) | Action::Offer(_) | Action::Select(_)) => {
            name.replacen(' ', "s ", 1)
        }
        _ if let Some(col) = name.strip_prefix('^') => format!("pops {col}"),
        _ => format!("plays {name}"),
    }
}

/// Whether the longest opening could still be going on.
fn is_early(board: &Gomoku) -> bool {
    board.cells().iter().filter(|&&value| value != 0).count() <= 6
}
