//! The stones of a row game, and what is shown about them: the last turn, the rows that have won,
//! and the stones that have left the board or are about to.

use eframe::egui::{Color32, Painter, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};
use reihe::{
    AnyGame, AnyMove, Cell, Game, Gomoku, Player,
    tournament::{Decision, Zone},
};

use super::{Look, Scene, Symbol, grid::Grid, notes};
use crate::theme::{self, MARKER};

pub struct Stones<'a> {
    game: &'a Gomoku,
    scene: Scene<'a>,
    look: Look,
    last_turn: Vec<Cell>,
    /// The column of the last move, if that was a pop.
    popped: Option<usize>,
    pub hint: Option<Cell>,
    /// In reading order, as is the zone.
    winning: Vec<Cell>,
    forbidden: Vec<Cell>,
    /// The cells to which the opening confines the next stone, if it does.
    zone: Vec<Cell>,
    /// The fifth moves on offer.
    offers: &'a [Cell],
}

impl<'a> Stones<'a> {
    pub fn new(game: &'a Gomoku, scene: Scene<'a>, look: Look) -> Self {
        let (rules, last) = (game.rules(), game.history().next_back());
        let owner = last.and_then(|cell| game.stone(cell));
        let recent = game.history().rev().take(rules.stones_per_turn().1);
        let (zone, offers) = match scene.game {
            AnyGame::Contest(contest) => match contest.decision() {
                Some(Decision::Place {
                    zone: Zone::Anywhere,
                    ..
                }) => (Vec::new(), contest.offers()),
                Some(Decision::Place { .. } | Decision::Select) => {
                    (contest.open_cells().collect(), contest.offers())
                }
                _ => (Vec::new(), contest.offers()),
            },
            _ => (Vec::new(), &[][..]),
        };
        Self {
            game,
            scene,
            look,
            last_turn: recent
                .take_while(|&cell| game.stone(cell) == owner)
                .collect(),
            popped: last.filter(|&it| rules.is_pop(it)).map(|it| it.col),
            hint: scene.hint.and_then(AnyMove::cell),
            winning: game.winning_cells().collect(),
            forbidden: game.forbidden().collect(),
            zone,
            offers,
        }
    }

    /// `progress` is that of the last move, while it is under way.
    pub fn paint(&self, painter: &Painter, grid: &Grid, progress: Option<f32>) {
        self.paint_opening(painter, grid);
        for (cell, owner) in self.game.removed().filter(|_| self.popped.is_none()) {
            let trace = grid.rect(cell).shrink(grid.side * 0.3);
            self.look.paint_faint(painter, owner, trace, 0.7);
            paint_dashed_ring(painter, grid.rect(cell), MARKER);
        }
        for cell in grid.visible_cells() {
            if let Some(owner) = self.game.stone(cell) {
                let height = progress.map_or(0.0, |it| {
                    self.height_of_fall(grid, cell) * (1.0 - it.powi(2))
                });
                self.paint_stone(painter, grid.rect(cell), cell, owner, height);
            }
        }
        for &(cell, number) in self.scene.numbers {
            if grid.window.intersects(grid.rect(cell)) && self.scene.notes_on(cell).next().is_none()
            {
                self.paint_number(painter, grid.rect(cell), cell, number);
            }
        }
        for &cell in &self.forbidden {
            Symbol::X.paint(painter, grid.rect(cell).shrink(grid.side * 0.08), MARKER);
        }
        for col in grid.visible_cols().filter(|_| grid.rules.has_pops()) {
            let colour = match grid.rules.pop(col) {
                pop if self.hint == Some(pop) => theme::GREEN,
                _ if self.popped == Some(col) => theme::GOLD,
                _ if can_pop(self.game, col) => Color32::WHITE,
                _ => continue,
            };
            paint_pop(
                painter,
                grid.rect(Cell::new(grid.rules.rows() - 1, col)),
                colour,
            );
        }
        if let Some(hint) = self.hint.filter(|&it| grid.rules.contains(it)) {
            self.paint_hint(painter, grid.rect(hint));
        }
    }

