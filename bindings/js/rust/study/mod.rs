//! The module that `reihe/study` and `reihe/chess` load: every game and its matches, studies of
//! files in any format and encoding, and the explorer.

mod edits;
mod explorer;
#[path = "../games/mod.rs"]
mod games;
mod view;

use std::io::Read;

use reihe::files::{Games, Options};
use reihe::record::{Format, NodeId, Tree};
use reihe::study::{Place, Study};
use reihe::{AnyGame, play::Match};
use reihe_js::{Failure, Fields, Result, ReviewView, load, parse, to_json};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct StudyHandle {
    study: Study,
    /// That of the file which was read.
    format: Option<Format>,
}

#[wasm_bindgen(getter_with_clone)]
pub struct Export {
    pub bytes: Vec<u8>,
    /// The rest, in JSON.
    pub about: String,
}

impl From<Study> for StudyHandle {
    fn from(study: Study) -> Self {
        let format = None;
        Self { study, format }
    }
}

/// Beginning and storing.
#[wasm_bindgen]
impl StudyHandle {
    pub fn read(file: &[u8], options: &Fields) -> Result<Self> {
        let games = open(file, options)?;
        let format = Some(games.format());
        let study = Study::from_games(games, options.integer("limit").unwrap_or(usize::MAX));
        let study = study.map_err(Failure::with("invalid_record"))?;
        Ok(Self { study, format })
    }

    /// Of a saved game or match.
    pub fn of(save: &str, is_match: bool) -> Result<Self> {
        let tree = match is_match {
            true => Tree::from(&load::<Match<AnyGame>>(save)?),
            false => Tree::from(&load::<AnyGame>(save)?),
        };
        Ok(Study::new(tree).into())
    }

    pub fn load(save: &str) -> Result<Self> {
        load::<Study>(save).map(Self::from)
    }

    pub fn save(&self) -> Result<String> {
        serde_json::to_string(&self.study).map_err(Failure::with("unwritable"))
    }

    pub fn format(&self) -> Option<String> {
        self.format.map(|format| format.to_string())
    }

    /// Why each faulty game of the file was left out.
    pub fn faults(&self) -> String {
        to_json(&Vec::from_iter(
            self.study.faults().map(ToString::to_string),
        ))
    }

    #[wasm_bindgen(js_name = bestFormat)]
    pub fn best_format(&self) -> String {
        self.study.best_format().to_string()
    }

    pub fn write(&self, format: &str) -> Result<Export> {
        let format: Format = parse(format)?;
        let export = self
            .study
            .write(format)
            .map_err(Failure::with("unwritable"))?;
        Ok(Export {
            about: view::export(&export, format),
            bytes: export.bytes,
        })
    }

    /// One game alone, in its best format.
    pub fn text(&self, game: usize) -> Result<String> {
        let alone = Study::new(self.tree(game)?.clone());
        let export = alone.write(alone.best_format());
        let bytes = export.map_err(Failure::with("unwritable"))?.bytes;
        Ok(String::from_utf8_lossy(&bytes).into())
    }
}

/// Looking and stepping.
#[wasm_bindgen]
impl StudyHandle {
    pub fn status(&self) -> String {
        view::status(&self.study)
    }

    pub fn titles(&self) -> String {
        to_json(&Vec::from_iter(self.study.titles()))
    }

    pub fn info(&self, game: usize) -> Result<String> {
        self.tree(game).map(view::info)
    }

    pub fn warnings(&self) -> String {
        to_json(&self.study.warnings())
    }

    pub fn node(&self, id: usize) -> Result<String> {
        let node = self.study.cursor().tree().node(self.id(id)?);
        Ok(to_json(&node.map(|node| view::node(&self.study, node))))
    }

    pub fn line(&self) -> String {
        let nodes = self.study.line().map(|node| view::node(&self.study, node));
        to_json(&Vec::from_iter(nodes))
    }

    pub fn outline(&self) -> String {
        to_json(&self.study.outline())
    }

