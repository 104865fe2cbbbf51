//! How one game of a study looks, whether it is a row game or chess.

use eframe::egui::{RichText, Ui};
use reihe::{
    AnyGame, AnyMove, Game, Notation, Player,
    chess::{Chess, Position, WHITE, pgn},
    record::{Cursor, Info, Node, Tree},
    study::Study,
};

use super::{chess, lines::Advice, rows};
use crate::{
    board::{self, ChessBoard, Look, MoveInput, RowBoard},
    move_list::MoveList,
    screens::{
        Action,
        chess_game::{clock_text, paint_king},
        chess_setup::ChessSetup,
        contest::OPENINGS,
        row_game,
        row_setup::RowSetup,
    },
    widgets::{self, Card},
};

pub struct GameView {
    game_index: usize,
    title: String,
    board: Board,
    /// The event, the date and the like.
    pub heading: String,
    pub warnings: Vec<String>,
}

enum Board {
    Rows(RowBoard),
    Chess {
        board: ChessBoard,
        move_input: MoveInput,
        start: Box<Position>,
    },
}

impl GameView {
    pub fn new(study: &Study) -> Self {
        let (title, board) = match study.game() {
            AnyGame::Chess(game) => {
                let (board, move_input) = (ChessBoard::new(WHITE), MoveInput::default());
                let start = Box::new(game.start().clone());
                (
                    "Chess".into(),
                    Board::Chess {
                        board,
                        move_input,
                        start,
                    },
                )
            }
            _ => {
                let rules = study.cursor().tree().rules();
                (
                    row_game::title(rules),
                    Board::Rows(RowBoard::new(rules, Look::of(rules))),
                )
            }
        };
        Self {
            game_index: study.place().game,
            title,
            board,
            heading: heading(study.cursor().tree()),
            warnings: study.warnings(),
        }
    }

    pub fn game_index(&self) -> usize {
        self.game_index
    }

    pub fn title(&self) -> &str {
        &self.title
    }

    pub fn player_name(&self, player: Player) -> String {
        match &self.board {
            Board::Rows(board) => board.look().name(player),
            Board::Chess { .. } => Chess::new().side_name(player),
        }
    }

    /// Moves as the window writes them: cells in capitals.
    pub fn move_text(&self, names: &[String]) -> String {
        match (&self.board, names) {
            (Board::Rows(_), [name]) if name == "pass" => widgets::capitalised(name),
            (Board::Rows(_), _) => names.join(" ").to_uppercase(),
            (Board::Chess { .. }, _) => names.join(" "),
        }
    }

    pub fn node_name(&self, node: Node) -> String {
        match node.move_name() {
            Some(name) => self.move_text(&[name]),
            None if node.is_setup() => "Set-up".into(),
            None => "Note".into(),
        }
    }

    pub fn move_list(&self, study: &Study) -> MoveList {
        if let Board::Chess { start, .. } = &self.board {
            return MoveList::of_chess(start, study.line().map(|node| self.node_name(node)));
        }
        let mut ply = 0;
        MoveList::of_texts(study.line().map(|node| match node.player() {
            Some(_) => {
                ply += 1;
                format!("{ply}. {}", self.node_name(node))
            }
            None => self.node_name(node),
        }))
    }

    /// Drops a chess piece that was picked up in another position.
    pub fn put_piece_down(&mut self) {
        if let Board::Chess { move_input, .. } = &mut self.board {
            *move_input = MoveInput::default();
        }
    }

    pub fn show_players(&self, ui: &mut Ui, study: &Study) {
        let (game, tree) = (study.game(), study.cursor().tree());
        let players = match &self.board {
            Board::Chess { board, .. } => vec![board.bottom.next(2), board.bottom],
            // Of many players, two at a time: the one to move is always among them.
            Board::Rows(_) => {
                let first = game.to_move().index().saturating_sub(1);
                Player::all(game.players()).skip(first).take(2).collect()
            }
        };
        for player in players {
            let detail = [Info::Name(player), Info::Rank(player)].map(|it| tree.info(it));
            let clock = study.clock(player).map(clock_text);
            let card = Card {
                name: &self.player_name(player),
                detail: &join(detail, ", "),
                figure: RichText::new(clock.unwrap_or_default()).monospace(),
                is_to_move: study.cursor().outcome().is_none() && game.to_move() == player,
            };
            card.show(ui, |painter, rect| match &self.board {
                Board::Rows(board) => board.look().paint_icon(painter, player, rect),
                Board::Chess { .. } => paint_king(painter, player, rect),
            });
            if let AnyGame::Chess(game) = game {
                board::paint_captured(ui, player, game.captured());
            }
        }
    }

    /// Gives a move that the user makes on the board.
    pub fn show_board(&mut self, ui: &mut Ui, study: &Study, advice: &Advice) -> Option<AnyMove> {
        match (&mut self.board, study.game()) {
            (
                Board::Chess {
                    board, move_input, ..
                },
                AnyGame::Chess(game),
            ) => chess::show(ui, board, move_input, game, advice).map(AnyMove::from),
            (Board::Rows(board), AnyGame::Rows(game)) => {
                rows::show(ui, board, game, study.cursor().node(), advice).map(AnyMove::from)
            }
            _ => None,
        }
    }

    /// The screen that sets up a game from the study's place.
    pub fn play_on(study: &Study) -> Option<Action> {
        if let Some(board) = study.game().board() {
            return Some(Action::show(RowSetup::resuming(board.clone())));
        }
        let mut line = Cursor::any(study.cursor().tree().clone());
        line.go_to(study.place().node);
        line.promote();
        let record = pgn::Record::try_from(line.into_tree()).ok()?;
        Some(Action::show(ChessSetup::resuming(
            record,
            study.cursor().depth(),
        )))
    }
}

fn heading(tree: &Tree) -> String {
    let round = tree.info(Info::Round).map(|round| format!("Round {round}"));
    let opening = OPENINGS.iter().find(|&&(_, it)| tree.opening() == Some(it));
    let parts = [
        tree.info(Info::Title),
        tree.info(Info::Event),
        round.as_deref(),
        tree.info(Info::Place),
        tree.info(Info::Date),
        opening.map(|&(name, _)| name),
        tree.info(Info::Remark),
    ];
    join(parts, " · ")
}

fn join<const N: usize>(parts: [Option<&str>; N], between: &str) -> String {
    Vec::from_iter(parts.into_iter().flatten()).join(between)
}