    /// Tints the zone, and shows each offer as a small black stone in a ring.
    fn paint_opening(&self, painter: &Painter, grid: &Grid) {
        for &cell in &self.zone {
            painter.rect_filled(grid.rect(cell), 0, theme::DEEP_GREEN.gamma_multiply(0.3));
        }
        for rect in self.offers.iter().map(|&cell| grid.rect(cell)) {
            (self.look).paint(painter, Player::FIRST, rect.shrink(grid.side * 0.24));
            painter.circle_stroke(rect.center(), grid.side * 0.45, (2.5, theme::BLUE));
        }
    }

    /// From how far above its cell a disc has come with the last move.
    fn height_of_fall(&self, grid: &Grid, cell: Cell) -> f32 {
        match self.popped {
            Some(col) if col == cell.col => grid.side,
            _ if grid.rules.has_gravity() && self.last_turn.first() == Some(&cell) => {
                (grid.rect(cell).top() - grid.window.top()).max(0.0)
            }
            _ => 0.0,
        }
    }

    fn paint_stone(&self, painter: &Painter, rect: Rect, cell: Cell, owner: Player, height: f32) {
        if height > 0.0 {
            (self.look).paint(painter, owner, rect.translate(vec2(0.0, -height)));
        } else if self.is_winning(cell) {
            paint_glow(painter, rect, self.look);
            self.look.paint(painter, owner, rect);
        } else if self.is_vanishing(cell) {
            self.look.paint_faint(painter, owner, rect, 0.6);
            paint_dashed_ring(painter, rect, self.look.colour(owner));
        } else {
            self.look.paint(painter, owner, rect);
            if self.last_turn.contains(&cell) {
                let is_written_on =
                    !self.scene.numbers.is_empty() || self.scene.notes_on(cell).next().is_some();
                paint_last_move(
                    painter,
                    rect,
                    self.look,
                    is_written_on || self.game.players() > 2,
                );
            }
        }
    }

    fn paint_number(&self, painter: &Painter, rect: Rect, cell: Cell, number: usize) {
        let (side, owner) = (rect.width(), self.game.stone(cell).unwrap_or(Player::FIRST));
        let (room, ink) = match self.look {
            Look::Symbols(_) => (
                Rect::from_min_size(rect.min, Vec2::splat(side * 0.3)),
                theme::TEXT,
            ),
            Look::Stones { players: ..=2 } => (rect.shrink(side * 0.08), self.look.ink(owner)),
            _ => {
                // It takes the place of the disc's relief, or of the player's own number.
                painter.circle_filled(rect.center(), side * 0.3, self.look.colour(owner));
                (rect.shrink(side * 0.14), self.look.ink(owner))
            }
        };
        notes::write(painter, room, &number.to_string(), ink);
    }

    fn paint_hint(&self, painter: &Painter, cell: Rect) {
        let side = cell.width();
        let rect = Rect::from_center_size(cell.center(), Vec2::splat((side * 0.94).max(8.0)));
        let edge = ((side * 0.03).max(2.0), theme::GREEN);
        painter.rect(
            rect,
            side * 0.08,
            theme::DEEP_GREEN,
            edge,
            StrokeKind::Inside,
        );
        (self.look).paint(
            painter,
            self.game.to_move(),
            rect.shrink(rect.width() * 0.24),
        );
    }

    /// Whether a faint stone should show that the next one would go there.
    pub fn invites(&self, cell: Cell) -> bool {
        (self.zone.is_empty() || self.zone.binary_search(&cell).is_ok())
            && self.game.rules().contains(cell)
            && !self.forbidden.contains(&cell)
            && self.hint != Some(cell)
    }

    fn is_winning(&self, cell: Cell) -> bool {
        self.winning.binary_search(&cell).is_ok()
    }

    fn is_vanishing(&self, cell: Cell) -> bool {
        let owner = self
            .game
            .stone(cell)
            .filter(|_| self.game.outcome().is_none());
        owner.is_some_and(|owner| self.game.vanishing(owner) == Some(cell))
    }

