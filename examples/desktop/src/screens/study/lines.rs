//! The best lines of the position on show, as they deepen.

use std::time::Duration;

use eframe::egui::{Atom, AtomExt, Button, Color32, Context, Key, Label, RichText, Ui, vec2};
use reihe::{
    Player,
    ai::{
        Computer, Score,
        analysis::{Line, Query, stream},
    },
};

use super::{reel::Studied, review::Judgement};
use crate::{
    keys, theme,
    thinker::{Thinker, Thought},
};

/// Each line's key and colour, the best line's first.
const LINES: [(Key, Color32); 3] = [
    (Key::Num1, theme::GREEN),
    (Key::Num2, theme::rgb(0x7cc4ff)),
    (Key::Num3, theme::rgb(0xc9b6ff)),
];
const LINE_HEIGHT: f32 = 24.0;
/// A window that is left open must not keep a core busy for good.
const LONGEST_ANALYSIS: Duration = Duration::from_secs(60);

/// A line, ready to be shown.
#[derive(Clone)]
pub struct Suggestion<M> {
    /// Each move with its player. There is at least one.
    pub steps: Vec<(Player, M)>,
    pub names: Vec<String>,
    score: Score,
    percent: u8,
}

/// What the computer has to say on the board.
pub struct Advice<'a, M> {
    /// The best first, each with its colour.
    pub lines: Vec<(&'a Suggestion<M>, Color32)>,
    /// The line that the pointer is on, in the list of them.
    pub focus: Option<usize>,
    /// Of the last move.
    pub judgement: Option<&'a Judgement<M>>,
}

/// Analyses one position at a time on another thread, and keeps what it learns for the next.
pub struct LiveAnalysis<G: Studied> {
    thinker: Thinker<Option<Computer<G>>>,
    thought: Thought<Findings<G::Move>>,
    findings: Findings<G::Move>,
    mover: Player,
    focus: Option<usize>,
}

#[derive(Clone)]
struct Findings<M> {
    lines: Vec<Suggestion<M>>,
    depth: u32,
    is_final: bool,
}

impl<M> Findings<M> {
    const NONE: Self = Self {
        lines: Vec::new(),
        depth: 0,
        is_final: false,
    };
}

impl<G: Studied> LiveAnalysis<G> {
    pub fn new(game: G, window: &Context) -> Self {
        let thinker = Thinker::new();
        Self {
            mover: game.to_move(),
            thought: analyse(&thinker, game, window),
            thinker,
            findings: Findings::NONE,
            focus: None,
        }
    }

    pub fn turn_to(&mut self, game: G, window: &Context) {
        (self.mover, self.findings) = (game.to_move(), Findings::NONE);
        self.thought = analyse(&self.thinker, game, window);
    }

    pub fn lines(&self) -> Vec<(&Suggestion<G::Move>, Color32)> {
        let colours = LINES.map(|(_, colour)| colour);
        self.findings.lines.iter().zip(colours).collect()
    }

    pub fn focus(&self) -> Option<usize> {
        self.focus
    }

    /// Lists the lines, and gives the first move of one that is clicked.
    pub fn show(&mut self, ui: &mut Ui, name: impl Fn(Player) -> String) -> Option<G::Move> {
        if let Some(findings) = self.thought.answer() {
            self.findings = findings;
        }
        let Findings {
            lines,
            depth,
            is_final,
        } = &self.findings;
        let heading = match (is_final, lines.is_empty()) {
            (true, true) => "No move is left".into(),
            (true, false) => format!("{}'s chances, depth {depth}", name(self.mover)),
            (false, _) => format!("{}'s chances, depth {depth}…", name(self.mover)),
        };
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size.y = LINE_HEIGHT;
        ui.spacing_mut().button_padding = vec2(6.0, 0.0);
        ui.add(Label::new(RichText::new(heading).small().weak()).truncate());
        let (size, mut chosen) = (vec2(ui.available_width(), LINE_HEIGHT), None);
        self.focus = None;
        for (index, (key, colour)) in LINES.into_iter().enumerate() {
            // The room is kept, so that nothing below moves when lines come and go.
            let Some(line) = lines.get(index) else {
                ui.allocate_space(size);
                continue;
            };
            let button = Button::new((
                RichText::new(line.value()).color(colour),
                line.text().atom_shrink(true),
                Atom::grow(),
            ));
            let response = ui.add(button.fill(theme::CARD).truncate().min_size(size));
            if response.hovered() {
                self.focus = Some(index);
            }
            if response.on_hover_text(line.text()).clicked() || keys::pressed(ui, key) {
                chosen = Some(line.first());
            }
        }
        chosen
    }
}

fn analyse<G: Studied>(
    thinker: &Thinker<Option<Computer<G>>>,
    game: G,
    window: &Context,
) -> Thought<Findings<G::Move>> {
    thinker.ask(window, move |analyser, asker| {
        let analyser = analyser.get_or_insert_with(|| game.analyser());
        let (query, limits) = (
            Query::lines(LINES.len()),
            asker.limits().time(LONGEST_ANALYSIS),
        );
        let mut findings = Findings::NONE;
        for analysis in stream(&mut **analyser, &game, &query, &limits) {
            let lines = analysis.lines.iter();
            findings.lines = lines.map(|line| Suggestion::new(&game, line)).collect();
            findings.depth = analysis.depth;
            asker.tell(findings.clone());
        }
        findings.is_final = true;
        asker.tell(findings);
    })
}

impl<M: Copy> Suggestion<M> {
    pub fn new<G: Studied<Move = M>>(game: &G, line: &Line<M>) -> Self {
        let (mut game, mut steps, mut names) = (game.clone(), Vec::new(), Vec::new());
        for &mv in &line.moves {
            steps.push((game.to_move(), mv));
            names.push(game.name(mv));
            if game.play(mv).is_err() {
                break;
            }
        }
        Self {
            steps,
            names,
            score: line.score,
            // Only a proof is sure.
            percent: (100.0 * line.win_probability).round().clamp(1.0, 99.0) as u8,
        }
    }

    pub fn first(&self) -> M {
        self.steps[0].1
    }

    pub fn text(&self) -> String {
        self.names.join(" ")
    }

    /// What it is worth to its player.
    pub fn value(&self) -> String {
        match self.score {
            Score::Win { plies } => format!("Win in {plies}"),
            Score::Loss { plies } => format!("Loss in {plies}"),
            Score::Draw => "Draw".into(),
            Score::Estimate(_) => format!("{}%", self.percent),
        }
    }

    /// The same for the room of a cell.
    pub fn short_value(&self) -> String {
        match self.score {
            Score::Win { plies } => format!("W{plies}"),
            Score::Loss { plies } => format!("L{plies}"),
            Score::Draw => "=".into(),
            Score::Estimate(_) => self.percent.to_string(),
        }
    }
}
