//! The frame of a screen, and the controls that several screens have.

use std::time::Duration;

use eframe::egui::{
    Align, Button, CentralPanel, Color32, Context, Frame, Id, Key, KeyboardShortcut, Label, Layout,
    Margin, Modal, Painter, Panel, Popup, Rect, Response, RichText, Role, ScrollArea, Sense,
    StrokeKind, Ui, UiBuilder, Vec2, WidgetInfo, vec2,
};
use reihe::{Level, play::Seat};

use crate::{board::pictures::Picture, keys, theme};

const SIDE_WIDTH: f32 = 280.0;
const FORM_WIDTH: f32 = 580.0;
/// Below this a clock shows tenths.
pub const LOW_TIME: Duration = Duration::from_secs(20);

/// The panel beside a board.
pub fn side<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = Frame::new().fill(theme::palette(ui).panel).inner_margin(10);
    let panel = Panel::right("side").exact_size(SIDE_WIDTH).resizable(false);
    panel.frame(frame).show(ui, contents).inner
}

/// Contents at the bottom of what is left of `ui`.
pub fn foot<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let margin = Margin {
        top: 8,
        ..Margin::ZERO
    };
    let panel = Panel::bottom("foot")
        .show_separator_line(false)
        .resizable(false);
    let (frame, bottom) = (
        Frame::new().inner_margin(margin),
        ui.available_rect_before_wrap().bottom(),
    );
    let (answer, end) = panel
        .frame(frame)
        .show(ui, |ui| (contents(ui), ui.min_rect().bottom()))
        .inner;
    // A panel is placed by its height in the last frame, so it would jump when that changes.
    if (end - bottom).abs() > 1.0 {
        ui.ctx().request_discard("the foot has a new height");
    }
    answer
}

/// All that the panels leave.
pub fn middle<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = Frame::new()
        .fill(theme::palette(ui).background)
        .inner_margin(12);
    CentralPanel::default()
        .frame(frame)
        .show(ui, contents)
        .inner
}

/// A page of choices. `contents` says whether they allow a start; the result, whether one is due.
///
/// The picture gets what the usual `height` leaves, so that nothing moves when seats are added.
pub fn form(
    ui: &mut Ui,
    picture: Picture,
    height: f32,
    contents: impl FnOnce(&mut Ui) -> bool,
) -> bool {
    let is_enter = keys::pressed(ui, Key::Enter);
    middle(ui, |ui| {
        let room = ui.max_rect();
        let mut page = room.shrink2(vec2((room.width() - FORM_WIDTH).max(0.0) / 2.0, 0.0));
        let spare = room.height() - height;
        if spare >= 100.0 {
            let side = (spare - 30.0).min(260.0);
            page.min.y += side + 30.0 + (spare - side - 30.0) / 2.0;
            let centre = page.center_top() - vec2(0.0, 20.0 + side / 2.0);
            picture(
                ui.painter(),
                Rect::from_center_size(centre, Vec2::splat(side)),
            );
        }
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(page));
        let choices = ScrollArea::vertical().max_height(page.height() - 56.0);
        let is_valid = choices.show(ui, contents).inner;
        ui.add_space(6.0);
        let start =
            Button::new(RichText::new("Start").heading().color(Color32::WHITE)).fill(theme::BLUE);
        let start = ui.add_enabled_ui(is_valid, |ui| ui.add_sized([page.width(), 42.0], start));
        is_valid && (start.inner.clicked() || is_enter)
    })
}

/// A titled part of a form.
pub fn section(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    let frame = Frame::new()
        .fill(theme::palette(ui).panel)
        .corner_radius(10);
    frame.inner_margin(12).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.weak(title);
        contents(ui);
    });
}

/// A dialogue over the screen. Gives what `contents` gives, and whether it was dismissed.
pub fn dialogue<R>(ctx: &Context, title: &str, contents: impl FnOnce(&mut Ui) -> R) -> (R, bool) {
    let frame = Frame::popup(&ctx.global_style())
        .inner_margin(16)
        .corner_radius(10);
    let response = Modal::new(Id::unique(title)).frame(frame).show(ctx, |ui| {
        ui.heading(title);
        contents(ui)
    });
    let is_dismissed = response.should_close();
    (response.inner, is_dismissed)
}

