//! The chessboard of a study, with the computer's arrows.

use eframe::egui::{Color32, Key, Ui};
use reihe::{
    AnyMove,
    chess::{Chess, Move, MoveError},
};

use super::lines::Advice;
use crate::{
    board::{ChessBoard, ChessScene, Input, MoveInput},
    keys, theme,
};

/// More arrows of one line would only cross each other.
const MOST_ARROWS: usize = 4;

/// Gives a move that the user makes.
pub fn show(
    ui: &mut Ui,
    board: &mut ChessBoard,
    move_input: &mut MoveInput,
    game: &Chess,
    advice: &Advice,
) -> Option<Move> {
    if keys::pressed(ui, Key::F) {
        board.flip();
    }
    let arrows = arrows(advice).into_iter();
    let arrows = arrows.filter_map(|(mv, colour)| Some((mv.try_into().ok()?, colour)));
    let scene = ChessScene {
        position: game.position(),
        played: game.history().len(),
        last: game.history().next_back(),
        hint: None,
        move_input,
        arrows: &Vec::from_iter(arrows),
        input: Input::Pointer,
    };
    let picked = board.show(ui, &scene);
    let mv = move_input.take(ui, game.position(), picked)?;
    // A click far from the piece only puts it down.
    let is_far = matches!(game.position().san(mv), Err(MoveError::CannotReach(..)));
    (!is_far).then_some(mv)
}

/// The first move of each line, or the start of the one line that is pointed at.
fn arrows(advice: &Advice) -> Vec<(AnyMove, Color32)> {
    let mut arrows: Vec<_> = match advice.focus.and_then(|line| advice.lines.get(line)) {
        Some(line) => {
            let steps = line.steps.iter().take(MOST_ARROWS).zip(0_u8..);
            let fading = |later| line.colour.gamma_multiply(1.0 - 0.2 * f32::from(later));
            steps.map(|(&(_, mv), later)| (mv, fading(later))).collect()
        }
        None => (advice.lines.iter())
            .map(|line| (line.first(), line.colour))
            .collect(),
    };
    let better = advice.fault.as_ref().and_then(|fault| fault.better);
    arrows.extend(better.map(|mv| (mv, theme::GOLD)));
    arrows
}
