//! From trees to a file of any format. All that is written is read back, to find what it lost.

use alloc::{boxed::Box, collections::BTreeSet, format, string::String, vec::Vec};

use super::codec::{Codec, Utf8};
use super::tree::movers;
use super::{Format, GameKind, Info, Loss, Node, ReadError, ReadErrorKind, Record, Tree};
use super::{WriteError, columns, moves, pos, psq, renlib, sav, sgf};
use crate::game::Player;
use crate::gomoku::Cell;

/// Writes the games of one file, and keeps a list of what its format had no room for.
///
/// It reads each game back, so a game is never changed in silence.
///
/// ```
/// use reihe::record::{self, Format, Writer};
///
/// let (mut writer, mut file) = (Writer::new(Format::Sgf), Vec::new());
/// for game in record::read("", "(;B[hh])(;B[zz])", None) {
///     file.extend(match game {
///         Ok(tree) => writer.write(&tree)?,
///         Err(error) => writer.copy(&error)?,
///     });
/// }
/// assert!(file.ends_with(b";B[hh])\n(;B[zz])\n") && writer.losses().is_empty());
/// # Ok::<(), reihe::record::WriteError>(())
/// ```
#[derive(Debug)]
pub struct Writer {
    pub(crate) format: Format,
    pub(crate) codec: Box<dyn Codec>,
    has_game: bool,
    losses: BTreeSet<Loss>,
}

/// A file's content, from [`Format::write_trees`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Written {
    /// What is text in them is UTF-8, unless another encoding was asked for.
    pub bytes: Vec<u8>,
    /// What the format had no room for, each kind once. SGF and PGN have room for all.
    pub losses: Vec<Loss>,
}

impl Writer {
    /// A writer of a file in UTF-8.
    pub fn new(format: Format) -> Self {
        Self {
            format,
            codec: Box::new(Utf8),
            has_game: false,
            losses: BTreeSet::new(),
        }
    }

    /// The bytes of the next game, with as much of it as the format holds.
    ///
    /// # Errors
    ///
    /// If the format is only read, or cannot hold the play itself: a further game, this kind of
    /// game, its board, a set-up position, or one of the moves. Also if the bytes would not read
    /// back, as past a limit. Other games may still be written.
    pub fn write(&mut self, tree: &Tree) -> Result<Vec<u8>, WriteError> {
        Ok(self.write_and_read(tree)?.0)
    }

    /// The bytes of a game that could not be read, as they stood in its file.
    ///
    /// # Errors
    ///
    /// Unless both files are SGF or both PGN, and the error has all of the game.
    pub fn copy(&mut self, error: &ReadError) -> Result<Vec<u8>, WriteError> {
        let text = (error.text.as_ref()).filter(|_| error.format == self.format);
        let text = text.ok_or_else(|| WriteError::Unread(error.clone().into()))?;
        let end = if self.format == Format::Pgn {
            "\n\n"
        } else {
            "\n"
        };
        let (bytes, is_lossless) = self.codec.encode(&format!("{text}{end}"));
        self.losses
            .extend((!is_lossless).then_some(Loss::Characters));
        self.has_game = true;
        Ok(bytes)
    }

    /// What was left out so far, each kind once.
    pub fn losses(&self) -> Vec<Loss> {
        self.losses.iter().copied().collect()
    }

