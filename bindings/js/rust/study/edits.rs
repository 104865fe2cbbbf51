//! The calls that change a study.

use reihe::record::{Annotation, Info, Mark};
use reihe::{Cell, Player};
use reihe_js::{Failure, Fields, Result};
use wasm_bindgen::prelude::*;

use crate::StudyHandle;

pub const MARKS: [(Mark, &str); 4] = [
    (Mark::Cross, "cross"),
    (Mark::Circle, "circle"),
    (Mark::Square, "square"),
    (Mark::Triangle, "triangle"),
];

#[wasm_bindgen]
impl StudyHandle {
    pub fn play(&mut self, input: &Fields) -> Result<()> {
        let study = &mut self.study;
        if input.text("name").as_deref() == Some("pass") {
            let passed = study.play_named("pass");
            return passed.map_err(|error| Failure::of_name(study.game(), &error, &error));
        }
        let played = study.play(input.move_in(study.game())?);
        played.map_err(|error| Failure::of_move(study.game(), error))
    }

    #[wasm_bindgen(js_name = playMoves)]
    pub fn play_moves(&mut self, list: &str) -> Result<()> {
        let played = self.study.play_moves(list);
        played.map_err(|error| Failure::of_name(self.study.game(), &error.cause, &error))
    }

    /// `call` is the name of a method of the TypeScript class, which gives all arguments that it
    /// has. It says whether that did anything.
    pub fn edit(&mut self, call: &str, args: &Fields) -> Result<bool> {
        let (cell, text) = (self.cell(args), args.text("text").unwrap_or_default());
        let (study, player) = (&mut self.study, args.player("player"));
        let (off_board, no_position) = (
            Failure::with("off_board"),
            Failure::with("invalid_position"),
        );
        match call {
            "undo" => return Ok(study.undo()),
            "redo" => return Ok(study.redo()),
            "cut" => return Ok(study.cut()),
            "promote" => study.promote(),
            "setComment" => study.edit(|it| it.set_comment(&text)),
            "setAnnotation" => study.edit(|it| it.set_annotation(annotation(&text))),
            "setMark" => {
                let (cell, mark) = (cell?, MARKS.iter().find(|it| it.1 == text).map(|it| it.0));
                study
                    .edit(|it| it.set_mark(cell, mark))
                    .map_err(off_board)?;
            }
            "setLabel" => {
                let cell = cell?;
                study
                    .edit(|it| it.set_label(cell, &text))
                    .map_err(off_board)?;
            }
            "setInfo" => study.edit(|it| it.set_info(info(args), &text)),
            "setStone" | "setToMove" if study.game().board().is_none() => {
                let message = "a position of chess is set up by its FEN";
                return Err(Failure::new("unsupported_rules", message));
            }
            "setStone" => study.set_stone(cell?, player).map_err(no_position)?,
            "setToMove" => {
                (study.set_to_move(player.unwrap_or(Player::FIRST))).map_err(no_position)?;
            }
            _ => study.mark_saved(),
        }
        Ok(true)
    }
}

impl StudyHandle {
    /// A cell of the board, or in chess a square.
    fn cell(&self, args: &Fields) -> Result<Cell> {
        let rules = self.study.cursor().tree().rules();
        let name = args
            .cell()
            .map(|cell| rules.cell_name(cell))
            .or(args.text("name"));
        let cell = rules.parse_cell(&name.unwrap_or_default());
        cell.map_err(Failure::with("off_board"))
    }
}

fn annotation(sign: &str) -> Option<Annotation> {
    use Annotation::*;
    let all = [VeryGood, Good, Interesting, Doubtful, Bad, VeryBad];
    all.into_iter().find(|it| it.to_string() == sign)
}

fn info(args: &Fields) -> Info {
    let player = args.player("player").unwrap_or(Player::FIRST);
    match &*args.text("info").unwrap_or_default() {
        "name" => Info::Name(player),
        "rank" => Info::Rank(player),
        "result" => Info::Result,
        "title" => Info::Title,
        "event" => Info::Event,
        "round" => Info::Round,
        "date" => Info::Date,
        "place" => Info::Place,
        _ => Info::Remark,
    }
}
