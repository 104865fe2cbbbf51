//! A game with all its nodes and properties: the one interpreter of SGF.

use alloc::{borrow::Cow, vec::Vec};
use core::ptr;

use super::syntax::{self, Property, Token, Tokens, in_capitals, unescape};
use crate::game::{Outcome, Player, Reason};
use crate::gomoku::Rules;
use crate::record::error::{Fault, Taken};
use crate::record::moves::List;
use crate::record::tree::property::{self, COMMENT, LABELS, Meaning, Value};
use crate::record::tree::{NodeId, Ply, Tree, point};
use crate::record::{GameKind, Info, MAX_NODES, ReadErrorKind, RulesSource, result, rule};
use crate::text::{strip_prefix_in_any_case, trim, with_line_feeds};

pub(in crate::record) fn take_game<'a>(rest: &mut &'a str, asked: Option<Rules>) -> Taken<'a> {
    Some(syntax::take_game_text(rest)?.and_then(|text| read(text, asked)))
}

/// What must be known before the first stone, wherever on the main line it stands.
#[derive(Default)]
struct Header<'a> {
    size: Option<&'a str>,
    rules: Option<&'a str>,
    /// Whether it is Little Golem's Connect6, in which a turn is `W[a1a3]`.
    is_golem: bool,
}

impl<'a> Header<'a> {
    fn of(game: &'a str) -> Self {
        let (mut header, mut name) = (Self::default(), Name::default());
        for property in syntax::main_line(game) {
            name.note(property);
            let value = Some(property.value).filter(|value| !trim(value).is_empty());
            match (&*name.canonical, trim(property.value)) {
                ("SZ", _) => header.size = header.size.or(value),
                ("RU", _) => header.rules = header.rules.or(value),
                ("EV", event) => {
                    header.is_golem |= strip_prefix_in_any_case(event, "connect6.").is_some();
                }
                ("B" | "W", turn) => header.is_golem |= is_pair_of_names(turn),
                _ => {}
            }
        }
        header
    }

    fn empty_tree(&self, game: &'a str, asked: Option<Rules>) -> Result<Tree, Fault<'a>> {
        if self.rules == Some(rule::CUSTOM) && self.size.is_none() {
            return Ok(Tree::of_kind(GameKind::Custom));
        }
        let (at, stated) = (self.size.unwrap_or(game), self.rules.map(unescape));
        let usual = if self.is_golem {
            Rules::connect6()
        } else {
            Rules::freestyle()
        };
        let mut tree = Tree::for_file(
            asked,
            stated.as_deref(),
            self.size.map(board).transpose()?,
            usual,
        )
        .map_err(|cause| Fault::new(at, ReadErrorKind::Size(cause)))?;
        if self.is_golem && tree.rules_source == RulesSource::Default {
            tree.rules_source = RulesSource::File;
        }
        match point::fits_sgf(tree.rules()) {
            true => Ok(tree),
            false => Err(Fault::new(at, ReadErrorKind::TooLargeForSgf)),
        }
    }
}

fn is_pair_of_names(turn: &str) -> bool {
    let mut list = List::default();
    turn.len() >= "a1a3".len()
        && list.read(turn, Rules::connect6()).is_ok()
        && list.cells.len() == 2
}

/// Rows and columns from `15`, or from `7:6`, which has the columns first.
fn board(size: &str) -> Result<(usize, usize), Fault<'_>> {
    let (cols, rows) = size.split_once(':').unwrap_or((size, size));
    let sides = trim(rows).parse().ok().zip(trim(cols).parse().ok());
    sides.ok_or_else(|| Fault::unexpected(size, "a size such as 15 or 7:6"))
}

fn read(text: &str, asked: Option<Rules>) -> Result<Tree, Fault<'_>> {
    let header = Header::of(text);
    let mut builder = Builder {
        tree: header.empty_tree(text, asked)?,
        is_golem: header.is_golem,
        resigned: None,
        node: NodeId::ROOT,
        state: State::BeforeRoot,
        is_main_line: true,
        has_moves: false,
    };
    // The node that each open bracket follows.
    let mut forks = Vec::new();
    let mut name = Name::default();
    let (mut tokens, mut count) = (Tokens::new(text), 0);
    loop {
        let at = tokens.rest();
        match tokens.take()? {
            Token::Open(_) if forks.is_empty() => forks.push(NodeId::ROOT),
            Token::Open(_) => {
                forks.push(builder.node);
                builder.leave(builder.node);
            }
            Token::Close => {
                builder.leave(forks.pop().unwrap_or(NodeId::ROOT));
                builder.is_main_line = false;
            }
            Token::Node => {
                builder.begin_node();
                count += 1;
            }
            Token::Property(property) => {
                name.note(property);
                let is_first_move = builder.state == State::Empty && name.is_move();
                builder.add(&mut name, property.value)?;
                count += usize::from(!is_first_move);
            }
            Token::End => return Ok(builder.finish()),
        }
        if count > MAX_NODES {
            return Err(Fault::new(at, ReadErrorKind::TooManyNodes));
        }
    }
}

