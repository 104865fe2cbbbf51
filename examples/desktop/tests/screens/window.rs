//! The program in a window that is only described, with a folder of its own.

use std::{
    cell::RefCell,
    fs, future,
    path::{Path, PathBuf},
    rc::Rc,
    sync::Arc,
    task::Poll,
    thread,
    time::{Duration, Instant},
};

use eframe::egui::{
    DroppedFile, Event, Key, MissingGlyphPolicy, Modifiers, PointerButton, Pos2, Rect, Role,
    ViewportCommand, ViewportEvent, ViewportId,
};
use egui_kittest::{
    Harness, Node,
    kittest::{AccessKitNode, NodeT, Queryable},
};
use reihe_desktop::{App, Purpose};
use tempfile::TempDir;

/// The window's time passes only with frames, by so many seconds each.
const FRAME: f32 = 0.02;
/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Window {
    pub harness: Harness<'static, App>,
    folder: TempDir,
    /// The name that the file dialogue was last opened with.
    proposed: Rc<RefCell<String>>,
    /// What it is to answer.
    answer: Rc<RefCell<Poll<Option<PathBuf>>>>,
}

impl Window {
    /// A window of the least size, in which everything must still be within reach.
    pub fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let mut app = App::new(folder.path().into(), 1);
        let (proposed, answer) = (
            Rc::<RefCell<String>>::default(),
            Rc::new(RefCell::new(Poll::Pending)),
        );
        let shared = (Rc::clone(&proposed), Rc::clone(&answer));
        app.set_chooser(move |purpose, _| {
            if let Purpose::Save(name) = purpose {
                shared.0.replace(name.clone());
            }
            let answer = Rc::clone(&shared.1);
            Box::pin(future::poll_fn(move |_| answer.replace(Poll::Pending)))
        });
        let builder = Harness::builder()
            .with_size([640.0, 480.0])
            .with_step_dt(FRAME);
        let harness = builder.build_ui_state(|ui, app: &mut App| app.show(ui), app);
        Self {
            harness,
            folder,
            proposed,
            answer,
        }
    }

    /// A new window after these clicks.
    pub fn after(labels: &[&str]) -> Self {
        let mut window = Self::new();
        for label in labels {
            window.scroll_and_click(label);
        }
        window
    }

    /// Otherwise a letter that the built-in fonts lack fails the test, as the system's are not used.
    pub fn allow_any_script(&self) {
        (self.harness.ctx).set_missing_glyph_policy(MissingGlyphPolicy::Tofu);
    }

    /// Every text on show, and the words for what is painted.
    pub fn texts(&self) -> Vec<String> {
        let text = |node: Node<'_>| node.accesskit_node().label().or(node.value());
        self.harness
            .root()
            .children_recursive()
            .filter_map(text)
            .collect()
    }

    pub fn with(&self, part: &str) -> Vec<String> {
        let mut texts = self.texts();
        texts.retain(|text| text.contains(part));
        texts
    }

    pub fn shows(&self, text: &str) -> bool {
        self.texts().iter().any(|shown| shown == text)
    }

    #[track_caller]
    pub fn expect(&self, texts: &[&str]) {
        for text in texts {
            assert!(self.shows(text), "no {text:?} among {:?}", self.texts());
        }
    }

    #[track_caller]
    pub fn expect_part(&self, part: &str) {
        assert!(
            !self.with(part).is_empty(),
            "no {part:?} in {:?}",
            self.texts()
        );
    }

    #[track_caller]
    pub fn wait_for(&mut self, part: &str) {
        self.wait_while(|window| window.with(part).is_empty());
        self.expect_part(part);
    }

    #[track_caller]
    pub fn wait_for_none(&mut self, text: &str) {
        self.wait_while(|window| window.shows(text));
        assert!(!self.shows(text));
    }

    fn wait_while(&mut self, is_waiting: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while is_waiting(self) && start.elapsed() < PATIENCE {
            thread::sleep(Duration::from_millis(5));
            self.harness.input_mut().time = Some(self.now() + 0.1);
            self.harness.step();
        }
        // What came in with it may take another frame to be laid out.
        self.harness.step();
    }

    /// Lets so much of the window's time pass between two frames.
    pub fn pass(&mut self, seconds: f64) {
        self.harness.input_mut().time = Some(self.now() + seconds);
        self.harness.run_steps(2);
    }

    fn now(&self) -> f64 {
        self.harness.ctx.input(|input| input.time)
    }

    #[track_caller]
    pub fn button(&self, label: &str) -> Rect {
        self.harness
            .get_by_role_and_label(Role::Button, label)
            .rect()
    }

    pub fn is_enabled(&self, label: &str) -> bool {
        !self
            .harness
            .get_by_role_and_label(Role::Button, label)
            .accesskit_node()
            .is_disabled()
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) {
        self.click_at(self.button(label).center());
        // A dialogue is measured in its first frame, and takes clicks after its second.
        self.harness.step();
    }

    /// The second click lands wherever the first did, whatever is there by then.
    #[track_caller]
    pub fn double_click(&mut self, label: &str) {
        let pos = self.button(label).center();
        for _ in 0..2 {
            self.click_at(pos);
            self.harness.step();
        }
    }

    /// Types at the end of a text field.
    #[track_caller]
    pub fn type_into(&mut self, name: &str, text: &str) {
        let is_field = |node: &AccessKitNode<'_>| {
            matches!(node.role(), Role::TextInput | Role::MultilineTextInput)
                && node.label().as_deref() == Some(name)
        };
        self.harness.get_by(is_field).focus();
        self.harness.run_steps(2);
        self.send([Event::Text(text.into())]);
    }

    /// Asks the window to close, and says whether it would.
    pub fn close(&mut self) -> bool {
        let viewport = self
            .harness
            .input_mut()
            .viewports
            .entry(ViewportId::ROOT)
            .or_default();
        viewport.events.push(ViewportEvent::Close);
        self.harness.step();
        let is_cancelled = self.commands().contains(&ViewportCommand::CancelClose);
        self.harness.run_steps(3);
        !is_cancelled
    }

    /// What the last frame has asked of the window.
    pub fn commands(&self) -> &[ViewportCommand] {
        &self.harness.output().viewport_output[&ViewportId::ROOT].commands
    }

    /// Clicks a button that the least window shows only after scrolling.
    #[track_caller]
    pub fn scroll_and_click(&mut self, label: &str) {
        // Below this a form has its button "Start", and a tab those of its panel.
        if self.button(label).bottom() > 385.0 || self.button(label).top() < 50.0 {
            self.harness
                .get_by_role_and_label(Role::Button, label)
                .scroll_to_me();
            self.harness.run_steps(30);
        }
        self.click(label);
    }

    #[track_caller]
    pub fn click_picture(&mut self, words: &str) {
        let picture = self.harness.get_by_role_and_label(Role::Image, words);
        self.click_at(picture.rect().center());
    }

    /// The middle of a cell or square, such as `e4`.
    #[track_caller]
    pub fn cell(&self, name: &str) -> Pos2 {
        let start = format!("{name}: ");
        let is_cell =
            |node: &AccessKitNode<'_>| node.label().is_some_and(|label| label.starts_with(&start));
        self.harness.get_by(is_cell).rect().center()
    }

    /// Clicks the cells or squares of a list such as `e2 e4`.
    #[track_caller]
    pub fn click_cells(&mut self, names: &str) {
        for name in names.split(' ') {
            self.click_at(self.cell(name));
        }
    }

    pub fn click_at(&mut self, pos: Pos2) {
        assert!(
            self.harness.ctx.content_rect().contains(pos),
            "{pos} is outside the window"
        );
        let button = |pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.send([Event::PointerMoved(pos), button(true), button(false)]);
    }

    pub fn press(&mut self, keys: &[Key]) {
        for &key in keys {
            self.press_with(Modifiers::NONE, key);
        }
    }

    pub fn press_with(&mut self, modifiers: Modifiers, key: Key) {
        self.send([true, false].map(|pressed| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers,
        }));
    }

    /// One frame for the events, and one to show their effect.
    pub fn send(&mut self, events: impl IntoIterator<Item = Event>) {
        self.harness.input_mut().events.extend(events);
        self.harness.run_steps(2);
    }

    /// Closes the file dialogue with this name in the folder, or cancels it.
    #[track_caller]
    pub fn choose<'a>(&mut self, name: impl Into<Option<&'a str>>) {
        self.expect(&["Choose a file"]);
        _ = (self.answer).replace(Poll::Ready(name.into().map(|name| self.path(name))));
        self.harness.run_steps(4);
    }

    /// The name that the dialogue for saving proposes.
    pub fn proposed_name(&self) -> String {
        self.proposed.borrow().clone()
    }

    pub fn set_number(&mut self, label: &str, number: usize) {
        self.harness
            .get_by_role_and_label(Role::SpinButton, label)
            .set_value_accesskit(number as f64);
        self.harness.run_steps(2);
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Writes a file, and drops it on the window.
    pub fn drop_file(&mut self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
        let file = Arc::new(Dropped(self.path(name)));
        self.harness.input_mut().dropped_files.push(file);
        self.harness.run_steps(4);
    }

    /// Goes on from a game that is written down, after these clicks on its seats.
    pub fn play_on(&mut self, name: &str, text: &str, seats: &[&str]) {
        self.drop_file(name, text);
        self.press(&[Key::End, Key::Enter]);
        for seat in seats {
            self.click(seat);
        }
        self.click("Start");
    }
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|error| error.to_string())
    }
}
