//! The names and stones of a game's players. No two differ by colour alone.

use std::f32::consts::TAU;

use eframe::egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, Vec2, ecolor::Hsva, vec2,
};
use reihe::{
    AnyGame, Game, Player,
    chess::{BLACK, Piece, PieceKind},
    play,
};

use super::{paint_piece, square_colour};
use crate::theme::{CARD, PANEL, darker, lighter, rgb};

#[derive(Clone, Copy, PartialEq)]
pub enum Look {
    /// Drawn into the cells of a grid.
    Symbols([Symbol; 2]),
    /// Dropped into a rack. With more than two players they are numbered.
    Discs { players: usize },
    /// Laid on the crossings of a wooden board. With more than two players they are numbered.
    Stones { players: usize },
    /// Those of chess.
    Pieces,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Symbol {
    X,
    O,
    Triangle,
    Square,
    Diamond,
    Star,
}

impl Look {
    pub fn of(game: &AnyGame) -> Self {
        let players = game.players();
        match game.look() {
            play::Look::Marks => Self::Symbols([Symbol::X, Symbol::O]),
            play::Look::Holes => Self::Discs { players },
            play::Look::Chess => Self::Pieces,
            _ => Self::Stones { players },
        }
    }

    pub fn name(self, player: Player) -> String {
        match self {
            Self::Symbols(symbols) => symbols[player.index()].name(),
            Self::Discs { .. } => play::Look::Holes.colour_name(player),
            Self::Stones { .. } => play::Look::Lines.colour_name(player),
            Self::Pieces => play::Look::Chess.colour_name(player),
        }
    }

    /// A sentence of the crate's, which may begin with X or O, with the symbol that was chosen.
    pub fn reword(self, sentence: String) -> String {
        match (self, sentence.split_once(' ')) {
            (Self::Symbols([first, _]), Some(("X", rest))) => format!("{} {rest}", first.name()),
            (Self::Symbols([_, second]), Some(("O", rest))) => format!("{} {rest}", second.name()),
            _ => sentence,
        }
    }

    /// The colour of that [name](Self::name).
    pub fn colour(self, player: Player) -> Color32 {
        let (black, white, red, blue) = (0x17181c, 0xeeeee8, 0xe5383b, 0x2f6bd8);
        let (green, purple, yellow, teal) = (0x23934a, 0x8b3fb8, 0xffcb2e, 0x0f8f96);
        let named: &[u32] = match self {
            Self::Symbols(_) => &[0xff7a6b, 0x5cc8ff],
            Self::Discs { .. } => &[
                red, yellow, 0x3b3d45, 0x7cc4ff, green, purple, 0xff9ecb, teal,
            ],
            Self::Stones { .. } => &[black, white, red, blue, green, purple, yellow, teal],
            Self::Pieces => &[white, black],
        };
        // Steps of the golden ratio keep any number of hues apart.
        let hue = (player.index() as f32 * 0.618_034 + 0.14).fract();
        let own = named.get(player.index()).copied().map(rgb);
        own.unwrap_or_else(|| Hsva::new(hue, 0.9, 0.55, 1.0).into())
    }

    /// A colour that stands out on the player's stone.
    pub fn ink(self, player: Player) -> Color32 {
        match self.colour(player).intensity() > 0.6 {
            true => Color32::BLACK,
            false => Color32::WHITE,
        }
    }

    /// The colour of the board.
    pub fn ground(self) -> Color32 {
        match self {
            Self::Symbols(_) => PANEL,
            Self::Discs { .. } => rgb(0x2257c5),
            Self::Stones { .. } => rgb(0xdfb56c),
            Self::Pieces => square_colour(true),
        }
    }

    /// Paints the player's stone on a patch of the board.
    pub fn paint_icon(self, painter: &Painter, player: Player, square: Rect) {
        let ground = match self {
            Self::Pieces => square_colour(player == BLACK),
            _ => self.ground(),
        };
        painter.rect_filled(square, square.width() / 6.0, ground);
        self.paint(painter, player, square.shrink(square.width() * 0.08));
    }

    /// Paints a stone that is not quite there. Layers would show through each other, so it is flat.
    pub fn paint_faint(self, painter: &Painter, player: Player, cell: Rect, opacity: f32) {
        let colour = self.colour(player);
        match self {
            Self::Symbols(symbols) => {
                symbols[player.index()].paint(painter, cell, CARD.lerp_to_gamma(colour, opacity));
            }
            _ => {
                _ = painter.circle_filled(
                    cell.center(),
                    cell.width() * 0.42,
                    colour.gamma_multiply(opacity),
                );
            }
        }
    }

