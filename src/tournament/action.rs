//! What a player can do in a contest, and how it is written.

use alloc::{format, string::String, string::ToString};

use super::Contest;
use crate::game::{Notation, NotationError, Player};
use crate::gomoku::{Cell, ParseCellError};
use crate::text;

/// One decision of a player: the move of a [`Contest`].
///
/// ```
/// use reihe::tournament::{Action, Contest, Opening};
/// use reihe::{Cell, Notation, Rules};
///
/// let contest = Contest::new(Rules::renju(), Opening::Rif)?;
/// assert_eq!(contest.parse_action("offer j9")?, Action::Offer(Cell::new(6, 9)));
/// assert_eq!(contest.move_name(Action::Declare(3)), "declare 3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
// Compact formats store a variant by its place, so new ones go at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Action {
    /// `h8`: places the next stone.
    Place(Cell),
    /// `swap`: exchanges the colours that the seats now hold. The stones stay as they are.
    Swap,
    /// `stay`: keeps the colours.
    Stay,
    /// `more`: in Swap2, goes on to place two more stones and leaves the choice to the opener.
    More,
    /// `declare 3`: names the number of fifth moves. In Taraguchi-10, `declare 10` takes the
    /// branch with offers.
    Declare(usize),
    /// `offer j9`: shows one fifth move.
    Offer(Cell),
    /// `select j9`: keeps one offer as stone 5. Even a single offer must be selected.
    Select(Cell),
    /// `pass`: in Renju, places nothing.
    Pass,
}

impl Action {
    /// The cell that the action names.
    pub const fn cell(self) -> Option<Cell> {
        match self {
            Self::Place(cell) | Self::Offer(cell) | Self::Select(cell) => Some(cell),
            Self::Swap | Self::Stay | Self::More | Self::Declare(_) | Self::Pass => None,
        }
    }

    /// The cell on which the action puts a stone. An offer puts none.
    pub const fn stone(self) -> Option<Cell> {
        match self {
            Self::Offer(_) => None,
            _ => self.cell(),
        }
    }
}

impl Contest {
    /// Reads an action, in either case and with stray spaces. It need not be legal.
    ///
    /// # Errors
    ///
    /// If the text is no action, or names a cell off the board.
    pub fn parse_action(&self, text: &str) -> Result<Action, ParseActionError> {
        let (rules, text) = (self.board.rules(), text.trim());
        let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        match (word.to_ascii_lowercase().as_str(), rest.trim()) {
            ("swap", "") => Ok(Action::Swap),
            ("stay", "") => Ok(Action::Stay),
            ("more", "") => Ok(Action::More),
            ("pass", "") => Ok(Action::Pass),
            ("declare", count) => count
                .parse()
                .map(Action::Declare)
                .map_err(|_| ParseActionError::NotACount(text::excerpt(count))),
            ("offer", cell) => Ok(Action::Offer(rules.parse_cell(cell)?)),
            ("select", cell) => Ok(Action::Select(rules.parse_cell(cell)?)),
            _ => match rules.parse_cell(text) {
                Ok(cell) => Ok(Action::Place(cell)),
                Err(ParseCellError::NotACell(_)) => {
                    Err(ParseActionError::NotAnAction(text::excerpt(text)))
                }
                Err(error) => Err(error.into()),
            },
        }
    }
}

impl Notation for Contest {
    fn move_name(&self, action: Action) -> String {
        let name = |cell| self.board.rules().cell_name(cell);
        match action {
            Action::Place(cell) => name(cell),
            Action::Swap => "swap".into(),
            Action::Stay => "stay".into(),
            Action::More => "more".into(),
            Action::Declare(count) => format!("declare {count}"),
            Action::Offer(cell) => format!("offer {}", name(cell)),
            Action::Select(cell) => format!("select {}", name(cell)),
            Action::Pass => "pass".into(),
        }
    }

    /// Whatever [`parse_action`](Contest::parse_action) reads. A bare cell or number means what is
    /// due: to place, offer or select, or to declare.
    fn parse_move(&self, text: &str) -> Result<Action, NotationError> {
        let text = text::trim(text);
        match (self.parse_action(text), text.parse()) {
            (Ok(Action::Place(cell)), _) => Ok(self.action_at(cell)),
            (Ok(action), _) => Ok(action),
            _ if self.board.rules().has_gravity() => self.board.parse_move(text).map(Action::Place),
            (_, Ok(count)) => Ok(Action::Declare(count)),
            (Err(ParseActionError::Cell(error)), _) => Err(error.into()),
            (Err(error), _) => Err(NotationError::Syntax(error.to_string())),
        }
    }

    /// As on the board, and a verb goes with what follows it.
    fn first_move_text<'a>(&self, list: &'a str) -> &'a str {
        let has_verb = |verb: &&str| text::strip_prefix_in_any_case(list, verb).is_some();
        let verb = ["declare ", "offer ", "select "].into_iter().find(has_verb);
        let rest = list[verb.map_or(0, str::len)..].trim_start();
        &list[..list.len() - rest.len() + self.board.first_move_text(rest).len()]
    }

    fn describe_refusal(&self, error: Self::Error) -> String {
        error.describe(self.board.rules())
    }

    /// The colour that the seat holds now.
    fn side_name(&self, seat: Player) -> String {
        self.board.side_name(self.colour_of(seat))
    }
}

/// Why a text is no [`Action`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseActionError {
    /// It is neither a cell nor one of the words.
    #[error(
        "{0:?} is no action; write a cell such as a1, or swap, stay, more, pass, declare 3, \
         offer a1 or select a1"
    )]
    NotAnAction(String),
    /// What follows `declare` is no number.
    #[error("{0:?} is no number of fifth moves; write one as in declare 3")]
    NotACount(String),
    /// The cell is badly written or off the board.
    #[error(transparent)]
    Cell(#[from] ParseCellError),
}
