//! The review of a game's main line: its thread, its graph and its verdicts.

use eframe::egui::{
    Align2, Button, Color32, Context, FontId, Key, Rect, Role, Sense, Shape, Stroke, Ui,
    WidgetInfo, pos2, vec2,
};
use reihe::{
    Game, Notation, Player,
    ai::analysis::{Assessment, Verdict},
    study::Study,
};

use super::{lines::Fault, view::GameView};
use crate::{
    keys,
    theme::{self, rgb},
    widgets,
    worker::{Job, Worker},
};

/// The room round the curve, for its dots.
const INSET: f32 = 5.0;
const CAPTION_HEIGHT: f32 = 16.0;

/// Reviews the study's present game on another thread.
pub struct LiveReview(Job<Assessment>);

impl LiveReview {
    pub fn new(study: &mut Study, window: &Context) -> Self {
        let mut reviewer = study.reviewer();
        study.keep_assessment(study.place().game, reviewer.assessment());
        Self(Worker::new().spawn(window, move |(), reporter| {
            let mut is_running = true;
            while is_running && reporter.is_wanted() {
                is_running = reviewer.step();
                reporter.send(reviewer.assessment());
            }
        }))
    }

    /// Hands the study what has been found, and says whether there was anything.
    pub fn update(&self, study: &mut Study) -> bool {
        (self.0.answer()).is_some_and(|found| study.keep_assessment(study.place().game, found))
    }
}

fn colour(verdict: Verdict) -> Option<Color32> {
    verdict.is_fault().then_some(match verdict {
        Verdict::Inaccuracy => rgb(0x42a5f5),
        Verdict::Mistake => rgb(0xfb8c00),
        Verdict::MissedWin => rgb(0xc46bd6),
        _ => rgb(0xf4433f),
    })
}

pub fn last_fault(study: &Study) -> Option<Fault> {
    let reviewed = study.reviewed_move(study.place().node)?;
    let colour = colour(reviewed.verdict)?;
    // After a pass or a foul nothing is taken back, but a cell's name needs no position.
    let mut before = study.game().clone();
    before.undo();
    Some(Fault {
        verdict: reviewed.verdict,
        colour,
        better: before.parse_move(reviewed.best.moves.first()?).ok(),
    })
}

/// Shows the verdict on the last move. Gives the better move's name if the user wants to try it.
pub fn show_verdict(ui: &mut Ui, study: &Study, view: &GameView) -> Option<String> {
    let reviewed = study.reviewed_move(study.place().node)?;
    let verdict = widgets::capitalised(reviewed.verdict);
    let [best, played] = [&reviewed.best, &reviewed.played].map(widgets::capitalised);
    let Some(colour) = colour(reviewed.verdict) else {
        ui.weak(format!("{verdict} move: {played}"));
        return None;
    };
    ui.colored_label(colour, format!("{verdict}: {best} → {played}"));
    let better = Button::new(format!("Better: {}", view.move_text(&reviewed.best.moves)));
    let is_wanted = ui.add(better.truncate()).clicked() || keys::pressed(ui, Key::B);
    reviewed.best.moves.first().filter(|_| is_wanted).cloned()
}

/// Draws the first player's chances, with the study's place. Gives a ply that the user picks.
pub fn show_graph(ui: &mut Ui, height: f32, study: &Study, view: &GameView) -> Option<usize> {
    let review = study.assessment()?;
    let size = vec2(ui.available_width(), height);
    let (frame, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
    let band = frame.with_min_y(frame.top() + CAPTION_HEIGHT);
    let (plot, plies) = (
        band.shrink(INSET),
        review.moves().last().map_or(1, |it| it.ply),
    );
    let step = plot.width() / plies as f32;
    let x = |ply: usize| plot.left() + step * ply as f32;
    let at = |ply, chance: f32| pos2(x(ply), plot.bottom() - plot.height() * chance);

    let painter = ui.painter_at(frame);
    painter.rect_filled(frame, 6, theme::PANEL);
    painter.hline(plot.x_range(), plot.center().y, (1.0, theme::RAISED));
    if let Some(deciding) = review.deciding_move() {
        let span = Rect::from_x_y_ranges(x(deciding.ply - 1)..=x(deciding.ply), band.y_range());
        painter.rect_filled(span, 0, theme::RAISED);
    }
    let place = study.reviewed_ply().unwrap_or(0).min(plies);
    painter.vline(x(place), band.y_range(), (2.0, theme::BLUE));
    let chances = review.win_probabilities(Player::FIRST);
    let curve = chances.iter().map(|&(ply, chance)| at(ply, chance));
    painter.add(Shape::line(curve.collect(), Stroke::new(1.5, theme::TEXT)));
    for (ply, chance) in chances {
        if let Some(colour) = review.move_at(ply).and_then(|it| colour(it.verdict)) {
            painter.circle_filled(at(ply, chance), 3.5, colour);
        }
    }
    let caption = caption(review, view, study.game().players());
    let (corner, font) = (frame.min + vec2(INSET, 2.0), FontId::proportional(12.0));
    painter.text(corner, Align2::LEFT_TOP, &caption, font, theme::FAINT);
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, &caption));

    let picked = (response.interact_pointer_pos()?.x - plot.left()) / step;
    Some(plies.min(picked.round() as usize))
}

fn caption(review: &Assessment, view: &GameView, players: usize) -> String {
    let judged = review.moves().len();
    if review.remaining() > 0 {
        return format!("Reviewing… {judged} of {}", judged + review.remaining());
    }
    let mut caption = format!("{}'s chances", view.player_name(Player::FIRST));
    if let Some(deciding) = review.deciding_move() {
        caption += &format!(
            "; decided by {}",
            view.move_text(&deciding.played.moves[..1])
        );
    }
    let accuracy = |it| {
        Some(format!(
            "{} {:.0}%",
            view.player_name(it),
            review.accuracy(it)?
        ))
    };
    match Vec::from_iter(Player::all(players).filter_map(accuracy)).join(", ") {
        figures if figures.is_empty() => caption,
        figures => format!("{caption}; accuracy {figures}"),
    }
}