/// The name of the current property. It is resolved once for all its values, as a long name with
/// many values would take quadratic time.
#[derive(Default)]
struct Name<'a> {
    written: &'a str,
    canonical: Cow<'a, str>,
    meaning: Option<Meaning>,
    /// The node that has it as its last property, to which further values are appended.
    kept_in: Option<NodeId>,
}

impl<'a> Name<'a> {
    fn note(&mut self, property: Property<'a>) {
        if !ptr::eq(self.written, property.name) {
            self.canonical = in_capitals(property.name);
            self.meaning = Meaning::of(&self.canonical);
            if let Some(meaning) = self.meaning.filter(|_| self.canonical.len() > 1) {
                self.canonical = meaning.name().into();
            }
            (self.written, self.kept_in) = (property.name, None);
        }
    }

    fn is_move(&self) -> bool {
        matches!(self.meaning, Some(Meaning::Move(_)))
    }
}

struct Builder {
    tree: Tree,
    is_golem: bool,
    resigned: Option<Player>,
    node: NodeId,
    state: State,
    is_main_line: bool,
    /// From the first move on, each names its player, and a faulty `PL` does no harm.
    has_moves: bool,
}

/// What the node has so far. One with several moves, or with a move and a set-up, is split.
#[derive(Clone, Copy, PartialEq)]
enum State {
    /// The root, before its semicolon.
    BeforeRoot,
    Empty,
    Move,
    Setup,
    /// A bracket has ended it.
    Closed,
}

impl Builder {
    fn finish(mut self) -> Tree {
        if let Some(loser) = self
            .resigned
            .filter(|_| self.tree.info(Info::Result).is_none())
        {
            (self.tree).set_result(Some(Outcome::Win(loser.next(2), Reason::Resignation)));
        }
        self.tree
    }

    /// Finishes the node, and goes on below `fork`.
    fn leave(&mut self, fork: NodeId) {
        if self.state != State::Closed
            && self.tree.at(self.node).properties().iter().next().is_some()
        {
            self.tree.properties_mut(self.node).merge();
        }
        (self.node, self.state) = (fork, State::Closed);
    }

    fn begin_node(&mut self) {
        if self.state != State::BeforeRoot {
            self.leave(self.node);
            self.node = self.tree.push(self.node);
        }
        self.state = State::Empty;
    }

    fn add<'a>(&mut self, name: &mut Name, value: &'a str) -> Result<(), Fault<'a>> {
        if matches!(self.state, State::BeforeRoot | State::Closed) {
            self.begin_node();
        }
        let rules = self.tree.rules();
        let checked = match name.meaning {
            Some(Meaning::Move(player)) => match self.add_turn(player, value) {
                Ok(()) => return Ok(()),
                fault => fault,
            },
            Some(meaning) if meaning.sets_up() && trim(value).is_empty() => return Ok(()),
            Some(Meaning::Setup(owner)) => point::parse_block(owner, value, rules).map(drop),
            Some(Meaning::ToMove) if !self.has_moves => result::to_move(value).map(drop),
            _ if property::is_header(&name.canonical) => return Ok(()),
            // The writer adds `GM[4]` to a root without `GM`.
            _ if name.canonical == "GM" && self.node == NodeId::ROOT && trim(value) == "4" => {
                return Ok(());
            }
            _ => Ok(()),
        };
        // A fault in a variation is kept as it stands, and does not cost the game.
        if self.is_main_line {
            checked?;
        }
        if name.meaning.is_some_and(Meaning::sets_up) {
            if self.state == State::Move {
                self.begin_node();
            }
            self.state = State::Setup;
        }
        self.keep(name, value);
        Ok(())
    }

    fn add_turn<'a>(&mut self, player: Player, value: &'a str) -> Result<(), Fault<'a>> {
        let rules = self.tree.rules();
        if self.tree.kind == GameKind::Custom {
            self.add_move(player, Ply::Named(&unescape(value)));
        } else if self.is_main_line && trim(value).eq_ignore_ascii_case("resign") {
            // Little Golem writes it as a move.
            self.resigned = Some(player);
        } else if self.is_golem && value.contains(|c: char| c.is_ascii_digit()) {
            let mut list = List::default();
            list.read(value, rules)?;
            list.cells
                .into_iter()
                .for_each(|cell| self.add_move(player, cell.into()));
        } else {
            self.add_move(player, point::parse_move(value, rules)?.into());
        }
        Ok(())
    }

    fn add_move(&mut self, player: Player, ply: Ply) {
        if self.state != State::Empty || self.node == NodeId::ROOT {
            self.begin_node();
        }
        self.tree.set_move(self.node, player, ply);
        (self.state, self.has_moves) = (State::Move, true);
    }

    fn keep(&mut self, name: &mut Name, written: &str) {
        let mut value = Value::new(&unescape(written));
        let escapes_colon = written.contains(':') && written.replace(r"\\", "").contains(r"\:");
        if escapes_colon && ![COMMENT, LABELS].contains(&&*name.canonical) {
            value.written = Some(with_line_feeds(written).into());
        }
        let properties = self.tree.properties_mut(self.node);
        match name.kept_in.replace(self.node) == Some(self.node) {
            true => properties.push_value(value),
            false => properties.push(&name.canonical, value),
        }
    }
}
