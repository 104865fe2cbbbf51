//! Playing any game but falling blocks.

use eframe::egui::{
    Color32, Key, KeyboardShortcut, Modifiers, Rect, RichText, ScrollArea, Sense, Ui, Vec2, vec2,
};
use reihe::{AnyGame, Cell, Game, Player, chess::BLACK, play::Match, record::Tree, study::Study};

use super::{Action, Screen, Slot, Tick, contest, setup::Setup};
use crate::{
    board::{self, Board, Input, Look, Pick, Scene},
    keys,
    outline::Outline,
    table::Table,
    theme,
    widgets::{self, Card, Command},
};

const RESET: KeyboardShortcut = keys::command(Key::R);
const SHIFTED_UNDO: KeyboardShortcut =
    KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), Key::Z);

pub struct GameScreen {
    table: Table,
    board: Board,
    /// The choices that led here, for a new game.
    setup: Setup,
    /// The player to whose card the list has last scrolled.
    followed: Option<Player>,
    /// The revision of the match to which the fields below belong.
    revision: Option<u64>,
    moves: Outline,
    numbers: Vec<(Cell, usize)>,
}

impl GameScreen {
    pub fn new(play: Match<AnyGame>, look: Look, setup: Setup) -> Self {
        let (mut board, table) = (Board::new(play.game(), look), Table::new(play));
        board.view.is_turned = look == Look::Pieces && table.humans() == [BLACK];
        Self {
            table,
            board,
            setup,
            followed: None,
            revision: None,
            moves: Outline::default(),
            numbers: Vec::new(),
        }
    }

    fn refresh(&mut self) {
        let revision = self.table.status().revision;
        if self.revision.replace(revision) != Some(revision) {
            let mut round = Study::new(Tree::from(self.table.game()));
            round.seek(usize::MAX);
            self.moves.update(&round);
            self.numbers = round.move_numbers();
        }
    }

    fn players(&mut self, ui: &mut Ui) {
        let mut players = Vec::from_iter(Player::all(self.table.game().players()));
        // As they sit at a chessboard.
        if self.board.look() == Look::Pieces && !self.board.view.is_turned {
            players.reverse();
        }
        for player in players {
            let rect = self.card(ui, player);
            show_captures(ui, self.table.game(), self.board.look(), player);
            if self.table.status().to_move == Some(player)
                && self.followed.replace(player) != Some(player)
            {
                ui.scroll_to_rect(rect, None);
            }
        }
    }

    /// With the clock, or else with the rounds that the seat has won.
    fn card(&self, ui: &mut Ui, player: Player) -> Rect {
        let (status, look, palette) = (self.table.status(), self.board.look(), theme::palette(ui));
        let (seat, wins) = (
            &status.seats[player.index()],
            status.scores.wins[player.index()],
        );
        let left = status.clock(player).map(|clock| clock.time_left);
        let detail = match status.departures.iter().find(|it| it.seat == player) {
            Some(departure) => format!("Out by {}", departure.reason),
            None if left.is_some() && wins > 0 => {
                format!("{}, won {wins}", widgets::occupant(seat))
            }
            None => widgets::occupant(seat),
        };
        let figure = left.map_or(RichText::new(wins.to_string()), |left| {
            let colour = if left < widgets::LOW_TIME {
                palette.bad
            } else {
                palette.text
            };
            RichText::new(widgets::clock_text(left))
                .monospace()
                .color(colour)
        });
        let card = Card {
            name: &if let Look::Symbols(_) = look {
                look.name(player)
            } else {
                seat.name().into()
            },
            detail: &detail,
            figure,
            is_to_move: status.to_move == Some(player),
        };
        card.show(ui, |painter, rect| {
            look.paint_icon(painter, status.game.colour_of(player), rect);
        })
    }