    /// Paints the player's stone into a square.
    pub fn paint(self, painter: &Painter, player: Player, cell: Rect) {
        let (centre, side, colour) = (cell.center(), cell.width(), self.colour(player));
        let players = match self {
            Self::Symbols(symbols) => return symbols[player.index()].paint(painter, cell, colour),
            Self::Pieces => return paint_piece(painter, Piece::new(player, PieceKind::King), cell),
            _ if side < 10.0 => {
                painter.circle_filled(centre, (side * 0.5).max(2.0), colour);
                return;
            }
            Self::Discs { players } => {
                paint_disc(
                    painter,
                    centre,
                    side * 0.42,
                    colour,
                    (players <= 2).then_some(player),
                );
                players
            }
            Self::Stones { players } => {
                paint_stone(painter, centre, side * 0.47, colour);
                players
            }
        };
        if players > 2 {
            let font = FontId::monospace((side * if players > 99 { 0.38 } else { 0.5 }).round());
            painter.text(
                centre,
                Align2::CENTER_CENTER,
                player,
                font,
                self.ink(player),
            );
        }
    }
}

impl Symbol {
    pub const ALL: [Self; 6] = [
        Self::X,
        Self::O,
        Self::Triangle,
        Self::Square,
        Self::Diamond,
        Self::Star,
    ];

    pub fn name(self) -> String {
        format!("{self:?}")
    }

    pub fn paint(self, painter: &Painter, cell: Rect, colour: Color32) {
        let (centre, radius) = (cell.center(), cell.width() * 0.29);
        let stroke = Stroke::new(cell.width() * 0.09, colour);
        let corners = |count, reach| corners(centre, radius * reach, count).collect::<Vec<_>>();
        let square = Rect::from_center_size(centre, Vec2::splat(radius * 1.75));
        let line = |from: Pos2, to: Pos2| {
            painter.line_segment([from, to], stroke);
            for end in [from, to] {
                painter.circle_filled(end, stroke.width / 2.0, colour);
            }
        };
        let outline = |points: &[Pos2]| {
            painter.add(Shape::closed_line(points.to_vec(), stroke));
        };
        match self {
            Self::X => {
                line(square.left_top(), square.right_bottom());
                line(square.right_top(), square.left_bottom());
            }
            Self::O => _ = painter.circle_stroke(centre, radius - stroke.width / 2.0, stroke),
            Self::Triangle => {
                let lowered = |corner: &Pos2| *corner + vec2(0.0, radius * 0.25);
                outline(&corners(3, 1.0).iter().map(lowered).collect::<Vec<_>>());
            }
            Self::Square => outline(&[
                square.left_top(),
                square.right_top(),
                square.right_bottom(),
                square.left_bottom(),
            ]),
            Self::Diamond => outline(&corners(4, 1.05)),
            Self::Star => paint_star(painter, centre, radius * 1.3, colour),
        }
    }
}

/// The corners of a regular polygon, the first at the top.
fn corners(centre: Pos2, radius: f32, count: u8) -> impl Iterator<Item = Pos2> {
    let angle = move |corner| TAU * (f32::from(corner) / f32::from(count) - 0.25);
    (0..count).map(move |corner| centre + radius * Vec2::angled(angle(corner)))
}

fn paint_star(painter: &Painter, centre: Pos2, radius: f32, colour: Color32) {
    // Only convex shapes can be filled, so it is five overlapping kites.
    let dents: Vec<_> = corners(centre, radius * 0.45, 10).collect();
    for (index, tip) in corners(centre, radius, 5).enumerate() {
        let dent = |step: usize| dents[(2 * index + step) % 10];
        let kite = vec![tip, dent(1), dent(5), dent(9)];
        painter.add(Shape::convex_polygon(kite, colour, Stroke::NONE));
    }
}

/// Of two players, the first has a ring on each disc and the second a star.
fn paint_disc(painter: &Painter, centre: Pos2, radius: f32, colour: Color32, of: Option<Player>) {
    let relief = darker(colour, 0.24);
    painter.circle_filled(centre, radius, relief);
    painter.circle_filled(centre - vec2(0.0, radius * 0.03), radius * 0.9, colour);
    match of {
        Some(Player::FIRST) => {
            painter.circle_stroke(centre, radius * 0.4, (radius * 0.16, relief));
        }
        Some(_) => paint_star(painter, centre, radius * 0.6, relief),
        None => {}
    }
}

fn paint_stone(painter: &Painter, centre: Pos2, radius: f32, colour: Color32) {
    let shadow = Color32::from_black_alpha(70);
    painter.circle_filled(centre + vec2(0.06, 0.09) * radius, radius, shadow);
    // Ever smaller and lighter circles, towards a light at the top left.
    let (rim, shine) = (
        darker(colour, 0.16),
        lighter(colour, 0.3 + 0.7 * colour.intensity().powi(2)),
    );
    let layers = (radius / 2.0).clamp(3.0, 16.0) as u8;
    for layer in 0..layers {
        let depth = f32::from(layer) / f32::from(layers);
        let towards_light = vec2(-0.35, -0.4) * radius * depth;
        let shade = rim.lerp_to_gamma(shine, depth.powf(1.3));
        painter.circle_filled(centre + towards_light, radius * (1.0 - depth), shade);
    }
}
