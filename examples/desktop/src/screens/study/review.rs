//! The review of a game's main line, and its graph.

use std::{collections::BTreeMap, time::Duration};

use eframe::egui::{
    Align2, Button, Color32, Context, FontId, Key, Rect, Role, Sense, Shape, Stroke, Ui,
    WidgetInfo, pos2, vec2,
};
use reihe::{
    Player,
    ai::analysis::{Review, Verdict},
};

use super::{lines::Suggestion, reel::Studied};
use crate::{
    keys,
    theme::{self, rgb},
    thinker::{Thinker, Thought},
    widgets,
};

/// What a move gets at most, where nodes are slow, as on a huge board.
const TIME: Duration = Duration::from_secs(2);
/// The room round the curve, for its dots.
const INSET: f32 = 5.0;
const CAPTION_HEIGHT: f32 = 16.0;

/// What the review says of a move.
#[derive(Clone)]
pub struct Judgement<M> {
    verdict: Verdict,
    played: Suggestion<M>,
    best: Suggestion<M>,
}

/// Reviews a game on another thread, from its last move to its first.
pub struct Reviewer<M> {
    thought: Thought<Findings<M>>,
    findings: Findings<M>,
    /// The number of moves before the first that is reviewed.
    skipped: usize,
}

#[derive(Clone)]
struct Findings<M> {
    /// By the numbers, from 1, of the moves that are reviewed.
    judgements: BTreeMap<usize, Judgement<M>>,
    /// The first player's, after so many moves.
    chances: Vec<(usize, f32)>,
    deciding_move: Option<usize>,
    remaining: usize,
}

impl<M: Copy + Send + 'static> Reviewer<M> {
    pub fn new<G: Studied<Move = M>>((mut game, skipped): (G, usize), window: &Context) -> Self {
        let mut review = Review::new(&game);
        let mut findings = Findings {
            judgements: BTreeMap::new(),
            chances: Vec::new(),
            deciding_move: None,
            remaining: review.remaining(),
        };
        Self {
            skipped,
            findings: findings.clone(),
            thought: Thinker::new().ask(window, move |(), asker| {
                let (mut analyser, nodes) = (game.analyser(), game.review_nodes());
                while asker.is_waiting() && game.undo().is_some() {
                    review.advance(&mut *analyser, &asker.limits().nodes(nodes).time(TIME));
                    // A proof may have changed the verdicts on later moves too.
                    let mut position = game.clone();
                    for mv in review.moves() {
                        let judgement = Judgement {
                            verdict: mv.verdict,
                            played: Suggestion::new(&position, &mv.played),
                            best: Suggestion::new(&position, &mv.best),
                        };
                        findings.judgements.insert(mv.ply, judgement);
                        let _ = position.play(mv.played.moves[0]);
                    }
                    findings.chances = review.win_probabilities(Player::FIRST);
                    findings.deciding_move = review.deciding_move().map(|mv| mv.ply);
                    findings.remaining = review.remaining();
                    asker.tell(findings.clone());
                }
            }),
        }
    }

    /// Takes in what has been found, and says whether that is new.
    pub fn update(&mut self) -> bool {
        let news = self.thought.answer();
        news.map(|findings| self.findings = findings).is_some()
    }

    pub fn judgement(&self, ply: usize) -> Option<&Judgement<M>> {
        self.findings
            .judgements
            .get(&ply.checked_sub(self.skipped)?)
    }

    /// The sign of each fault, by the number of its move.
    pub fn signs(&self) -> impl Iterator<Item = (usize, &'static str)> {
        let judgements = self.findings.judgements.iter();
        judgements.filter_map(|(&ply, judgement)| Some((self.skipped + ply, judgement.fault()?.0)))
    }

    /// Draws the chances of the first player, who has this `name`, with the place after so many
    /// moves. Gives a place that the user picks.
    pub fn show(&self, ui: &mut Ui, height: f32, name: &str, played: usize) -> Option<usize> {
        let Findings {
            judgements,
            chances,
            deciding_move,
            remaining,
        } = &self.findings;
        let size = vec2(ui.available_width(), height);
        let (frame, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
        let band = frame.with_min_y(frame.top() + CAPTION_HEIGHT);
        let (plot, plies) = (band.shrink(INSET), judgements.len() + remaining);
        let step = plot.width() / plies.max(1) as f32;
        let at = |ply: usize, chance: f32| {
            pos2(
                plot.left() + step * ply as f32,
                plot.bottom() - plot.height() * chance,
            )
        };

        let painter = ui.painter_at(frame);
        painter.rect_filled(frame, 6, theme::PANEL);
        painter.hline(plot.x_range(), plot.center().y, (1.0, theme::RAISED));
        if let Some(ply) = *deciding_move {
            let span = Rect::from_x_y_ranges(at(ply - 1, 0.0).x..=at(ply, 0.0).x, band.y_range());
            painter.rect_filled(span, 0, theme::RAISED);
        }
        let played = played.saturating_sub(self.skipped).min(plies);
        painter.vline(at(played, 0.0).x, band.y_range(), (2.0, theme::BLUE));
        let curve = chances.iter().map(|&(ply, chance)| at(ply, chance));
        painter.add(Shape::line(curve.collect(), Stroke::new(1.5, theme::TEXT)));
        for &(ply, chance) in chances {
            if let Some((_, colour)) = judgements.get(&ply).and_then(Judgement::fault) {
                painter.circle_filled(at(ply, chance), 3.5, colour);
            }
        }
        let deciding = deciding_move.and_then(|ply| judgements.get(&ply));
        let caption = match (remaining, deciding) {
            (1.., _) => format!("Reviewing… {} of {plies}", judgements.len()),
            (0, Some(mv)) => format!("{name}'s chances; decided by {}", mv.played.names[0]),
            (0, None) => format!("{name}'s chances"),
        };
        let (corner, font) = (frame.min + vec2(INSET, 2.0), FontId::proportional(12.0));
        painter.text(corner, Align2::LEFT_TOP, &caption, font, theme::FAINT);
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, &caption));

        let picked = (response.interact_pointer_pos()?.x - plot.left()) / step;
        Some(self.skipped + plies.min(picked.round() as usize))
    }
}

impl<M: Copy> Judgement<M> {
    /// The sign and the colour of a fault.
    pub fn fault(&self) -> Option<(&'static str, Color32)> {
        self.verdict.is_fault().then_some(match self.verdict {
            Verdict::Inaccuracy => ("?!", rgb(0x42a5f5)),
            Verdict::Mistake => ("?", rgb(0xfb8c00)),
            Verdict::MissedWin => ("??", rgb(0xc46bd6)),
            _ => ("??", rgb(0xf4433f)),
        })
    }

    pub fn verdict(&self) -> String {
        self.verdict.to_string()
    }

    /// What should have been played instead of a fault.
    pub fn better(&self) -> Option<M> {
        self.fault().map(|_| self.best.first())
    }

    /// Gives the better move if the user wants to try it.
    pub fn show(&self, ui: &mut Ui) -> Option<M> {
        let (verdict, played) = (widgets::capitalised(self.verdict), self.played.value());
        let Some((_, colour)) = self.fault() else {
            ui.weak(format!("{verdict} move: {played}"));
            return None;
        };
        ui.colored_label(
            colour,
            format!("{verdict}: {} → {played}", self.best.value()),
        );
        let better = Button::new(format!("Better: {}", self.best.text())).truncate();
        let is_wanted = ui.add(better).clicked() || keys::pressed(ui, Key::B);
        self.better().filter(|_| is_wanted)
    }
}
