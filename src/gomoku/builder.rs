//! Combining options into valid rules.

use super::rules::{Edges, Rules, Variant};

/// The test for fouls reads the masks of the lines, which larger boards do not have.
const MAX_FOUL_SIDE: usize = 32;
/// An age has to fit an entry of the planes.
const MAX_KEEP: usize = 255;
const MAX_STONES_PER_TURN: usize = 255;

impl Rules {
    /// The plain game: the first of the `players` with `row_length` or more in a row wins.
    ///
    /// A single player, and a row that no line can hold, are allowed.
    ///
    /// # Errors
    ///
    /// If an argument is 0, a side is over 1,024, or there are more than 255 players.
    pub fn new(
        rows: usize,
        cols: usize,
        row_length: usize,
        players: usize,
    ) -> Result<Self, RulesError> {
        let plain = Self::plain(rows, cols, row_length);
        plain.to_builder().players(players).build()
    }

    /// The same rules on another board.
    ///
    /// # Errors
    ///
    /// If a side is 0 or over 1,024; under Renju and Omok, over 32.
    pub fn with_size(self, rows: usize, cols: usize) -> Result<Self, RulesError> {
        self.to_builder().size(rows, cols).build()
    }

    /// A builder that starts from these rules.
    pub const fn to_builder(self) -> RulesBuilder {
        RulesBuilder(self)
    }
}

/// A builder of [`Rules`], from [`Rules::to_builder`]. Nothing is checked until
/// [`build`](RulesBuilder::build).
///
/// ```
/// use reihe::Rules;
///
/// let misere = Rules::tic_tac_toe().to_builder().misere(true).build()?;
/// assert!(misere.is_misere());
///
/// let error = Rules::renju().to_builder().gravity(true).build().unwrap_err();
/// assert_eq!(error.to_string(), "Renju cannot be played with gravity");
/// # Ok::<(), reihe::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct RulesBuilder(pub(super) Rules);

impl RulesBuilder {
    /// Sets the board's size.
    pub const fn size(mut self, rows: usize, cols: usize) -> Self {
        self.0.rows = rows;
        self.0.cols = cols;
        self
    }

    /// Sets how many stones make a row.
    pub const fn row_length(mut self, row_length: usize) -> Self {
        self.0.row_length = row_length;
        self
    }

    /// Sets the number of players.
    pub const fn players(mut self, players: usize) -> Self {
        self.0.players = players;
        self
    }

    /// Sets which runs count as a row.
    pub const fn variant(mut self, variant: Variant) -> Self {
        self.0.variant = variant;
        self
    }

    /// Sets whether stones fall to the lowest free cell of their column.
    pub const fn gravity(mut self, gravity: bool) -> Self {
        self.0.gravity = gravity;
        self
    }

    /// Sets whether making a row loses.
    pub const fn misere(mut self, misere: bool) -> Self {
        self.0.misere = misere;
        self
    }

    /// Sets the stones placed on the game's `first` turn, and on each `later` one.
    pub const fn stones_per_turn(mut self, first: usize, later: usize) -> Self {
        self.0.stones_per_turn = (first, later);
        self
    }

    /// Sets which edges are joined.
    pub const fn edges(mut self, edges: Edges) -> Self {
        self.0.edges = edges;
        self
    }

    /// Sets how many stones a player keeps before the oldest vanishes, or `None` for all.
    pub const fn keep(mut self, stones: Option<usize>) -> Self {
        self.0.keep = stones;
        self
    }