    /// These buttons stay where they are after the end, so that none comes under a second click.
    fn endings(&mut self, ui: &mut Ui) {
        let (table, game) = (&self.table, self.table.game());
        let is_running = table.status().to_move.is_some();
        let can_claim = is_running && game.claimable_draw().is_some();
        let draw = match table.humans().len() == game.players() && game.players() > 1 && !can_claim
        {
            true => Command::new("Agree draw").only_if(is_running),
            false => Command::new("Claim draw").only_if(can_claim),
        };
        let loser = table.as_match().resigning_seat();
        // Among three, a second click would resign for the next person.
        let resign = Command::new("Resign")
            .only_if(loser.is_some())
            .destructive();
        match (widgets::commands(ui, [draw, resign]), loser) {
            ([true, _], _) if can_claim => self.table.request(Match::claim_draw),
            ([true, _], _) => self.table.request(Match::agree_draw),
            ([_, true], Some(loser)) => self.table.request(|play| play.resign(loser)),
            _ => {}
        }
    }

    /// Says whether a new game is wanted.
    fn controls(&mut self, ui: &mut Ui) -> bool {
        let (table, status) = (&self.table, self.table.status());
        let (has_human, can_redo) = (!table.humans().is_empty(), status.can_redo);
        let third = match has_human {
            true => Command::new("Hint")
                .key(keys::plain(Key::H))
                .only_if(table.is_humans_turn()),
            false => Command::new(if table.is_paused { "Go on" } else { "Pause" })
                .key(keys::plain(Key::P))
                .only_if(status.to_move.is_some()),
        };
        let is_shifted_undo = keys::take(ui, SHIFTED_UNDO);
        let undo = Command::new("Undo")
            .key(keys::command(Key::Z))
            .only_if(table.as_match().can_step_back());
        let redo = Command::new("Redo")
            .key(keys::command(Key::Y))
            .only_if(can_redo);
        match widgets::commands(ui, [undo, redo, third]) {
            [true, _, _] => self.table.undo(),
            [_, redo, _] if redo || (is_shifted_undo && can_redo) => self.table.redo(),
            [_, _, true] if has_human => self.table.think(ui.ctx()),
            [_, _, true] => self.table.is_paused ^= true,
            _ => {}
        }
        let new_game = Command::new("New game").key(keys::command(Key::N));
        let [new_game, reset] = widgets::commands(ui, [new_game, Command::new("Reset").key(RESET)]);
        if reset {
            self.table.next_round();
        }
        new_game
    }

    /// Says whether a new game is wanted.
    fn side(&mut self, ui: &mut Ui) -> bool {
        let wants_new_game = widgets::foot(ui, |ui| {
            if self.board.is_partial() {
                ui.small("Drag to scroll; the wheel zooms.");
            }
            if self.board.look() != Look::Pieces {
                ui.label(RichText::new(self.table.game().summary()).small().weak());
            }
            self.endings(ui);
            self.controls(ui)
        });
        let cards = ScrollArea::vertical()
            .id_salt("players")
            .max_height(ui.available_height() * 0.65);
        cards.show(ui, |ui| self.players(ui));
        ui.small(format!("Draws: {}", self.table.status().scores.draws));
        self.refresh();
        self.moves.show(ui, Sense::hover());
        wants_new_game
    }

    /// Says who is to do what, or how the round has ended.
    fn banner(&mut self, ui: &mut Ui) -> Option<Action> {
        let (table, palette, look) = (&self.table, theme::palette(ui), self.board.look());
        let headline = look.reword(table.as_match().headline());
        let Some(mover) = table.status().to_move else {
            let (stop, again) = widgets::banner(ui, &headline, palette.card, |ui| {
                (
                    Command::new("Stop").show(ui),
                    Command::new("Play again").key(RESET).lit(true).show(ui),
                )
            });
            if again {
                self.table.next_round();
            }
            return stop.then_some(Action::Menu);
        };
        let text = match table.refusal() {
            Some(refusal) => refusal.into(),
            None if table.is_paused => format!(
                "Paused, {} to move",
                look.name(table.game().colour_of(mover))
            ),
            None if table.is_seeking_hint() => "Looking for a hint…".into(),
            None => headline,
        };
        let fill = table
            .refusal()
            .map_or(Color32::TRANSPARENT, |_| palette.bad_fill);
        widgets::banner(ui, &text, fill, |_| None)
    }

