//! The animation of the last move: a disc falls, or a piece slides.

use eframe::egui::Context;

const SECONDS: f64 = 0.25;

#[derive(Default)]
pub struct Animation {
    /// The number of moves in the last frame, if there was one.
    moves: Option<usize>,
    /// When the last move was made, in the window's time. An undo or a jump moves nothing.
    start: Option<f64>,
}

impl Animation {
    /// Notes the number of moves on the board, and says whether it is new.
    pub fn follow(&mut self, ctx: &Context, moves: usize) -> bool {
        let before = self.moves.replace(moves);
        let is_new = before != Some(moves);
        if is_new {
            let is_next = before.is_some_and(|before| before + 1 == moves);
            self.start = is_next.then(|| ctx.input(|input| input.time));
        }
        is_new
    }

    /// From 0 to 1, while the last move is under way.
    pub fn progress(&self, ctx: &Context) -> Option<f32> {
        let progress = (ctx.input(|input| input.time) - self.start?) / SECONDS;
        (progress < 1.0).then(|| {
            ctx.request_repaint();
            progress as f32
        })
    }
}
