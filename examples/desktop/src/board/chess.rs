//! The chessboard.

use std::mem;

use eframe::egui::{
    Align2, Color32, FontId, Key, Painter, PointerButton, Pos2, Rect, Response, Sense, StrokeKind,
    Ui, Vec2, emath::easing, vec2,
};
use reihe::{
    Cell, Game, Player,
    chess::{Chess, Move, Piece, Position, Square, WHITE},
};

use super::{
    Input, Look, Pick, Scene, View, animation::Animation, move_input::MoveInput, notes,
    pieces::paint_piece,
};
use crate::{
    keys,
    theme::{self, rgb},
    widgets,
};

pub struct ChessBoard {
    move_input: MoveInput,
    /// Of the position to which that belongs.
    key: u64,
    /// The keyboard's row and column on the screen. It is shown from a key until a click.
    cursor: (usize, usize),
    is_cursor_shown: bool,
    dragged: Option<Square>,
    /// The last drag. A piece that was carried to its square need not slide there.
    carried: Option<Move>,
    animation: Animation,
}

/// What the squares show.
struct ChessScene<'a> {
    position: &'a Position,
    last: Option<Move>,
    hint: Option<Move>,
    selected: Option<Square>,
    has_coordinates: bool,
}

/// Where the squares lie on the screen.
#[derive(Clone, Copy)]
struct Squares {
    board: Rect,
    is_turned: bool,
}