    /// Writes all games of the file.
    ///
    /// # Errors
    ///
    /// If there is no game, or one cannot be [written](Writer::write).
    pub fn write_all<'a>(
        mut self,
        trees: impl IntoIterator<Item = &'a Tree>,
    ) -> Result<Written, WriteError> {
        let mut bytes = Vec::new();
        for tree in trees {
            bytes.extend(self.write(tree)?);
        }
        let losses = self.losses();
        (self.has_game.then_some(Written { bytes, losses })).ok_or(WriteError::NoGame)
    }

    fn write_and_read(&mut self, tree: &Tree) -> Result<(Vec<u8>, Tree), WriteError> {
        self.check(tree)?;
        let (bytes, is_lossless) = self.encode(tree)?;
        let under_own_rules = self
            .read(&bytes, None)
            .ok()
            .filter(|it| it.kind == tree.kind);
        let keeps_rules = under_own_rules.is_some();
        let copy = under_own_rules.map_or_else(|| self.read(&bytes, Some(tree)), Ok)?;
        if copy != *tree {
            self.losses.append(&mut tree.losses_in(&copy));
        }
        self.losses.extend((!keeps_rules).then_some(Loss::Rules));
        self.losses
            .extend((!is_lossless).then_some(Loss::Characters));
        self.has_game = true;
        Ok((bytes, copy))
    }

    fn check(&self, tree: &Tree) -> Result<(), WriteError> {
        let (own, fits) = match tree.kind {
            GameKind::Rows(_) => (Format::Sgf, self.format != Format::Pgn),
            GameKind::Chess => (Format::Pgn, self.format == Format::Pgn),
            GameKind::Custom => (Format::Sgf, self.format == Format::Sgf),
        };
        match self.format {
            format if !format.is_writable() => Err(WriteError::ReadOnly),
            format if self.has_game && !format.holds_many() => Err(WriteError::SeveralGames),
            format if format.is_binary() && tree.rules().has_pops() => {
                Err(WriteError::OtherGame(own))
            }
            _ if !fits => Err(WriteError::OtherGame(own)),
            _ => Ok(()),
        }
    }

    /// Also says whether the encoding has all characters.
    fn encode(&self, tree: &Tree) -> Result<(Vec<u8>, bool), WriteError> {
        let text = match self.format {
            Format::Lib => return renlib::write(tree, &*self.codec),
            Format::Pos => return Ok((pos::write(tree)?, true)),
            Format::Sgf => sgf::write(tree, self.codec.name())?,
            Format::Psq => psq::write(tree)?,
            Format::Sav => sav::write(tree)?,
            Format::Columns => columns::write(tree)?,
            Format::Moves => moves::write(tree, moves::from_bottom)?,
            Format::MovesFromTop => moves::write(tree, moves::from_top)?,
            #[cfg(feature = "chess")]
            Format::Pgn => crate::chess::pgn::write(tree),
            _ => return Err(WriteError::ReadOnly),
        };
        match text.trim().is_empty() {
            true => Err(WriteError::EmptyGame),
            false => Ok(self.codec.encode(&text)),
        }
    }

    fn read(&self, bytes: &[u8], like: Option<&Tree>) -> Result<Tree, WriteError> {
        let rules = like.map(Tree::rules);
        read_back(match self.format.is_binary() {
            true => Some(self.format.read_binary(bytes, rules, &*self.codec).0),
            false => (self.format.read_trees(&self.codec.decode(bytes).0, rules)).next(),
        })
    }
}

fn read_back(game: Option<Result<Tree, ReadError>>) -> Result<Tree, WriteError> {
    let game = game.map_or(Err(ReadErrorKind::NoGame), |it| {
        it.map_err(|error| error.kind)
    });
    game.map_err(|kind| WriteError::Unreadable(kind.into()))
}

