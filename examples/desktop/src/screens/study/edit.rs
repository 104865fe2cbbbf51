//! Editing a study: the tools for the board, the signs, and the texts.

use eframe::egui::{Align2, Key, TextEdit, Ui, Vec2};
use reihe::{
    Cell, Game, Player, Variant,
    record::{Annotation, Info, Mark},
    study::Study,
};

use super::{markup::MARKS, screen::StudyScreen};
use crate::{
    theme,
    widgets::{self, Command},
};

const SIGNS: [Annotation; 6] = [
    Annotation::VeryGood,
    Annotation::Good,
    Annotation::Interesting,
    Annotation::Doubtful,
    Annotation::Bad,
    Annotation::VeryBad,
];
const TOOL_SIZE: Vec2 = Vec2::splat(26.0);

#[derive(Default)]
pub struct Editor {
    tool: Tool,
    /// What the next label says. If it is blank, that is the first letter that is free.
    label: String,
    /// A move, or a cell for the tool, as far as it has been typed.
    typed: String,
    /// A text that is being typed at the study's place. All of it becomes one edit.
    draft: Option<(Field, String)>,
}

/// What a click on the board does.
#[derive(Clone, Copy, Default, PartialEq)]
enum Tool {
    #[default]
    Move,
    Mark(Mark),
    Label,
    /// Sets a stone up, or with `None` takes one off.
    Stone(Option<Player>),
}

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum Field {
    Comment,
    Info(Info),
}

impl Editor {
    pub fn has_tool(&self) -> bool {
        self.tool != Tool::Move
    }

    pub fn put_tool_down(&mut self) {
        self.tool = Tool::Move;
    }

    /// Call it before the study leaves its place.
    pub fn commit(&mut self, study: &mut Study) {
        if let Some((field, text)) = self.draft.take() {
            study.edit(|cursor| match field {
                Field::Comment => cursor.set_comment(&text),
                Field::Info(info) => cursor.set_info(info, &text),
            });
        }
    }
}

impl StudyScreen {
    pub(super) fn text_field(&mut self, ui: &mut Ui, field: Field, name: &str) {
        let cursor = self.study.cursor();
        let mut text = match (&self.editor.draft, field) {
            (Some((drafted, text)), _) if *drafted == field => text.clone(),
            (_, Field::Comment) => cursor.node().comment().unwrap_or_default().into(),
            (_, Field::Info(info)) => cursor.tree().info(info).unwrap_or_default().into(),
        };
        let edit = match field {
            Field::Comment => TextEdit::multiline(&mut text).desired_rows(2),
            Field::Info(_) => TextEdit::singleline(&mut text).align(Align2::LEFT_CENTER),
        };
        // Each place has its own, so that undoing in the text never brings another's back.
        let edit = edit
            .id(ui.unique_id().with((field, self.study.place())))
            .hint_text(name);
        let response = ui
            .add(edit.desired_width(f32::INFINITY))
            .accessible_name(name);
        if response.changed() {
            self.editor.draft.take_if(|it| it.0 == field);
            self.by_hand();
            self.editor.draft = Some((field, text));
        }
        if response.lost_focus() {
            self.study_mut();
        }
    }

    /// A mark or a label that is there already is taken off.
    pub(super) fn apply_tool(&mut self, cell: Cell) {
        let node = self.study.cursor().node();
        match self.editor.tool {
            Tool::Move => {}
            Tool::Mark(mark) => {
                let mark = Some(mark).filter(|&it| !node.marks().contains(&(cell, it)));
                self.try_edit(|study| study.edit(|cursor| cursor.set_mark(cell, mark)));
            }
            Tool::Label => {
                let is_free = |letter: &String| node.labels().all(|it| it.1 != letter);
                let text = match self.editor.label.trim() {
                    _ if node.labels().any(|it| it.0 == cell) => String::new(),
                    "" => ('A'..='Z')
                        .map(String::from)
                        .find(is_free)
                        .unwrap_or_default(),
                    typed => typed.into(),
                };
                self.try_edit(|study| study.edit(|cursor| cursor.set_label(cell, &text)));
            }
            Tool::Stone(owner) => self.try_edit(|study| study.set_stone(cell, owner)),
        }
    }

