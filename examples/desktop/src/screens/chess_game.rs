//! Playing chess.

use std::time::Duration;

use eframe::egui::{Key, Painter, Rect, RichText, Sense, Ui};
use reihe::{
    Game, Player,
    chess::{BLACK, Chess, Move, MoveError, Piece, PieceKind, WHITE},
    play::{Match, MatchError},
    record::{Cursor, Info, Tree},
};

use super::{Action, Screen, Tick, chess_setup::ChessSetup};
use crate::{
    board::{self, ChessBoard, ChessScene, Input, MoveInput},
    keys,
    move_list::MoveList,
    table::{self, Table},
    theme,
    widgets::{self, Card, Command},
};

pub const SIDES: [&str; 2] = ["White", "Black"];
/// Below this a clock turns red and shows tenths.
const LOW_TIME: Duration = Duration::from_secs(20);
const CLOCK_TICK: Duration = Duration::from_millis(100);

pub struct ChessGame {
    table: Table<Chess>,
    board: ChessBoard,
    /// The choices that led here, for a new game.
    setup: ChessSetup,
    /// The revision of the match to which the fields below belong.
    revision: Option<u64>,
    moves: MoveList,
    move_input: MoveInput,
}

impl ChessGame {
    pub fn new(play: Match<Chess>, setup: ChessSetup, seed: u64) -> Self {
        let table = Table::new(play, seed);
        Self {
            board: ChessBoard::new(humans(&table).first().copied().unwrap_or(WHITE)),
            table,
            setup,
            revision: None,
            moves: MoveList::default(),
            move_input: MoveInput::default(),
        }
    }

    fn refresh(&mut self) {
        let revision = self.table.status().revision;
        if self.revision.replace(revision) != Some(revision) {
            let game = self.table.game();
            self.moves = MoveList::of_chess(game.start(), game.move_list().map(|mv| mv.san));
            self.move_input = MoveInput::default();
        }
    }

    fn player(&self, ui: &mut Ui, player: Player) {
        let status = self.table.status();
        let (seat, left) = (
            &status.seats[player.index()],
            status.time_left.unwrap_or_default()[player.index()],
        );
        let colour = if left < LOW_TIME {
            theme::RED
        } else {
            theme::TEXT
        };
        let card = Card {
            name: seat.name(),
            detail: &widgets::occupant(seat),
            figure: RichText::new(clock_text(left)).monospace().color(colour),
            is_to_move: status.to_move == Some(player),
        };
        card.show(ui, |painter, rect| paint_king(painter, player, rect));
        board::paint_captured(ui, player, status.game.captured());
    }

    fn endings(&mut self, ui: &mut Ui) {
        let (is_running, humans) = (self.table.status().outcome.is_none(), humans(&self.table));
        let can_claim = is_running && self.table.game().claimable_draw().is_some();
        let loser = self
            .table
            .human_to_move()
            .or(humans.first().copied())
            .filter(|_| is_running);
        let draw = match humans.len() {
            2 if !can_claim => Command::new("Agree draw").only_if(is_running),
            _ => Command::new("Claim draw").only_if(can_claim),
        };
        let resign = Command::new("Resign").only_if(loser.is_some());
        _ = match (widgets::commands(ui, [draw, resign]), loser) {
            ([true, _], _) if can_claim => self.table.request(Match::claim_draw),
            ([true, _], _) => self.table.request(Match::agree_draw),
            ([_, true], Some(loser)) => self.table.request(|play| play.resign(loser)),
            _ => Ok(()),
        };
    }

    fn show_board(&mut self, ui: &mut Ui) {
        if keys::pressed(ui, Key::F) {
            self.board.flip();
        }
        let game = self.table.game();
        let scene = ChessScene {
            position: game.position(),
            played: game.history().len(),
            last: game.history().next_back(),
            hint: self.table.hint(),
            move_input: &self.move_input,
            arrows: &[],
            input: Input::all_if(self.table.human_to_move().is_some()),
        };
        let picked = self.board.show(ui, &scene);
        if let Some(mv) = self.move_input.take(ui, game.position(), picked) {
            self.play(mv);
            ui.ctx().request_repaint();
        }
    }

    fn play(&mut self, mv: Move) {
        match self.table.request(|play| play.play(mv)) {
            // A click far from the piece only puts it down.
            Ok(()) | Err(MatchError::Illegal(MoveError::CannotReach(..))) => {}
            Err(error) => self.table.refuse(error),
        }
    }
}

/// Chess programs write and expect no finer clock times than tenths of a second.
fn in_whole_tenths(time: Duration) -> Duration {
    let tenths = time.subsec_millis() / 100;
    Duration::new(time.as_secs(), tenths * 100_000_000)
}

impl Screen for ChessGame {
    fn title(&self) -> String {
        "Chess".into()
    }

    fn show(&mut self, ui: &mut Ui, tick: Tick) -> Option<Action> {
        self.table.update(ui.ctx(), tick);
        if self.table.status().outcome.is_none() {
            ui.ctx().request_repaint_after(CLOCK_TICK);
        }
        let wants_new_game = widgets::side(ui, |ui| {
            let wants_new_game = widgets::foot(ui, |ui| {
                self.player(ui, self.board.bottom);
                self.endings(ui);
                self.table.controls(ui)
            });
            self.refresh();
            self.player(ui, self.board.bottom.next(2));
            self.moves.show(ui, self.moves.len(), Sense::hover());
            wants_new_game
        });
        let action = widgets::middle(ui, |ui| {
            let check = self
                .table
                .game()
                .position()
                .is_check()
                .then(|| "check".into());
            let action = self.table.banner(ui, check);
            self.show_board(ui);
            action
        });
        action.or_else(|| wants_new_game.then(|| Action::show(self.setup.clone())))
    }

    fn keys(&self) -> Vec<keys::Help> {
        let board = [
            ("Arrows", "Choose a square"),
            ("Enter, Space", "Pick up a piece, or put it down"),
            ("F", "Turn the board round"),
        ];
        [&board[..], &table::KEYS].concat()
    }

    fn is_game(&self) -> bool {
        true
    }

    fn can_save(&self) -> bool {
        true
    }

    fn to_tree(&self) -> Option<Tree> {
        let mut cursor = Cursor::any(Tree::from(self.table.as_match()));
        for (player, seat) in Player::all(2).zip(self.table.status().seats) {
            cursor.set_info(Info::Name(player), &widgets::occupant(seat));
        }
        while cursor.forward() {
            cursor.set_clock(cursor.node().clock().map(in_whole_tenths));
        }
        Some(cursor.into_tree())
    }
}

fn humans(table: &Table<Chess>) -> Vec<Player> {
    let seats = table.status().seats;
    [WHITE, BLACK]
        .into_iter()
        .filter(|player| seats[player.index()].level().is_none())
        .collect()
}

pub fn paint_king(painter: &Painter, player: Player, rect: Rect) {
    painter.rect_filled(rect, 6, board::square_colour(player == BLACK));
    board::paint_piece(painter, Piece::new(player, PieceKind::King), rect);
}

/// Rounded up, so that only a fallen flag shows zero.
pub fn clock_text(left: Duration) -> String {
    if left < LOW_TIME {
        let tenths = left.as_nanos().div_ceil(100_000_000);
        return format!("{}.{}", tenths / 10, tenths % 10);
    }
    let seconds = left.as_nanos().div_ceil(1_000_000_000);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
