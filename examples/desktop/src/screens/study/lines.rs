//! The best lines of the position on show, as they deepen.

use std::time::Duration;

use eframe::egui::{
    Atom, AtomExt, Button, Color32, Context, Key, Label, Rect, RichText, StrokeKind, Ui, vec2,
};
use reihe::{
    AnyGame, AnyMove, Game, Notation, Player,
    ai::{
        Computer, Playable, Score,
        analysis::{Analysis, Line, Query, stream},
    },
    study::{Place, Study},
};

use crate::{
    board::Look,
    keys, theme, widgets,
    worker::{Job, Worker},
};

/// Each line's letter, key and colour, the best line's first.
const LINES: [(char, Key, Color32); 3] = [
    ('A', Key::Num1, theme::GREEN),
    ('B', Key::Num2, theme::rgb(0x7cc4ff)),
    ('C', Key::Num3, theme::rgb(0xc9b6ff)),
];
const LINE_HEIGHT: f32 = 24.0;
/// A window that is left open must not keep a core busy for good.
const LONGEST_ANALYSIS: Duration = Duration::from_secs(60);

/// A line, ready to be drawn.
pub struct Suggestion {
    /// Each move with its player. There is at least one.
    pub steps: Vec<(Player, AnyMove)>,
    pub letter: char,
    pub colour: Color32,
    line: Line<String>,
}

/// Each answer is an analysis, and whether it is the last.
type Search = Job<(Analysis<String>, bool)>;

/// Analyses the study's place on another thread, which keeps what it learns for the next.
pub struct LiveAnalysis {
    worker: Worker<Option<Computer<AnyGame>>>,
    search: Option<(Place, Search)>,
    lines: Vec<Suggestion>,
    is_over: bool,
    focus: Option<usize>,
}

impl LiveAnalysis {
    pub fn new() -> Self {
        Self {
            worker: Worker::new(),
            search: None,
            lines: Vec::new(),
            is_over: false,
            focus: None,
        }
    }

    /// Hands the study what has been found, or turns to its place if that is new.
    pub fn update(&mut self, study: &mut Study, window: &Context) {
        if let Some(job) = self.job_on(study) {
            let Some((analysis, is_last)) = job.answer() else {
                return;
            };
            study.keep_analysis(study.place(), analysis);
            self.is_over = is_last;
        } else {
            self.search = Some((study.place(), self.start(study.game().clone(), window)));
            self.is_over = false;
        }
        let lines = study.analysis().into_iter().flat_map(|it| &it.lines);
        let suggestion =
            |(line, (letter, _, colour))| Suggestion::new(study.game(), line, letter, colour);
        self.lines = lines.zip(LINES).filter_map(suggestion).collect();
        window.request_repaint();
    }

    fn job_on(&self, study: &Study) -> Option<&Search> {
        let (place, job) = self.search.as_ref()?;
        (*place == study.place()).then_some(job)
    }

    fn start(&self, game: AnyGame, window: &Context) -> Search {
        self.worker.spawn(window, move |analyser, reporter| {
            let analyser = analyser.get_or_insert_with(|| game.analyser());
            let (query, limits) = (
                Query::lines(LINES.len()),
                reporter.limits().time(LONGEST_ANALYSIS),
            );
            let results = stream(&mut **analyser, &game, &query, &limits).map(|it| it.named(&game));
            if let Some(last) = results
                .inspect(|it| reporter.send((it.clone(), false)))
                .last()
            {
                reporter.send((last, true));
            }
        })
    }

    /// Lines that were found for another place are not to be shown or played here.
    pub fn lines(&self, study: &Study) -> &[Suggestion] {
        self.job_on(study).map_or(&[], |_| &self.lines)
    }

    pub fn focus(&self) -> Option<usize> {
        self.focus
    }