impl ChessBoard {
    pub fn new(key: u64) -> Self {
        Self {
            move_input: MoveInput::default(),
            key,
            cursor: (6, 4),
            is_cursor_shown: false,
            dragged: None,
            carried: None,
            animation: Animation::default(),
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        game: &Chess,
        whole: Scene<'_>,
        view: View,
    ) -> Option<Pick> {
        if mem::replace(&mut self.key, game.key()) != game.key() || whole.input == Input::None {
            (self.move_input, self.dragged) = (MoveInput::default(), None);
        }
        let scene = &ChessScene {
            position: game.position(),
            last: game.history().next_back(),
            hint: whole.hint.and_then(|mv| mv.try_into().ok()),
            selected: self.move_input.selected,
            has_coordinates: !view.hides_coordinates,
        };
        let (room, response) =
            ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        let side = ((room.size().min_elem() - 12.0) / 8.0).floor().max(1.0);
        let corner = (room.center() - Vec2::splat(4.0 * side)).round();
        let board = Rect::from_min_size(corner, Vec2::splat(8.0 * side));
        let squares = Squares {
            board,
            is_turned: view.is_turned,
        };

        let painter = ui.painter();
        painter.rect_filled(board.expand(6.0), 8, rgb(0x5b3f2a));
        let targets = self.move_input.targets(scene.position);
        for square in Square::all() {
            let is_target = targets.contains(&square);
            paint_square(painter, squares, square, scene, is_target);
            widgets::describe(ui, squares.rect(square), response.id.with(square), || {
                scene.words(square, is_target) + &whole.words_on(cell_of(square))
            });
        }
        self.animation.follow(ui.ctx(), game.history().len());
        self.paint_pieces(painter, squares, scene, response.interact_pointer_pos());
        for &(mv, colour) in whole.arrows.iter().rev() {
            let Ok(mv) = Move::try_from(mv) else { continue };
            let [from, to] = [mv.from, mv.to].map(|square| squares.rect(square).center());
            notes::paint_arrow(painter, from, to, side * 0.16, colour.gamma_multiply(0.8));
        }
        for square in Square::all() {
            for note in whole.notes_on(cell_of(square)) {
                note.paint(painter, squares.rect(square), Look::Pieces, None);
            }
        }
        if whole.input == Input::None {
            return None;
        }
        let typed = (whole.input == Input::All).then(|| self.read_keys(ui, squares));
        let picked = typed
            .flatten()
            .or(self.read_mouse(&response, squares, scene));
        if let Some(square) = squares.at(self.cursor).filter(|_| self.is_cursor_shown) {
            painter.rect_stroke(
                squares.rect(square),
                4,
                (3.0, theme::BLUE),
                StrokeKind::Inside,
            );
        }
        match whole.input {
            Input::Cells => picked.map(cell_of).map(Pick::Cell),
            _ => Some(Pick::Move(
                self.move_input.take(ui, game.position(), picked)?.into(),
            )),
        }
    }

    fn paint_pieces(
        &self,
        painter: &Painter,
        squares: Squares,
        scene: &ChessScene<'_>,
        pointer: Option<Pos2>,
    ) {
        let held = self
            .dragged
            .filter(|&square| scene.selected == Some(square))
            .zip(pointer);
        let lifted = held.or_else(|| self.sliding(painter, squares, scene.last?));
        let standing = Square::all()
            .filter(|&square| lifted.is_none_or(|(home, _)| home != square))
            .map(|square| (square, squares.rect(square).center()));
        for (square, centre) in standing.chain(lifted) {
            if let Some(piece) = scene.position.piece_at(square) {
                let rect = Rect::from_center_size(centre, squares.rect(square).size());
                paint_piece(painter, piece, rect);
            }
        }
    }

    /// The square of the piece that has moved, and where it is on its way there.
    fn sliding(&self, painter: &Painter, squares: Squares, mv: Move) -> Option<(Square, Pos2)> {
        let is_carried = self.carried == Some(Move::new(mv.from, mv.to));
        let progress = self
            .animation
            .progress(painter.ctx())
            .filter(|_| !is_carried)?;
        let [from, to] = [mv.from, mv.to].map(|square| squares.rect(square).center());
        Some((mv.to, from.lerp(to, easing::cubic_out(progress))))
    }

    fn read_keys(&mut self, ui: &Ui, squares: Squares) -> Option<Square> {
        for key in keys::typed(ui) {
            if let Some((down, right)) = keys::arrow(key) {
                let step = |place: usize, by| place.saturating_add_signed(by).min(7);
                self.cursor = (step(self.cursor.0, down), step(self.cursor.1, right));
                self.is_cursor_shown = true;
            } else if matches!(key, Key::Enter | Key::Space) {
                self.is_cursor_shown = true;
                return squares.at(self.cursor);
            }
        }
        None
    }

    /// A drag picks the square where it starts, and then the one where it ends.
    fn read_mouse(
        &mut self,
        response: &Response,
        squares: Squares,
        scene: &ChessScene<'_>,
    ) -> Option<Square> {
        let pointed = squares.under(response.interact_pointer_pos()?);
        self.is_cursor_shown = false;
        if response.drag_started_by(PointerButton::Primary) {
            let origin = response.ctx.input(|input| input.pointer.press_origin());
            self.dragged = origin.and_then(|point| squares.under(point));
            self.dragged
                .filter(|&square| scene.selected != Some(square))
        } else if response.drag_stopped() {
            let from = self.dragged.take()?;
            let to = pointed.filter(|&to| to != from && scene.selected == Some(from))?;
            self.carried = Some(Move::new(from, to));
            Some(to)
        } else {
            pointed.filter(|_| response.clicked())
        }
    }
}

impl Squares {
    /// The row and column on the screen.
    fn place(self, square: Square) -> (usize, usize) {
        match self.is_turned {
            false => (7 - square.rank(), square.file()),
            true => (square.rank(), 7 - square.file()),
        }
    }

    fn at(self, place: (usize, usize)) -> Option<Square> {
        Square::all().find(|&square| self.place(square) == place)
    }

    fn under(self, point: Pos2) -> Option<Square> {
        Square::all().find(|&square| self.rect(square).contains(point))
    }

    fn rect(self, square: Square) -> Rect {
        let ((row, col), size) = (self.place(square), self.board.size() / 8.0);
        Rect::from_min_size(self.board.min + vec2(col as f32, row as f32) * size, size)
    }
}

impl ChessScene<'_> {
    fn words(&self, square: Square, is_target: bool) -> String {
        let piece = self
            .position
            .piece_at(square)
            .map_or("free".into(), |piece| {
                format!(
                    "{} {}",
                    if piece.player == WHITE {
                        "white"
                    } else {
                        "black"
                    },
                    piece.kind
                )
            });
        let mark = match square {
            _ if is_target => ", target",
            _ if self.selected == Some(square) => ", selected",
            _ if self.position.checked_king() == Some(square) => ", in check",
            _ if touches(self.hint, square) => ", hint",
            _ => "",
        };
        format!("{square}: {piece}{mark}")
    }
}

