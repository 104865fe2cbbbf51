//! Choosing the rules of a game.

use anyhow::Result;
use eframe::egui::{DragValue, TextEdit, Ui};
use reihe::{
    AnyGame, Edges, Gomoku, Rules,
    chess::Chess,
    tournament::{Contest, Opening},
};

use crate::widgets;

/// A label and a game's name.
type Preset = (&'static str, &'static str);

pub const FIVE_IN_A_ROW: [Preset; 8] = [
    ("Freestyle", "freestyle"),
    ("Standard", "standard"),
    ("Renju", "renju"),
    ("Caro", "caro"),
    ("Omok", "omok"),
    ("Connect6", "connect6"),
    ("Pente", "pente"),
    ("Keryo", "keryo"),
];
const TIC_TAC_TOE: [Preset; 2] = [
    ("Tic-tac-toe", "tic-tac-toe"),
    ("Three stones each", "tic-tac-toe:keep=3"),
];
const CONNECT_FOUR: [Preset; 3] = [
    ("Connect Four", "connect-four"),
    ("PopOut", "popout"),
    ("On a cylinder", "connect-four:cylinder"),
];
const CHESS: [Preset; 1] = [("Chess", "chess")];
const EDGES: [(&str, Edges); 3] = [
    ("Flat", Edges::Open),
    ("Cylinder", Edges::Cylinder),
    ("Torus", Edges::Wrap),
];

/// The games that one form offers.
#[derive(Clone, Copy, PartialEq)]
pub enum Family {
    TicTacToe,
    ConnectFour,
    Gomoku,
    Pente,
    Chess,
    /// All games, for a new study.
    Study,
}

/// A preset and the changes to it, which need not make a game.
#[derive(Clone, PartialEq)]
pub struct RulesForm {
    family: Family,
    preset: &'static str,
    /// `None` for chess.
    changes: Option<Changes>,
    opening: Opening,
    fen: String,
}

#[derive(Clone, Copy, PartialEq)]
struct Changes {
    base: Rules,
    /// Rows, columns, stones in a row and players.
    sizes: [usize; 4],
    /// 0 keeps all stones.
    keep: usize,
    edges: Edges,
    has_gravity: bool,
    is_misere: bool,
}

impl Family {
    fn presets(self) -> Vec<Preset> {
        match self {
            Self::TicTacToe => TIC_TAC_TOE.into(),
            Self::ConnectFour => CONNECT_FOUR.into(),
            Self::Gomoku => FIVE_IN_A_ROW.into(),
            Self::Pente => FIVE_IN_A_ROW[6..].into(),
            Self::Chess => CHESS.into(),
            Self::Study => [
                &FIVE_IN_A_ROW,
                &TIC_TAC_TOE[..1],
                &CONNECT_FOUR[..2],
                &CHESS,
            ]
            .concat(),
        }
    }
}

impl RulesForm {
    pub fn new(family: Family) -> Self {
        let preset = family.presets()[0].1;
        Self {
            family,
            preset,
            changes: Changes::of(preset),
            opening: Opening::Free,
            fen: String::new(),
        }
    }

    /// Whether all of the rules can be changed, and not only the preset chosen.
    pub fn is_detailed(&self) -> bool {
        matches!(self.family, Family::Gomoku | Family::Pente | Family::Study)
    }

    pub fn game(&self) -> Result<AnyGame> {
        Ok(match (self.changes, self.opening) {
            (None, _) if self.fen.trim().is_empty() => Chess::new().into(),
            (None, _) => Chess::from_fen(&self.fen)?.into(),
            (Some(changes), Opening::Free) => Gomoku::with_rules(changes.rules()?).into(),
            (Some(changes), opening) => Contest::new(changes.rules()?, opening)?.into(),
        })
    }

    pub fn show(&mut self, ui: &mut Ui, summary: &str) {
        if self.family == Family::Chess {
            return;
        }
        widgets::section(ui, "Rules", |ui| {
            let (before, is_detailed) = (self.preset, self.is_detailed());
            ui.spacing_mut().button_padding.x = 7.0;
            widgets::options(ui, &mut self.preset, self.family.presets());
            if self.preset != before {
                self.changes = Changes::of(self.preset);
            }
            ui.weak(summary);
            match &mut self.changes {
                Some(changes) if is_detailed => changes.show(ui),
                Some(_) => {}
                None => {
                    let fen = TextEdit::singleline(&mut self.fen)
                        .hint_text("A FEN, or else the usual start");
                    ui.add(fen.desired_width(f32::INFINITY))
                        .accessible_name("FEN");
                }
            }
        });
    }

    pub fn show_openings(&mut self, ui: &mut Ui) {
        if self.is_detailed() {
            let openings = Opening::ALL.iter().map(|&it| (it.title(), it));
            widgets::section(ui, "Opening", |ui| {
                widgets::options(ui, &mut self.opening, openings);
            });
        }
    }
}

impl Changes {
    fn of(preset: &str) -> Option<Self> {
        let base: Rules = preset.parse().ok()?;
        Some(Self {
            base,
            sizes: [base.rows(), base.cols(), base.row_length(), base.players()],
            keep: base.keep().unwrap_or(0),
            edges: base.edges(),
            has_gravity: base.has_gravity(),
            is_misere: base.is_misere(),
        })
    }

    fn rules(self) -> Result<Rules> {
        let [rows, cols, row_length, players] = self.sizes;
        let builder = self
            .base
            .to_builder()
            .size(rows, cols)
            .row_length(row_length)
            .players(players);
        let builder = builder
            .keep(Some(self.keep).filter(|&it| it > 0))
            .edges(self.edges);
        Ok(builder
            .gravity(self.has_gravity)
            .misere(self.is_misere)
            .build()?)
    }

    fn show(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let names = ["Rows (z)", "Columns (s)", "In a row (n)", "Players (p)"];
            let most = [
                Rules::MAX_SIDE,
                Rules::MAX_SIDE,
                Rules::MAX_SIDE,
                Rules::MAX_PLAYERS,
            ];
            for ((name, value), most) in names.into_iter().zip(&mut self.sizes).zip(most) {
                let label = ui.label(name);
                ui.add(DragValue::new(value).range(1..=most).speed(0.1))
                    .labelled_by(label.id);
                ui.add_space(6.0);
            }
        });
        ui.horizontal(|ui| {
            ui.checkbox(&mut self.has_gravity, "Stones fall");
            ui.checkbox(&mut self.is_misere, "A row loses");
            ui.add_space(8.0);
            let label = ui.label("Stones kept");
            let words = |count: f64, _| {
                if count == 0.0 {
                    "all".into()
                } else {
                    count.to_string()
                }
            };
            let keep = DragValue::new(&mut self.keep).range(0..=255).speed(0.1);
            ui.add(keep.custom_formatter(words)).labelled_by(label.id);
            ui.add_space(8.0);
            widgets::options(ui, &mut self.edges, EDGES);
        });
    }
}
