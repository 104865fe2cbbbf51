//! The course of a reviewed game as a picture.

use alloc::string::{String, ToString};
use core::fmt::{self, Display, Formatter};

use super::assessment::{Assessment, ReviewedMove, Verdict};
use crate::game::Player;

/// The plot's place in the picture.
const LEFT: f32 = 48.0;
const TOP: f32 = 36.0;
const WIDTH: f32 = 656.0;
const HEIGHT: f32 = 200.0;
/// At most so many move numbers stand under the plot.
const TICKS: usize = 12;

const CURVES: [&str; 6] = [
    "#263238", "#00897b", "#3949ab", "#6d4c41", "#7cb342", "#78909c",
];
const FAULTS: [(Verdict, &str); 5] = [
    (Verdict::Inaccuracy, "#42a5f5"),
    (Verdict::Mistake, "#fb8c00"),
    (Verdict::Blunder, "#e53935"),
    (Verdict::MissedWin, "#ab47bc"),
    (Verdict::Foul, "#212121"),
];

impl<M> Assessment<M> {
    /// An SVG picture of the first player's win probability, move by move, with the faults and the
    /// deciding move marked. Of more than two players, each gets a curve.
    pub fn to_svg(&self) -> String {
        Graph(self).to_string()
    }
}

struct Graph<'a, M>(&'a Assessment<M>);

impl<M> Display for Graph<'_, M> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 720 290" width="720" height="290" font-family="sans-serif" font-size="12" fill="#455a64">"##
        )?;
        let (curves, title) = match self.0.players {
            2 => (1, "Win probability of the first player"),
            players => (players, "Win probability of each player"),
        };
        writeln!(f, "<title>{title}</title>")?;
        writeln!(f, r#"<rect width="720" height="290" fill="white"/>"#)?;
        writeln!(
            f,
            r#"<text x="{LEFT}" y="20" font-size="14">{title}</text>"#
        )?;
        self.axes(f)?;
        if let Some(deciding) = self.0.deciding_move() {
            let (x, bottom) = (self.x(deciding.ply), TOP + HEIGHT);
            let dashed = r##"stroke="#455a64" stroke-dasharray="4 3""##;
            writeln!(f, r#"<path d="M{x:.1} {TOP}V{bottom}" {dashed}/>"#)?;
            let (right, ply) = (LEFT + WIDTH, deciding.ply);
            let text = r#"y="20" text-anchor="end""#;
            writeln!(
                f,
                r#"<text x="{right}" {text}>Decided by move {ply}</text>"#
            )?;
        }
        Player::all(curves).try_for_each(|player| self.curve(f, player, curves == 1))?;
        for (x, (verdict, colour)) in (LEFT as usize..).step_by(110).zip(FAULTS) {
            writeln!(f, r#"<circle cx="{x}" cy="274" r="4.5" fill="{colour}"/>"#)?;
            writeln!(f, r#"<text x="{x}" dx="9" y="278">{verdict}</text>"#)?;
        }
        writeln!(f, "</svg>")
    }
}

impl<M> Graph<'_, M> {
    fn plies(&self) -> usize {
        self.0.moves.last().map_or(1, |it| it.ply.max(1))
    }

    fn x(&self, ply: usize) -> f32 {
        LEFT + WIDTH * ply as f32 / self.plies() as f32
    }

    fn axes(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for percent in [0, 25, 50, 75, 100] {
            let y = y(percent as f32 / 100.0);
            writeln!(f, r##"<path d="M{LEFT} {y}h{WIDTH}" stroke="#cfd8dc"/>"##)?;
            let place = r#"dx="-6" dy="4" text-anchor="end""#;
            writeln!(f, r#"<text x="{LEFT}" y="{y}" {place}>{percent}%</text>"#)?;
        }
        let step = match self.plies().div_ceil(TICKS) {
            step @ ..=2 => step,
            step => step.next_multiple_of(5),
        };
        for ply in (0..=self.plies()).step_by(step) {
            let (x, y) = (self.x(ply), TOP + HEIGHT + 18.0);
            writeln!(
                f,
                r#"<text x="{x:.1}" y="{y}" text-anchor="middle">{ply}</text>"#
            )?;
        }
        Ok(())
    }

    fn curve(&self, f: &mut Formatter<'_>, player: Player, is_alone: bool) -> fmt::Result {
        let (points, colour) = (
            self.0.win_probabilities(player),
            CURVES[player.index() % CURVES.len()],
        );
        write!(
            f,
            r#"<polyline fill="none" stroke="{colour}" stroke-width="2" "#
        )?;
        write!(f, r#"stroke-linejoin="round" points=""#)?;
        for &(ply, chance) in &points {
            write!(f, "{:.1},{:.1} ", self.x(ply), y(chance))?;
        }
        writeln!(f, r#""/>"#)?;
        if let Some(&(ply, chance)) = points.first().filter(|_| !is_alone) {
            let (x, y) = (self.x(ply), y(chance));
            let style = r#"dy="-6" font-weight="bold""#;
            writeln!(
                f,
                r#"<text x="{x:.1}" y="{y:.1}" {style} fill="{colour}">{player}</text>"#
            )?;
        }
        for (ply, chance) in points {
            let Some(ReviewedMove { verdict, .. }) = self.0.move_at(ply) else {
                continue;
            };
            for (_, colour) in FAULTS.iter().filter(|(fault, _)| fault == verdict) {
                let (x, y) = (self.x(ply), y(chance));
                write!(
                    f,
                    r#"<circle cx="{x:.1}" cy="{y:.1}" r="4.5" fill="{colour}">"#
                )?;
                writeln!(f, "<title>Move {ply}: {verdict}</title></circle>")?;
            }
        }
        Ok(())
    }
}

fn y(chance: f32) -> f32 {
    TOP + HEIGHT * (1.0 - chance)
}