    /// Fills a tall rectangle from below with the first player's chances, or among three or more
    /// with those of the player to move.
    pub fn show_bar(&self, ui: &Ui, rect: Rect, study: &Study, look: Look) {
        let (game, palette) = (study.game(), theme::palette(ui));
        let player = if game.players() == 2 {
            Player::FIRST
        } else {
            game.to_move()
        };
        let movers = self.lines(study).first().map(|it| it.line.win_probability);
        let chance = match game.outcome() {
            Some(outcome) => Some(outcome.winner().map_or(0.5, |it| f32::from(it == player))),
            None => movers.map(|it| {
                if player == game.to_move() {
                    it
                } else {
                    1.0 - it
                }
            }),
        };
        let (id, painter) = (ui.unique_id().with("bar"), ui.painter());
        let others = if game.players() == 2 {
            look.colour(Player::SECOND)
        } else {
            palette.card
        };
        // While a new position has no line yet, the bar stays as it was.
        let known = ui.data_mut(|data| {
            let known = data.get_temp_mut_or(id, 0.5);
            *known = chance.unwrap_or(*known);
            *known
        });
        painter.rect_filled(rect, 0, others);
        painter.rect_filled(
            rect.with_min_y(rect.bottom() - rect.height() * known),
            0,
            look.colour(player),
        );
        painter.rect_stroke(rect, 0, (1.0, palette.faint), StrokeKind::Outside);
        painter.hline(rect.x_range(), rect.center().y, (2.0, theme::BLUE));
        widgets::describe(ui, rect, id, || {
            format!("Evaluation: {} {:.0}%", look.name(player), 100.0 * known)
        });
    }

    /// Lists the lines, and gives the moves of one that is clicked.
    pub fn show(&mut self, ui: &mut Ui, study: &Study) -> Option<String> {
        let name = study.game().colour_name(study.game().to_move());
        let (lines, depth) = (self.lines(study), study.analysis().map_or(0, |it| it.depth));
        let heading = match (self.is_over, lines.is_empty()) {
            (true, true) => "No move is left".into(),
            (true, false) => format!("{name}'s chances, depth {depth}"),
            (false, _) => format!("{name}'s chances, depth {depth}…"),
        };
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size.y = LINE_HEIGHT;
        ui.spacing_mut().button_padding = vec2(6.0, 0.0);
        ui.add(Label::new(RichText::new(heading).small().weak()).truncate());
        let (size, mut chosen, mut focus) = (vec2(ui.available_width(), LINE_HEIGHT), None, None);
        for (index, (letter, key, colour)) in LINES.into_iter().enumerate() {
            // The room is kept, so that nothing below moves when lines come and go.
            let Some(suggestion) = lines.get(index) else {
                ui.allocate_space(size);
                continue;
            };
            let moves = suggestion.line.moves[..suggestion.steps.len()].join(" ");
            let button = Button::new((
                RichText::new(format!(" {letter} "))
                    .color(theme::BACKGROUND)
                    .background_color(colour),
                widgets::capitalised(&suggestion.line),
                moves.clone().atom_shrink(true),
                Atom::grow(),
            ));
            let response = ui.add(
                button
                    .fill(theme::palette(ui).card)
                    .truncate()
                    .min_size(size),
            );
            if response.hovered() {
                focus = Some(index);
            }
            if response.on_hover_text(&moves).clicked() || keys::pressed(ui, key) {
                chosen = Some(moves);
            }
        }
        self.focus = focus;
        chosen
    }
}

impl Suggestion {
    fn new(game: &AnyGame, line: &Line<String>, letter: char, colour: Color32) -> Option<Self> {
        let mut game = game.clone();
        let steps =
            (line.moves.iter()).map_while(|it| Some((game.to_move(), game.play_named(it).ok()?)));
        let (steps, line) = (Vec::from_iter(steps), line.clone());
        (!steps.is_empty()).then_some(Self {
            steps,
            letter,
            colour,
            line,
        })
    }

    pub fn first(&self) -> AnyMove {
        self.steps[0].1
    }

    /// What it is worth to its player, for the room of a cell.
    pub fn short_value(&self) -> String {
        match self.line.score {
            Score::Win { plies } => format!("W{plies}"),
            Score::Loss { plies } => format!("L{plies}"),
            Score::Draw => "=".into(),
            Score::Estimate(_) => self.line.to_string().replace('%', ""),
        }
    }
}
