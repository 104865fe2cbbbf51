//! Making a chess move out of the squares that the user picks.

use eframe::egui::{Key, Ui, Vec2};
use reihe::{
    Player,
    chess::{Move, MoveError, Piece, PieceKind, Position, Square, WHITE},
};

use super::{chess::square_colour, pieces::paint_piece};
use crate::{theme, widgets};

#[derive(Default)]
pub struct MoveInput {
    pub selected: Option<Square>,
    /// A pawn's move that waits for the choice of a piece.
    promoting: Option<Move>,
}

impl MoveInput {
    /// Takes what was picked in this frame, and gives a move, legal or not, once it is complete.
    pub fn take(&mut self, ui: &Ui, position: &Position, picked: Option<Square>) -> Option<Move> {
        if let Some(square) = picked {
            ui.ctx().request_repaint();
            return self.pick(position, square);
        }
        let mv = self.promoting?;
        let (kind, is_dismissed) = ask_for_piece(ui, position.to_move());
        self.promoting.take_if(|_| is_dismissed || kind.is_some());
        Some(mv.with_promotion(kind?))
    }

    pub fn targets(&self, position: &Position) -> Vec<Square> {
        let moves = self.selected.map(|from| position.legal_moves_from(from));
        moves.into_iter().flatten().map(|mv| mv.to).collect()
    }

    fn pick(&mut self, position: &Position, square: Square) -> Option<Move> {
        let is_own = position
            .piece_at(square)
            .is_some_and(|piece| piece.player == position.to_move());
        match self.selected.take() {
            Some(from) if from == square => {}
            _ if is_own => self.selected = Some(square),
            Some(from) if position.needs_promotion(from, square) => {
                self.promoting = Some(Move::new(from, square));
            }
            // A click far from the piece only puts it down.
            Some(from) => {
                let is_far = |mv| matches!(position.san(mv), Err(MoveError::CannotReach(..)));
                return Some(Move::new(from, square)).filter(|&mv| !is_far(mv));
            }
            None => {}
        }
        None
    }
}

/// The piece that was chosen, and whether the dialogue was dismissed.
fn ask_for_piece(ui: &Ui, player: Player) -> (Option<PieceKind>, bool) {
    widgets::dialogue(ui.ctx(), "Promote the pawn", |ui| {
        let mut chosen = None;
        ui.visuals_mut().widgets.inactive.weak_bg_fill = square_colour(true);
        ui.visuals_mut().widgets.hovered.weak_bg_fill = theme::GOLD;
        ui.visuals_mut().widgets.active.weak_bg_fill = theme::GOLD;
        ui.horizontal(|ui| {
            for kind in PieceKind::PROMOTIONS {
                let response = widgets::picture_button(
                    ui,
                    &widgets::capitalised(kind),
                    Vec2::splat(76.0),
                    false,
                );
                paint_piece(ui.painter(), Piece::new(player, kind), response.rect);
                let key = Key::from_name(&Piece::new(WHITE, kind).to_string());
                if response.clicked()
                    || key.is_some_and(|key| ui.input(|input| input.key_pressed(key)))
                {
                    chosen = Some(kind);
                }
            }
        });
        ui.weak("Or press Q, R, B or N");
        chosen
    })
}