    fn play(&mut self, ui: &mut Ui) {
        self.refresh();
        let (table, game) = (&self.table, self.table.game());
        let chosen = match game {
            AnyGame::Contest(contest) => contest::show_choices(ui, contest, table),
            _ => None,
        };
        let input = if table.is_humans_turn() {
            Input::All
        } else {
            Input::None
        };
        let scene = Scene {
            hint: table.hint(),
            numbers: &self.numbers,
            ..Scene::new(game, input)
        };
        let picked = self.board.show(ui, scene);
        if let Some(Pick::Move(mv)) = chosen.map(|it| Pick::Move(it.into())).or(picked) {
            self.table.request(|play| play.play(mv));
            ui.ctx().request_repaint();
        }
    }
}

/// The pieces that a player has taken, or in Pente a row of places for the stones that win.
pub fn show_captures(ui: &mut Ui, game: &AnyGame, look: Look, seat: Player) {
    if let AnyGame::Chess(game) = game {
        return board::paint_captured(ui, seat, game.captured());
    }
    let Some((board, goal)) = game
        .board()
        .and_then(|it| Some((it, it.rules().captures_to_win()?)))
    else {
        return;
    };
    let (taken, palette) = (board.captured(game.colour_of(seat)), theme::palette(ui));
    ui.spacing_mut().interact_size.y = 14.0;
    ui.horizontal(|ui| {
        ui.small(format!("Captured {taken} of {goal}"));
        let step = (ui.available_width() / goal as f32).min(13.0);
        let (_, rect) = ui.allocate_space(vec2(step * goal as f32, step));
        for at in 0..goal {
            let centre = rect.min + Vec2::splat(step / 2.0) + vec2(step * at as f32, 0.0);
            let fill = if at < taken {
                look.ground()
            } else {
                Color32::TRANSPARENT
            };
            ui.painter()
                .circle(centre, step * 0.36, fill, (1.0, palette.faint));
        }
    });
}

impl Screen for GameScreen {
    fn title(&self) -> String {
        self.table.game().title()
    }

    fn show(&mut self, ui: &mut Ui, tick: Tick) -> Option<Action> {
        self.table.update(ui.ctx(), tick);
        let wants_new_game = widgets::side(ui, |ui| self.side(ui));
        let action = widgets::middle(ui, |ui| {
            let action = self.banner(ui);
            self.play(ui);
            action
        });
        action.or_else(|| wants_new_game.then(|| Action::show(self.setup.clone())))
    }

    fn keys(&self) -> Vec<keys::Help> {
        let rules = self.table.game().board().map(|it| it.rules());
        let of_game = [
            (
                rules.is_some_and(|it| it.has_gravity()),
                ("A to G, 1 to 9", "Drop a disc in that column"),
            ),
            (
                rules.is_some_and(|it| it.has_pops()),
                ("P", "Pop the chosen column's disc"),
            ),
            (rules.is_some(), ("+, -", "Zoom a large board")),
        ];
        let mut keys = vec![
            ("Arrows", "Choose a cell"),
            ("Enter, Space", "Play it, or pick a piece up"),
        ];
        keys.extend(
            of_game
                .into_iter()
                .filter_map(|(applies, help)| applies.then_some(help)),
        );
        keys.extend([
            board::VIEW_KEYS,
            ("H", "Hint"),
            ("Ctrl+Z, Ctrl+Y", "Undo, redo"),
            ("Ctrl+R, Ctrl+N", "Reset or play again, new game"),
            ("Tab", "Go through the buttons; Escape leaves them"),
        ]);
        keys
    }

    fn slot(&self) -> Slot {
        Slot::Game
    }

    fn board(&mut self) -> Option<&mut Board> {
        Some(&mut self.board)
    }

    fn can_save(&self) -> bool {
        true
    }

    fn to_study(&self) -> Option<Study> {
        Some(self.table.to_study())
    }

    fn has_unsaved_work(&mut self) -> bool {
        self.table.has_unsaved_work
    }

    fn mark_saved(&mut self) {
        self.table.has_unsaved_work = false;
    }
}