    /// The save of the position at the place.
    pub fn game(&self) -> String {
        to_json(self.study.game())
    }

    /// The save of the main line as a contest.
    pub fn contest(&self) -> Option<String> {
        self.study.cursor().tree().contest().as_ref().map(to_json)
    }

    /// `call` is the name of a method of the TypeScript class. It says whether that did anything.
    pub fn step(&mut self, call: &str, by: f64) -> Result<bool> {
        let (node, study) = (self.id(by as usize), &mut self.study);
        match call {
            "forward" => return Ok(study.forward()),
            "back" => return Ok(study.back()),
            "switchVariation" => return Ok(study.switch_variation(by as isize)),
            "goToReviewed" => return Ok(study.go_to_reviewed(by as usize)),
            "selectGame" if study.select_game(by as usize) => {}
            "selectGame" => return Err(no_game(by as usize)),
            "goTo" => _ = study.go_to(node?),
            "seek" => study.seek(by as usize),
            _ => study.leave_variation(),
        }
        Ok(true)
    }

    pub fn follow(&mut self, route: &[usize]) -> bool {
        self.study.follow(route)
    }
}

/// What a worker has found.
#[wasm_bindgen]
impl StudyHandle {
    pub fn analysis(&self) -> String {
        to_json(&self.study.analysis())
    }

    #[wasm_bindgen(js_name = keepAnalysis)]
    pub fn keep_analysis(&mut self, game: usize, node: usize, json: &str) -> Result<()> {
        if let Some(node) = NodeId::from_index(node) {
            self.study.keep_analysis(Place { game, node }, load(json)?);
        }
        Ok(())
    }

    pub fn assessment(&self) -> String {
        to_json(&self.study.assessment().map(ReviewView::from))
    }

    /// Keeps the review of a game, and writes it into that game.
    #[wasm_bindgen(js_name = keepReview)]
    pub fn keep_review(&mut self, game: usize, json: &str) -> Result<()> {
        if !self.study.keep_assessment(game, load(json)?) {
            let message = "the main line has changed during the review";
            return Err(Failure::new("stale_revision", message));
        }
        let present = self.study.place().game;
        self.study.select_game(game);
        self.study.annotate();
        self.study.select_game(present);
        Ok(())
    }

    /// Adds a proof's tree at its place, if that is still there. The study stays where it is.
    #[wasm_bindgen(js_name = keepProof)]
    pub fn keep_proof(&mut self, game: usize, node: usize, sgf: &str) -> Result<()> {
        let proof = Study::read("", sgf, None).map_err(Failure::with("invalid_record"))?;
        let (present, study) = (self.study.place(), &mut self.study);
        if study.select_game(game) && NodeId::from_index(node).is_some_and(|it| study.go_to(it)) {
            study.merge(proof.cursor().tree());
        }
        study.select_game(present.game);
        study.go_to(present.node);
        Ok(())
    }
}

impl StudyHandle {
    fn tree(&self, game: usize) -> Result<&Tree> {
        self.study.trees().nth(game).ok_or_else(|| no_game(game))
    }

    fn id(&self, index: usize) -> Result<NodeId> {
        let tree = self.study.cursor().tree();
        let id = NodeId::from_index(index).filter(|&id| tree.node(id).is_some());
        id.ok_or_else(|| Failure::new("invalid_argument", format!("the game has no node {index}")))
    }
}

fn no_game(index: usize) -> Failure {
    Failure::new("invalid_argument", format!("the study has no game {index}"))
}

fn open<R: Read>(file: R, given: &Fields) -> Result<Games<R>> {
    let rules = given.text("rules").map(|name| name.parse()).transpose();
    let options = Options::new()
        .format(given.named::<Format>("format")?)
        .rules(rules.map_err(Failure::with::<reihe::ParseRulesError>("invalid_rules"))?)
        .encoding(given.named("encoding")?);
    let games = options.open_any(&given.text("name").unwrap_or_default(), file);
    games.map_err(Failure::with("invalid_record"))
}
