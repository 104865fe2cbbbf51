//! Keys that act on a screen as a whole.

use eframe::egui::{Event, Grid, Key, KeyboardShortcut, Modifiers, Ui};

/// Keys, and what they do.
pub type Help = (&'static str, &'static str);

pub const fn plain(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::NONE, key)
}

/// With Ctrl, or on a Mac with Cmd.
pub const fn command(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

/// Whether plain keys are the screen's: no dialogue is open, and no widget has the focus.
pub fn are_free(ui: &Ui) -> bool {
    ui.memory(|memory| memory.top_modal_layer().is_none() && memory.focused().is_none())
}

/// Takes a press of the shortcut, unless it is meant for a dialogue or the focused widget.
pub fn take(ui: &Ui, shortcut: KeyboardShortcut) -> bool {
    let is_ours = match shortcut.modifiers.any() {
        true => ui.memory(|memory| memory.top_modal_layer().is_none()),
        false => are_free(ui),
    };
    is_ours && ui.input_mut(|input| input.consume_shortcut(&shortcut))
}

pub fn pressed(ui: &Ui, key: Key) -> bool {
    take(ui, plain(key))
}

/// The plain keys pressed since the last frame, in order, with those that repeat while held.
pub fn typed(ui: &Ui) -> Vec<Key> {
    presses(ui, true)
}

/// As [`typed`], but a key that is held counts once.
pub fn typed_without_repeats(ui: &Ui) -> Vec<Key> {
    presses(ui, false)
}

fn presses(ui: &Ui, with_repeats: bool) -> Vec<Key> {
    if !are_free(ui) {
        return Vec::new();
    }
    let key_of = |event: &Event| match *event {
        Event::Key {
            key,
            pressed: true,
            repeat,
            modifiers,
            ..
        } if (with_repeats || !repeat) && !modifiers.command && !modifiers.alt => Some(key),
        _ => None,
    };
    ui.input(|input| input.events.iter().filter_map(key_of).collect())
}

/// The rows down and columns right that an arrow key stands for.
pub fn arrow(key: Key) -> Option<(isize, isize)> {
    match key {
        Key::ArrowUp => Some((-1, 0)),
        Key::ArrowDown => Some((1, 0)),
        Key::ArrowLeft => Some((0, -1)),
        Key::ArrowRight => Some((0, 1)),
        _ => None,
    }
}

pub fn show_help(ui: &mut Ui, lines: &[Help]) {
    let grid = Grid::new("keys").min_row_height(18.0).spacing([24.0, 6.0]);
    grid.show(ui, |ui| {
        for &(keys, effect) in lines {
            ui.label(keys);
            ui.weak(effect);
            ui.end_row();
        }
    });
}
