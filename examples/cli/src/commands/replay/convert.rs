//! Games as a file of another format, or as a diagram.

use std::io::{self, IsTerminal, Write};

use anyhow::{Context, Result, ensure};
use reihe::Player;
use reihe::encoding::Encoding;
use reihe::record::{Cursor, Diagram, Format, GameKind, Info, Loss, ReplayError, Tree, Writer};

use crate::input::Found;
use crate::terminal::exit::{printable, report};

/// What games are turned into.
pub enum Conversion {
    File(Format, Writer),
    Diagram { after: Option<usize> },
}

impl Conversion {
    pub fn to(format: Format, encoding: Option<Encoding>) -> Result<Self> {
        ensure!(
            !(format.is_binary() && io::stdout().is_terminal()),
            "{format} is no text; send it to a file with > NAME.{format}"
        );
        let writer = Writer::new(format).encoding(encoding.unwrap_or_default())?;
        Ok(Self::File(format, writer))
    }

    pub fn holds_many(&self) -> bool {
        matches!(self, Self::File(format, _) if format.holds_many())
    }

    pub fn name(&self) -> String {
        match self {
            Self::File(format, _) => format.to_string(),
            Self::Diagram { .. } => "a diagram".into(),
        }
    }

    pub fn convert(&mut self, game: Found) -> Result<Vec<u8>> {
        let cannot = format!("{} cannot be written as {}", game.place(), self.name());
        // In the wrong encoding, even the characters that decode are likely to be the wrong ones.
        let is_garbled = game.is_garbled && self.writes_foreign_text(&game.tree);
        ensure!(
            !is_garbled,
            "{cannot} without garbling it; name the encoding with --encoding"
        );
        match self {
            Self::File(_, writer) => writer.write(&game.tree).context(cannot),
            Self::Diagram { after } => Ok(diagram(game.tree, *after)
                .context(cannot)?
                .to_string()
                .into()),
        }
    }

    /// Whether any text beyond ASCII would be written.
    fn writes_foreign_text(&self, tree: &Tree) -> bool {
        match *self {
            Self::File(format, _) if !format.is_binary() => format
                .write_trees([tree])
                .is_ok_and(|it| !it.bytes.is_ascii()),
            Self::File(Format::Pos, _) => false,
            _ => tree.nodes().any(|node| {
                (node.property_names()).any(|name| !node.property(name).all(str::is_ascii))
            }),
        }
    }

    pub fn report_losses(&self) {
        if let Self::File(format, writer) = self
            && let losses @ [_, ..] = &writer.losses()[..]
        {
            let losses: Vec<_> = losses.iter().map(Loss::to_string).collect();
            report(
                "note",
                &format!("{format} has no room for: {}", losses.join(", ")),
            );
        }
    }
}

pub fn print(out: &mut impl Write, bytes: &[u8]) -> io::Result<()> {
    match io::stdout().is_terminal() {
        true => out.write_all(printable(&String::from_utf8_lossy(bytes)).as_bytes()),
        false => out.write_all(bytes),
    }
}

/// Of the main line, with the players below it, and at its end the result.
fn diagram(tree: Tree, after: Option<usize>) -> Result<Diagram> {
    ensure!(
        matches!(tree.kind(), GameKind::Rows(_)),
        "it is no row game"
    );
    let players = Player::all(tree.rules().players());
    let names: Vec<_> = players.map(|it| tree.info(Info::Name(it))).collect();
    let mut caption = Vec::new();
    if names.iter().any(Option::is_some) {
        let names: Vec<_> = names.iter().map(|name| name.unwrap_or("?")).collect();
        caption.push(names.join(" - "));
    }
    let moves: Vec<_> = tree
        .main_line()
        .filter(|node| node.player().is_some())
        .collect();
    let after = after.unwrap_or(moves.len());
    ensure!(after <= moves.len(), ReplayError::TooFewMoves(moves.len()));
    let end = moves
        .get(after)
        .and_then(|left_out| Some(left_out.parent()?.id()));
    let result = tree.info(Info::Result).filter(|_| end.is_none());
    caption.extend(result.map(|result| format!("result {result}")));
    let mut cursor = Cursor::new(tree);
    match end {
        Some(end) => _ = cursor.go_to(end),
        None => cursor.fast_forward(),
    }
    Ok(Diagram::from(&cursor).with_caption(&caption.join(", ")))
}