/// A button that a key presses too.
#[derive(Clone, Copy)]
pub struct Command<'a> {
    label: &'a str,
    shortcut: Option<KeyboardShortcut>,
    is_enabled: bool,
    is_lit: bool,
    is_destructive: bool,
}

impl<'a> Command<'a> {
    pub fn new(label: &'a str) -> Self {
        Self {
            label,
            shortcut: None,
            is_enabled: true,
            is_lit: false,
            is_destructive: false,
        }
    }

    pub fn key(mut self, shortcut: KeyboardShortcut) -> Self {
        self.shortcut = Some(shortcut);
        self
    }

    pub fn only_if(mut self, is_enabled: bool) -> Self {
        self.is_enabled = is_enabled;
        self
    }

    /// Shows that what it switches is on.
    pub fn lit(mut self, is_lit: bool) -> Self {
        self.is_lit = is_lit;
        self
    }

    /// Ignores the second half of a double click, whose first may have brought the button there.
    pub fn destructive(mut self) -> Self {
        self.is_destructive = true;
        self
    }

    /// Whether it was pressed.
    pub fn show(self, ui: &mut Ui) -> bool {
        let button = Button::new(self.label);
        let button = if self.is_lit {
            button.selected(true)
        } else {
            button
        };
        let mut response = ui.add_enabled(self.is_enabled, button);
        if let Some(shortcut) = &self.shortcut {
            response = response.on_hover_text(ui.ctx().format_shortcut(shortcut));
        }
        let is_typed = || {
            self.shortcut
                .is_some_and(|shortcut| keys::take(ui, shortcut))
        };
        let is_stray =
            self.is_destructive && (response.double_clicked() || response.triple_clicked());
        self.is_enabled && ((response.clicked() && !is_stray) || is_typed())
    }
}

/// A row of equally wide buttons, and which of them were pressed.
pub fn commands<const N: usize>(ui: &mut Ui, commands: [Command<'_>; N]) -> [bool; N] {
    ui.columns_const(|columns: &mut [Ui; N]| {
        std::array::from_fn(|index| {
            let ui = &mut columns[index];
            ui.spacing_mut().button_padding.x = 2.0;
            ui.vertical_centered_justified(|ui| commands[index].show(ui))
                .inner
        })
    })
}

/// One of a row of buttons of which one is chosen.
pub fn option(ui: &mut Ui, label: &str, is_chosen: bool) -> Response {
    ui.add(Button::new(label).selected(is_chosen))
}

/// A row of buttons, which wraps, for the values that `chosen` may have.
pub fn options<T: PartialEq>(
    ui: &mut Ui,
    chosen: &mut T,
    all: impl IntoIterator<Item = (impl AsRef<str>, T)>,
) {
    ui.horizontal_wrapped(|ui| {
        for (label, value) in all {
            if option(ui, label.as_ref(), *chosen == value).clicked() {
                *chosen = value;
            }
        }
    });
}

/// Chooses who takes the seat of this name.
pub fn level_choice(ui: &mut Ui, name: &str, chosen: &mut Option<Level>) {
    // Five buttons must fit beside a row of symbols.
    ui.spacing_mut().button_padding.x = 5.0;
    let number = chosen.and_then(Level::number);
    let mut offer = |ui: &mut Ui, label: String, level| {
        let response = option(ui, &label, *chosen == level);
        if response
            .accessible_name(format!("{name}: {label}"))
            .clicked()
        {
            *chosen = level;
        }
    };
    offer(ui, "Human".into(), None);
    for level in [Level::Easy, Level::Medium, Level::Hard] {
        offer(ui, capitalised(level), Some(level));
    }
    let label = number.map_or("1–10".into(), |number| number.to_string());
    let menu = option(ui, &label, number.is_some()).accessible_name(format!("{name}: by number"));
    Popup::menu(&menu).show(|ui| {
        for (number, level) in (1..).zip(Level::LADDER) {
            offer(ui, format!("Level {number}"), Some(level));
        }
    });
}

/// Who sits there, such as `Computer, hard`.
pub fn occupant(seat: &Seat) -> String {
    seat.level()
        .map_or("Human".into(), |level| format!("Computer, {level}"))
}

pub fn icon(ui: &mut Ui, side: f32, paint: impl FnOnce(&Painter, Rect)) {
    let (_, rect) = ui.allocate_space(Vec2::splat(side));
    if ui.is_rect_visible(rect) {
        paint(ui.painter(), rect);
    }
}

/// A button whose face the caller paints into the response's rectangle.
pub fn picture_button(ui: &mut Ui, name: &str, size: Vec2, is_chosen: bool) -> Response {
    let button = Button::new("").min_size(size).selected(is_chosen);
    ui.add(button).accessible_name(name)
}

/// Gives what is painted in `rect` an accessibility label.
pub fn describe(ui: &Ui, rect: Rect, id: Id, words: impl Fn() -> String) -> Response {
    let response = ui.interact(rect, id, Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, words()));
    response
}