    /// Checks the options and gives the rules.
    ///
    /// # Errors
    ///
    /// If a number is 0 or over its limit, or if the options have no meaning together.
    pub fn build(self) -> Result<Rules, RulesError> {
        let rules = self.0;
        let (first, later) = rules.stones_per_turn;
        let numbers = [
            ("rows", rules.rows, Rules::MAX_SIDE),
            ("columns", rules.cols, Rules::MAX_SIDE),
            ("stones in a row", rules.row_length, usize::MAX),
            ("players", rules.players, Rules::MAX_PLAYERS),
            ("stones on the first turn", first, MAX_STONES_PER_TURN),
            ("stones on a later turn", later, MAX_STONES_PER_TURN),
            ("stones to keep", rules.keep.unwrap_or(1), MAX_KEEP),
        ];
        for (what, value, max) in numbers {
            if value == 0 {
                return Err(RulesError::Zero { what });
            }
            if value > max {
                return Err(RulesError::TooMany { what, value, max });
            }
        }
        if rules.misere && rules.players != 2 {
            return Err(RulesError::MisereNeedsTwo {
                players: rules.players,
            });
        }
        check_conflicts(rules)?;
        Ok(rules)
    }
}

/// Refuses what a rule leaves undefined.
fn check_conflicts(rules: Rules) -> Result<(), RulesError> {
    let gravity = (rules.gravity, "gravity");
    let misere = (rules.misere, "misère");
    let turns = (rules.stones_per_turn != (1, 1), "several stones a turn");
    let not_two = (rules.players != 2, "a number of players other than 2");
    let joined = (rules.edges != Edges::Open, "joined edges");
    let keep = (rules.keep.is_some(), "vanishing stones");
    // A stone that leaves could turn another run into a row.
    let not_freestyle = (
        rules.variant != Variant::Freestyle,
        "any variant but freestyle",
    );
    let too_large = (rules.rows.max(rules.cols) > MAX_FOUL_SIDE, "a side over 32");
    let not_five = (rules.row_length != 5, "a row length other than 5");
    let fouls = [
        too_large, not_five, not_two, turns, gravity, misere, joined, keep,
    ];
    let not_two_to_four = (
        !(2..=4).contains(&rules.players),
        "fewer than 2 or more than 4 players",
    );
    let captures = [not_two_to_four, turns, gravity, misere, joined, keep];

    let refuse = |game, options: &[(bool, _)]| match options.iter().find(|(is_set, _)| *is_set) {
        Some(&(_, option)) => Err(RulesError::Conflict { game, option }),
        None => Ok(()),
    };
    match rules.variant {
        Variant::Freestyle | Variant::Standard => {}
        Variant::Caro | Variant::CaroOverline => refuse("Caro", &[joined])?,
        Variant::Renju => refuse("Renju", &fouls)?,
        Variant::Omok => refuse("Omok", &fouls)?,
        Variant::Pente => refuse("Pente", &captures)?,
        Variant::Keryo => refuse("Keryo", &captures)?,
    }
    if rules.popout {
        let no_gravity = (!rules.gravity, "no gravity");
        let options = [no_gravity, not_two, turns, misere, keep, not_freestyle];
        refuse("PopOut", &options)?;
    }
    if let Some(kept) = rules.keep {
        let too_few = (kept < rules.row_length, "fewer kept than a row takes");
        let options = [too_few, turns, gravity, not_freestyle];
        refuse("A game with vanishing stones", &options)?;
    }
    if rules.edges == Edges::Wrap {
        refuse("A board without a bottom", &[gravity])?;
    }
    Ok(())
}

/// Why numbers and options make no [`Rules`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// A number is 0.
    #[error("the number of {what} is 0; it must be at least 1")]
    Zero {
        /// What the number counts.
        what: &'static str,
    },
    /// A side is over 1,024, or there are over 255 players, stones a turn or stones to keep.
    #[error("{value} {what} are too many; the limit is {max}")]
    TooMany {
        /// What the number counts.
        what: &'static str,
        /// The number given.
        value: usize,
        /// The greatest number allowed.
        max: usize,
    },
    /// Only with two players does one's loss name a winner.
    #[error("misère needs exactly 2 players, not {players}")]
    MisereNeedsTwo {
        /// The number given.
        players: usize,
    },
    /// A rule was combined with an option under which it is not defined.
    #[error("{game} cannot be played with {option}")]
    Conflict {
        /// The rule, in words.
        game: &'static str,
        /// The option, in words.
        option: &'static str,
    },
}