impl Format {
    /// Writes games with as much of them as the format holds, and says what it does not.
    ///
    /// ```
    /// use reihe::record::{Format, Loss};
    ///
    /// let text = "(;RU[renju]PB[Player A];B[hh](;W[ig]C[Indirect])(;W[hg]))";
    /// let tree = Format::Sgf.read_trees(text, None).next().unwrap()?;
    /// assert_eq!(Format::Lib.write_trees([&tree])?.losses, [Loss::Names]);
    ///
    /// let written = Format::Pos.write_trees([&tree])?;
    /// assert_eq!(written.bytes, [2, 112, 98]);
    /// assert_eq!(written.losses, [Loss::Names, Loss::Variations, Loss::Comments]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Writer::write_all`].
    pub fn write_trees<'a>(
        self,
        trees: impl IntoIterator<Item = &'a Tree>,
    ) -> Result<Written, WriteError> {
        Writer::new(self).write_all(trees)
    }

    /// Writes records as a text that reads back with the same rules, moves, names and result.
    ///
    /// # Errors
    ///
    /// If the format is no text or cannot hold all of that. Move lists and column strings hold
    /// only moves: for those, see [`write_lossy`](Format::write_lossy).
    pub fn write<'a>(
        self,
        records: impl IntoIterator<Item = &'a Record>,
    ) -> Result<String, WriteError> {
        self.write_text(records, |tree, copy, losses| {
            let is_changed = |&it: &Player| tree.info(Info::Name(it)) != copy.info(Info::Name(it));
            match Player::all(tree.players()).find(is_changed) {
                _ if losses.contains(&Loss::Rules) => Err(WriteError::Rules(tree.rules())),
                Some(player) => Err(WriteError::Name(player)),
                None if losses.contains(&Loss::Result) => Err(WriteError::Result),
                None => Ok(()),
            }
        })
    }

    /// Writes records as a text, without the rules, names and results for which it has no room.
    ///
    /// # Errors
    ///
    /// If the format is no text, and as for [`Writer::write_all`].
    pub fn write_lossy<'a>(
        self,
        records: impl IntoIterator<Item = &'a Record>,
    ) -> Result<String, WriteError> {
        self.write_text(records, |_, _, _| Ok(()))
    }

    /// `check` sees each game, what it reads back as, and the losses so far.
    fn write_text<'a>(
        self,
        records: impl IntoIterator<Item = &'a Record>,
        check: impl Fn(&Tree, &Tree, &BTreeSet<Loss>) -> Result<(), WriteError>,
    ) -> Result<String, WriteError> {
        if self.is_binary() {
            return Err(WriteError::Binary);
        }
        let (mut writer, mut text) = (Writer::new(self), String::new());
        for Record(tree) in records {
            let (bytes, copy) = writer.write_and_read(tree)?;
            check(tree, &copy, &writer.losses)?;
            text += &String::from_utf8_lossy(&bytes);
        }
        writer.has_game.then_some(text).ok_or(WriteError::NoGame)
    }
}

impl Tree {
    /// The tree as SGF, which reads back as an equal tree.
    ///
    /// # Errors
    ///
    /// If it is chess, its board has more than 52 cells a side, or the text would not read back.
    pub fn to_sgf(&self) -> Result<String, WriteError> {
        Writer::new(Format::Sgf).check(self)?;
        let text = sgf::write(self, Utf8.name())?;
        read_back(Format::Sgf.read_trees(&text, None).next())?;
        Ok(text)
    }

    /// The main line for a format without colours or set-ups, with `None` for a pass.
    pub(super) fn moves_in_turn(&self) -> Result<Vec<Option<Cell>>, WriteError> {
        if !self.root().setup().is_empty() || self.main_line().skip(1).any(Node::is_setup) {
            return Err(WriteError::Setup);
        }
        let (players, cells): (Vec<_>, Vec<_>) = self.played().filter_map(Node::ply).unzip();
        let out_of_turn = movers(self.rules(), &cells)
            .zip(players)
            .position(|(due, it)| due != it);
        out_of_turn.map_or(Ok(cells), |index| Err(WriteError::OutOfTurn(index + 1)))
    }

    /// The same for a format without passes. Those at the end are left out.
    pub(super) fn plain_stones(&self) -> Result<Vec<Cell>, WriteError> {
        let cells = self.moves_in_turn()?;
        let stones: Vec<_> = cells.iter().map_while(|&cell| cell).collect();
        match cells[stones.len()..].iter().any(Option::is_some) {
            true => Err(WriteError::Pass(stones.len() + 1)),
            false => Ok(stones),
        }
    }
}