/// A player beside the board.
pub struct Card<'a> {
    pub name: &'a str,
    pub detail: &'a str,
    /// The score or the clock.
    pub figure: RichText,
    pub is_to_move: bool,
}

impl Card<'_> {
    pub fn show(self, ui: &mut Ui, paint: impl FnOnce(&Painter, Rect)) -> Rect {
        let (id, rect) = ui.allocate_space(vec2(ui.available_width(), 48.0));
        if !ui.is_rect_visible(rect) {
            return rect;
        }
        let palette = theme::palette(ui);
        let (fill, edge, turn) = match self.is_to_move {
            true => (palette.good_fill, palette.good, ", to move"),
            false => (palette.card, Color32::TRANSPARENT, ""),
        };
        let painter = ui.painter();
        painter.rect(rect, 8, fill, (2.0, edge), StrokeKind::Inside);
        let (picture, words) = rect.shrink(7.0).split_left_right_at_x(rect.left() + 41.0);
        paint(painter, picture);
        describe(ui, rect, id, || {
            format!("{}: {}{turn}", self.name, self.figure.text())
        });

        let words = UiBuilder::new().max_rect(words.shrink2(vec2(6.0, 0.0)));
        let ui = &mut ui.new_child(words.layout(Layout::right_to_left(Align::Center)));
        ui.label(self.figure.size(22.0));
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.add(Label::new(RichText::new(self.name).size(16.0)).truncate());
            ui.add(Label::new(RichText::new(self.detail).small().weak()).truncate());
        });
        rect
    }
}

/// The line above a board. Its height is fixed, so that the board stays where it is.
pub fn banner<R>(ui: &mut Ui, text: &str, fill: Color32, buttons: impl FnOnce(&mut Ui) -> R) -> R {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 44.0));
    ui.painter().rect_filled(rect, 8, fill);
    let line = UiBuilder::new().max_rect(rect.shrink2(vec2(8.0, 0.0)));
    let ui = &mut ui.new_child(line.layout(Layout::right_to_left(Align::Center)));
    let answer = buttons(ui);
    let is_tight = text.len() as f32 * 10.0 > ui.available_width();
    let text = RichText::new(text).size(if is_tight { 14.0 } else { 20.0 });
    ui.centered_and_justified(|ui| ui.add(Label::new(text).wrap()));
    answer
}

pub fn capitalised(text: impl ToString) -> String {
    let mut text = text.to_string();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}

/// Rounded up, so that only a fallen flag shows zero.
pub fn clock_text(left: Duration) -> String {
    if left < LOW_TIME {
        let tenths = left.as_nanos().div_ceil(100_000_000);
        return format!("{}.{}", tenths / 10, tenths % 10);
    }
    let seconds = left.as_nanos().div_ceil(1_000_000_000);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