    pub(super) fn edit_tab(&mut self, ui: &mut Ui, wants_to_type: bool) {
        ui.spacing_mut().item_spacing = Vec2::splat(4.0);
        ui.spacing_mut().button_padding.x = 5.0;
        ui.horizontal(|ui| self.markup_tools(ui));
        if self.study.game().board().is_some() {
            ui.horizontal_wrapped(|ui| self.setup_tools(ui));
        }
        let (node, labels) = (self.study.cursor().node(), SIGNS.map(|it| it.to_string()));
        let (present, is_move, is_root) = (
            node.annotation(),
            node.player().is_some(),
            node.parent().is_none(),
        );
        let sign = |at: usize| {
            Command::new(&labels[at])
                .lit(present == Some(SIGNS[at]))
                .only_if(is_move)
        };
        let pressed = widgets::commands::<6>(ui, std::array::from_fn(sign));
        if let Some(at) = pressed.iter().position(|&it| it) {
            let sign = Some(SIGNS[at]).filter(|&it| present != Some(it));
            self.by_hand().edit(|cursor| cursor.set_annotation(sign));
        }
        let commands = [
            Command::new("Promote").only_if(self.study.branch_point().is_some()),
            Command::new("Cut").only_if(!is_root).destructive(),
            Command::new("Undo").only_if(self.study.can_undo()),
            Command::new("Redo").only_if(self.study.can_redo()),
        ];
        match ui.horizontal(|ui| commands.map(|it| it.show(ui))).inner {
            [true, ..] => self.by_hand().promote(),
            [_, true, ..] => _ = self.by_hand().cut(),
            [.., true, _] => _ = self.by_hand().undo(),
            [.., true] => _ = self.by_hand().redo(),
            _ => {}
        }
        ui.horizontal(|ui| self.typed_move(ui, wants_to_type));
    }

    fn markup_tools(&mut self, ui: &mut Ui) {
        let Editor { tool, label, .. } = &mut self.editor;
        if widgets::option(ui, "Move", *tool == Tool::Move).clicked() {
            *tool = Tool::Move;
        }
        for (mark, symbol) in MARKS {
            let is_chosen = *tool == Tool::Mark(mark);
            let button =
                widgets::picture_button(ui, &format!("Mark: {mark:?}"), TOOL_SIZE, is_chosen);
            symbol.paint(
                ui.painter(),
                button.rect,
                if is_chosen {
                    theme::TEXT
                } else {
                    theme::palette(ui).text
                },
            );
            if button.clicked() {
                *tool = Tool::Mark(mark);
            }
        }
        let button = widgets::option(ui, "Label", *tool == Tool::Label);
        let text = ui.add(
            TextEdit::singleline(label)
                .hint_text("A")
                .desired_width(f32::INFINITY),
        );
        if button.clicked() || text.accessible_name("Text of the label").changed() {
            *tool = Tool::Label;
        }
    }

    fn setup_tools(&mut self, ui: &mut Ui) {
        let (game, look, tool) = (self.study.game(), self.board.look(), &mut self.editor.tool);
        for player in Player::all(game.players()) {
            let (name, own) = (
                format!("Set up {}", look.name(player)),
                Tool::Stone(Some(player)),
            );
            let button = widgets::picture_button(ui, &name, TOOL_SIZE, *tool == own);
            look.paint_icon(ui.painter(), player, button.rect.shrink(3.0));
            if button.on_hover_text(name).clicked() {
                *tool = own;
            }
        }
        if widgets::option(ui, "Erase", *tool == Tool::Stone(None)).clicked() {
            *tool = Tool::Stone(None);
        }
        let next = game.to_move().next(game.players());
        if ui.button(format!("Turn to {}", look.name(next))).clicked() {
            self.try_edit(|study| study.set_to_move(next));
        }
    }

    /// The keyboard's way to the board.
    fn typed_move(&mut self, ui: &mut Ui, wants_focus: bool) {
        let rules = self.study.cursor().tree().rules();
        if rules.variant() == Variant::Renju && ui.button("Pass").clicked() {
            self.try_edit(|study| study.play_named("pass"));
        }
        let hint = if self.editor.has_tool() {
            "Type a cell"
        } else {
            "Type moves"
        };
        let field = TextEdit::singleline(&mut self.editor.typed)
            .hint_text(hint)
            .align(Align2::LEFT_CENTER);
        let response = ui
            .add(field.desired_width(f32::INFINITY))
            .accessible_name(hint);
        let is_entered = response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if is_entered || wants_focus {
            response.request_focus();
            response.scroll_to_me(None);
        }
        if is_entered {
            let typed = std::mem::take(&mut self.editor.typed);
            match rules.parse_cell(&typed) {
                _ if !self.editor.has_tool() => self.try_edit(|study| study.play_moves(&typed)),
                Ok(cell) => self.apply_tool(cell),
                Err(error) => self.try_edit(|_| Err(error)),
            }
        }
    }
}