pub fn cell_of(square: Square) -> Cell {
    Cell::new(7 - square.rank(), square.file())
}

fn touches(mv: Option<Move>, square: Square) -> bool {
    mv.is_some_and(|mv| mv.from == square || mv.to == square)
}

pub fn square_colour(is_light: bool) -> Color32 {
    rgb(if is_light { 0xefdcb8 } else { 0xb58a62 })
}

fn paint_square(
    painter: &Painter,
    squares: Squares,
    square: Square,
    scene: &ChessScene<'_>,
    is_target: bool,
) {
    let (rect, plain) = (squares.rect(square), square_colour(square.is_light()));
    let (centre, side, green) = (rect.center(), rect.width(), rgb(0x2f8f52));
    let fill = match square {
        _ if scene.selected == Some(square) => plain.lerp_to_gamma(green, 0.6),
        _ if touches(scene.last, square) => plain.lerp_to_gamma(theme::GOLD, 0.5),
        _ => plain,
    };
    painter.rect_filled(rect, 0, fill);
    if scene.position.checked_king() == Some(square) {
        for reach in [0.5, 0.46, 0.42, 0.38] {
            painter.circle_filled(centre, side * reach, rgb(0xe01b24).gamma_multiply(0.35));
        }
    }
    if touches(scene.hint, square) {
        painter.rect_stroke(rect, 0, (side * 0.07, green), StrokeKind::Inside);
    }
    if is_target {
        match scene.position.piece_at(square) {
            Some(_) => painter.circle_stroke(centre, side * 0.41, (side * 0.08, green)),
            None => painter.circle_filled(centre, side * 0.15, green.gamma_multiply(0.85)),
        };
    }
    let (name, (row, col)) = (square.to_string(), squares.place(square));
    let font = FontId::monospace((side * 0.17).round().max(9.0));
    let (inside, ink) = (rect.shrink(side * 0.03), theme::darker(plain, 0.55));
    if row == 7 && scene.has_coordinates {
        painter.text(
            inside.right_bottom(),
            Align2::RIGHT_BOTTOM,
            &name[..1],
            font.clone(),
            ink,
        );
    }
    if col == 0 && scene.has_coordinates {
        painter.text(inside.left_top(), Align2::LEFT_TOP, &name[1..], font, ink);
    }
}

/// A line of the pieces that `captor` has taken, the most valuable first.
pub fn paint_captured(ui: &mut Ui, captor: Player, captured: impl Iterator<Item = Piece>) {
    const SIDE: f32 = 24.0;
    let mut pieces: Vec<_> = captured.filter(|piece| piece.player != captor).collect();
    pieces.sort_by(|a, b| b.cmp(a));
    let (id, rect) = ui.allocate_space(vec2(ui.available_width(), SIDE));
    if pieces.is_empty() {
        return;
    }
    let step = ((rect.width() - SIDE) / pieces.len() as f32).min(SIDE * 0.75);
    let width = SIDE + step * (pieces.len() - 1) as f32;
    // Black pieces would be lost on the dark panel.
    ui.painter()
        .rect_filled(rect.with_max_x(rect.left() + width), 6, rgb(0x8893a8));
    for (index, &piece) in pieces.iter().enumerate() {
        let corner = rect.min + vec2(step * index as f32, 0.0);
        paint_piece(
            ui.painter(),
            piece,
            Rect::from_min_size(corner, Vec2::splat(SIDE)),
        );
    }
    widgets::describe(ui, rect, id, || {
        let kinds: Vec<_> = pieces.iter().map(|piece| piece.kind.to_string()).collect();
        format!("Captured: {}", kinds.join(", "))
    });
}
