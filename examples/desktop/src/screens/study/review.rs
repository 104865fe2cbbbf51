//! The review of a game's main line: its thread, its graph and its verdicts.

use eframe::egui::{
    Button, Color32, Context, FontId, Key, Rect, Role, Sense, Shape, Stroke, Ui, WidgetInfo, pos2,
    vec2,
};
use reihe::{
    AnyGame, AnyMove, Game, Notation, Player,
    ai::analysis::{Assessment, Verdict},
    study::Study,
};

use crate::{
    keys,
    theme::{self, rgb},
    worker::{self, Job},
};

/// The room round the curve, for its dots.
const INSET: f32 = 5.0;

/// Reviews one of the study's games on another thread.
pub struct LiveReview {
    game: usize,
    /// Each answer is what has been found, and whether that is all.
    job: Job<(Assessment, bool)>,
}

/// A fault that the review finds in the last move.
pub struct Fault {
    pub verdict: Verdict,
    pub colour: Color32,
    pub better: Option<AnyMove>,
}

impl LiveReview {
    /// Begins with the present game.
    pub fn new(study: &mut Study, window: &Context) -> Self {
        let (mut reviewer, game) = (study.reviewer(), study.place().game);
        study.keep_assessment(game, reviewer.assessment());
        let job = worker::spawn(window, move |reporter| {
            let mut is_running = true;
            while is_running && reporter.is_wanted() {
                is_running = reviewer.step();
                reporter.send((reviewer.assessment(), !is_running));
            }
        });
        Self { game, job }
    }

    /// Hands the study what has been found. Once the review has ended, it says whether that still
    /// fits the main line.
    pub fn update(&self, study: &mut Study) -> Option<bool> {
        let (found, is_all) = self.job.answer()?;
        let fits = study.keep_assessment(self.game, found);
        (is_all || !fits).then_some(fits)
    }

    /// Writes the verdicts into the game, with which they are saved.
    pub fn annotate(self, study: &mut Study) {
        let shown = study.place().game;
        study.select_game(self.game);
        study.annotate();
        study.select_game(shown);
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

/// Offers the better move after a fault, and gives its name if the user wants to try it.
pub fn show_better(ui: &mut Ui, study: &Study) -> Option<String> {
    let reviewed = study
        .reviewed_move(study.place().node)
        .filter(|it| it.verdict.is_fault())?;
    let better = Button::new(format!("Better: {}", reviewed.best.moves.join(" ")));
    let is_wanted = ui.add(better.truncate()).clicked() || keys::pressed(ui, Key::B);
    reviewed.best.moves.first().filter(|_| is_wanted).cloned()
}

/// Draws the first player's chances, with the study's place. Gives a ply that the user picks.
pub fn show_graph(ui: &mut Ui, height: f32, study: &Study) -> Option<usize> {
    let (review, palette) = (study.assessment()?, theme::palette(ui));
    let size = vec2(ui.available_width(), height);
    let (frame, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
    let caption = caption(review, study.game());
    let lines = ui.painter().layout(
        caption.clone(),
        FontId::proportional(12.0),
        palette.faint,
        size.x - 2.0 * INSET,
    );
    let band = frame.with_min_y(frame.top() + lines.size().y + 2.0);
    let (plot, plies) = (
        band.shrink(INSET),
        review.moves().last().map_or(1, |it| it.ply),
    );
    let step = plot.width() / plies as f32;
    let x = |ply: usize| plot.left() + step * ply as f32;
    let at = |ply, chance: f32| pos2(x(ply), plot.bottom() - plot.height() * chance);

    let painter = ui.painter_at(frame);
    painter.rect_filled(frame, 6, palette.panel);
    painter.hline(plot.x_range(), plot.center().y, (1.0, palette.raised));
    if let Some(deciding) = review.deciding_move() {
        let span = Rect::from_x_y_ranges(x(deciding.ply - 1)..=x(deciding.ply), band.y_range());
        painter.rect_filled(span, 0, palette.raised);
    }
    let place = study.reviewed_ply().unwrap_or(0).min(plies);
    painter.vline(x(place), band.y_range(), (2.0, theme::BLUE));
    let chances = review.win_probabilities(Player::FIRST);
    let curve = chances.iter().map(|&(ply, chance)| at(ply, chance));
    painter.add(Shape::line(curve.collect(), Stroke::new(1.5, palette.text)));
    for (ply, chance) in chances {
        if let Some(colour) = review.move_at(ply).and_then(|it| colour(it.verdict)) {
            painter.circle_filled(at(ply, chance), 3.5, colour);
        }
    }
    painter.galley(frame.min + vec2(INSET, 2.0), lines, palette.faint);
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, &caption));

    let picked = (response.interact_pointer_pos()?.x - plot.left()) / step;
    Some(plies.min(picked.round() as usize))
}

fn caption(review: &Assessment, game: &AnyGame) -> String {
    let judged = review.moves().len();
    if review.remaining() > 0 {
        return format!("{judged} of {} moves reviewed", judged + review.remaining());
    }
    let accuracy = |it| {
        Some(format!(
            "{} {:.0}%",
            game.colour_name(it),
            review.accuracy(it)?
        ))
    };
    let figures = Vec::from_iter(Player::all(game.players()).filter_map(accuracy)).join(", ");
    let caption = format!(
        "{}'s chances. {}",
        game.colour_name(Player::FIRST),
        review.conclusion()
    );
    if figures.is_empty() {
        caption
    } else {
        format!("{caption} Accuracy: {figures}")
    }
}