    /// A cell's accessibility label.
    pub fn words(&self, cell: Cell) -> String {
        let (rules, stone) = (self.game.rules(), self.game.stone(cell));
        let is_bottom = cell.row + 1 == rules.rows();
        let mark = match cell {
            _ if self.is_winning(cell) => ", winning",
            _ if self.hint == Some(cell)
                || (is_bottom && self.hint == Some(rules.pop(cell.col))) =>
            {
                ", hint"
            }
            _ if is_bottom && self.popped == Some(cell.col) => ", just popped",
            _ if self.is_vanishing(cell) => ", vanishes next",
            _ if self.last_turn.contains(&cell) => ", last move",
            _ if self.game.removed().any(|it| it.0 == cell) => ", just removed",
            _ if is_bottom && can_pop(self.game, cell.col) => ", can be popped",
            _ if self.forbidden.contains(&cell) => ", forbidden",
            _ if self.offers.contains(&cell) => ", on offer",
            _ if self.zone.binary_search(&cell).is_ok() => ", in the zone",
            _ => "",
        };
        let number = self.scene.numbers.iter().find(|it| it.0 == cell);
        format!(
            "{}: {}{mark}{}{}",
            rules.cell_name(cell),
            stone.map_or("free".into(), |owner| self.look.name(owner)),
            number.map_or(String::new(), |it| format!(", number {}", it.1)),
            self.scene.words_on(cell),
        )
    }
}

pub fn can_pop(game: &Gomoku, col: usize) -> bool {
    let pop = game.rules().action_of(game.rules().pop(col));
    pop.is_some_and(|action| game.move_of(action).is_ok())
}

fn paint_dashed_ring(painter: &Painter, cell: Rect, colour: Color32) {
    let (radius, step) = (cell.width() * 0.44, std::f32::consts::TAU / 48.0);
    let ring = (0..=48_u8).map(|at| cell.center() + radius * Vec2::angled(f32::from(at) * step));
    let stroke = Stroke::new((radius * 0.1).clamp(1.5, 3.0), colour);
    painter.extend(Shape::dashed_line(
        &Vec::from_iter(ring),
        stroke,
        radius * 0.32,
        radius * 0.2,
    ));
}

/// An arrowhead at the foot of a column's bottom cell.
fn paint_pop(painter: &Painter, cell: Rect, colour: Color32) {
    let corners = [vec2(-0.2, -0.16), vec2(0.2, -0.16), vec2(0.0, 0.06)];
    let corners = corners.map(|it| cell.center_bottom() + it * cell.width().min(70.0));
    painter.add(Shape::convex_polygon(
        corners.into(),
        colour,
        Stroke::new(1.0, theme::BACKGROUND),
    ));
}

fn paint_glow(painter: &Painter, cell: Rect, look: Look) {
    let side = cell.width();
    if let Look::Symbols(_) = look {
        let (fill, edge) = (
            theme::CARD.lerp_to_gamma(theme::GOLD, 0.2),
            (side * 0.025, theme::GOLD),
        );
        painter.rect(
            cell.shrink(side * 0.03),
            side * 0.08,
            fill,
            edge,
            StrokeKind::Inside,
        );
        return;
    }
    let (colour, radius) = match look {
        Look::Discs { .. } => (Color32::WHITE, side * 0.49),
        _ => (MARKER, side * 0.56),
    };
    for (reach, opacity) in [(1.2, 0.12), (1.1, 0.25), (1.0, 1.0)] {
        painter.circle_filled(
            cell.center(),
            radius.max(3.0) * reach,
            colour.gamma_multiply(opacity),
        );
    }
}

fn paint_last_move(painter: &Painter, cell: Rect, look: Look, is_written_on: bool) {
    let (centre, side) = (cell.center(), cell.width());
    let colour = if let Look::Stones { players: ..=2 } = look {
        MARKER
    } else {
        Color32::WHITE
    };
    match look {
        Look::Symbols(_) => painter.rect_stroke(
            cell.shrink(side * 0.03),
            side * 0.08,
            (2.0, theme::FAINT),
            StrokeKind::Inside,
        ),
        // A dot would hide it.
        _ if is_written_on => {
            painter.circle_stroke(centre, side * 0.42, ((side * 0.06).max(1.5), colour))
        }
        Look::Discs { .. } => painter.circle_filled(centre, side * 0.06, colour),
        _ => painter.circle_filled(centre, (side * 0.14).max(1.5), colour),
    };
}
