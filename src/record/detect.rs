//! Which format a file has.

use alloc::{string::String, vec::Vec};

use super::{Format, MAX_TEXT_LEN, moves, pente, playok, pos, psq, renlib, sav, sgf, tagged};
use crate::text::{self, strip_prefix_in_any_case};

/// So many bytes of a list tell whether it is chess.
const CHESS_SAMPLE_LEN: usize = 4096;

impl Format {
    /// The format in which to read a file: the one that its text shows, or else its name.
    ///
    /// The name decides only for a damaged file, a pos that is also a list, and a library too old
    /// to have a header. A text without tags is chess if it is a FEN, or if it begins with one of
    /// White's first moves and has move numbers or a move such as `Nf3`. Nothing shows that rows
    /// count from the top, so it is never `MovesFromTop`.
    pub fn detect(file_name: &str, text: &str) -> Self {
        Self::detect_under(file_name, text, false)
    }

    /// With `is_row_game` the caller has named rules, and a list that might be chess is none.
    pub(super) fn detect_under(file_name: &str, text: &str, is_row_game: bool) -> Self {
        // A longer text is refused in any format.
        let text = &text[..text.floor_char_boundary(MAX_TEXT_LEN)];
        Self::detect_binary(file_name, text.as_bytes())
            .unwrap_or_else(|| Self::detect_text(file_name, text, is_row_game))
    }

    /// The binary format that the start of a file shows.
    pub(crate) fn detect_binary(file_name: &str, bytes: &[u8]) -> Option<Self> {
        let named = Self::from_file_name(file_name);
        if renlib::matches(bytes, named == Some(Self::Lib)) {
            return Some(Self::Lib);
        }
        let is_text = || {
            let text = str::from_utf8(bytes).unwrap_or("");
            let format = Self::detect_text("", text, true);
            pos::has_repeats(bytes) || format == Self::Sgf || format.read_first(text, None).is_ok()
        };
        (pos::matches(bytes) && (named == Some(Self::Pos) || !is_text())).then_some(Self::Pos)
    }

    pub(crate) fn detect_text(file_name: &str, text: &str, is_row_game: bool) -> Self {
        let text = text::trim(text);
        let named = Self::from_file_name(file_name);
        let has_letters = || moves::lines(text).any(|line| line.contains(char::is_alphabetic));
        if strip_prefix_in_any_case(text, psq::MAGIC).is_some() {
            Self::Psq
        } else if is_database(text) {
            Self::Rif
        } else if playok::matches(text) {
            Self::PlayOk
        } else if pente::matches(text) {
            Self::PenteOrg
        } else if tagged::begins_with_tag(text) || (!is_row_game && is_chess(text)) {
            Self::Pgn
        } else if sgf::holds_game(text) {
            Self::Sgf
        } else if sav::matches(text) {
            Self::Sav
        } else if let Some(format @ (Self::Sgf | Self::Psq | Self::Rif | Self::Pgn)) = named {
            format
        } else if text.is_empty() || has_letters() {
            Self::Moves
        } else if named == Some(Self::Sav) {
            Self::Sav
        } else {
            Self::Columns
        }
    }
}

fn is_database(text: &str) -> bool {
    text.starts_with('<')
        && ["<database", "<games>", "<game "]
            .iter()
            .any(|tag| text.contains(tag))
}

/// Whether a text without tags is a FEN, or moves that begin as chess does and are written as it is.
///
/// Bare squares such as `e4 e5` are cells too, and we write move lists so. They count as chess
/// only with move numbers.
fn is_chess(text: &str) -> bool {
    let sample = &text[..text.floor_char_boundary(CHESS_SAMPLE_LEN)];
    let uncommented: String = sample.split(['{', '}']).step_by(2).collect();
    let mut lines = moves::lines(&uncommented);
    if lines.any(|line| moves::words(line).next().is_some_and(is_placement)) {
        return true;
    }
    let lines = moves::lines(&uncommented).skip_while(|line| moves::is_title(line));
    let words: Vec<_> = lines.flat_map(moves::words).collect();
    let is_numbered = words.first().is_some_and(|word| word.starts_with("1."));
    let bare = words.iter().map(|word| {
        let word = moves::strip_move_number(word).unwrap_or(word);
        word.trim_matches(['.', '!', '?', '+']).replace('-', "")
    });
    let bare: Vec<_> = bare.filter(|word| !word.is_empty()).collect();
    let is_off_chessboard = |word: &String| {
        matches!(
            word.as_bytes(),
            [b'i'..=b'z', b'1'..=b'9', ..]
                | [b'a'..=b'h', b'9']
                | [b'a'..=b'h', b'1'..=b'9', b'0'..=b'9']
        )
    };
    let is_only_chess = |word: &String| {
        matches!(
            word.as_bytes(),
            [b'K' | b'Q' | b'R' | b'B' | b'N', b'a'..=b'h' | b'x', ..]
                | [b'a'..=b'h', b'x', b'a'..=b'h', ..]
                | [b'a'..=b'h', b'1'..=b'8', b'a'..=b'h', b'1'..=b'8']
        )
    };
    bare.first().is_some_and(|word| is_first_move(word))
        && (bare.iter().any(is_only_chess) || is_numbered)
        && !bare
            .iter()
            .take_while(|word| !is_only_chess(word))
            .any(is_off_chessboard)
}

/// White's twenty first moves, in SAN or UCI.
fn is_first_move(word: &str) -> bool {
    match *word.as_bytes() {
        [b'a'..=b'h', b'3' | b'4'] | [b'N', b'a' | b'c' | b'f' | b'h', b'3'] => true,
        [from @ b'a'..=b'h', b'2', to, b'3' | b'4'] => from == to,
        _ => ["b1a3", "b1c3", "g1f3", "g1h3"].contains(&word.trim_start_matches('N')),
    }
}

/// Whether a word is the first field of a FEN.
pub(crate) fn is_placement(word: &str) -> bool {
    word.matches('/').count() == 7 && word.contains('K')
}
