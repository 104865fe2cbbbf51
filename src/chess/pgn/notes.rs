//! What a stored game says beside a move: a comment, commands within it, and annotation glyphs.
//!
//! `[%clk]` and `[%emt]` are a node's times. A command in capitals, such as `[%MA cf]`, is ours,
//! and is one value of the property with that name. All others, such as `[%eval]`, stay text.

use alloc::{format, string::String, vec::Vec};
use core::time::Duration;

use crate::record::property::{self, COMMENT, Meaning, NAGS, STARTING_COMMENT, TIME_SPENT};
use crate::record::{Node, NodeId, Tree};

enum Command {
    Time(String, Duration),
    Property(String, String),
}

/// Sets a comment as words with single spaces between them, so that wrapping lines changes
/// nothing, and takes the commands out of it.
///
/// Commands are matched in the normalised text, so that writing and reading it finds no new ones.
pub(crate) fn set_comment(tree: &mut Tree, id: NodeId, text: &str) {
    let (mut comment, mut commands) = (String::new(), Vec::new());
    for c in text.chars() {
        let opening = || comment.rfind(['[', ']']);
        let start = (c == ']').then(opening).flatten();
        let command = start.and_then(|at| Some((at, parse_command(&comment[at..], tree.at(id))?)));
        let is_space = command.is_some() || is_space(c);
        if let Some((start, command)) = command {
            comment.truncate(start);
            commands.push(command);
        }
        if !is_space {
            comment.push(c);
        } else if !comment.is_empty() && !comment.ends_with(' ') {
            comment.push(' ');
        }
    }
    let properties = tree.properties_mut(id);
    properties.set_text(COMMENT, comment.trim_end());
    // Times come first, as setting one searches the properties.
    for command in &commands {
        if let Command::Time(name, time) = command {
            properties.set_time(name, Some(*time));
        }
    }
    for command in commands {
        if let Command::Property(name, value) = command {
            properties.push(&name, property::Value::new(&value));
        }
    }
    properties.merge();
}

pub(super) fn on_one_line(text: &str) -> String {
    Vec::from_iter(text.split(is_space).filter(|word| !word.is_empty())).join(" ")
}

fn is_space(c: char) -> bool {
    c.is_whitespace() || c.is_control()
}

/// Parses `[%name argument`, without the closing bracket.
fn parse_command(text: &str, node: Node) -> Option<Command> {
    let text = text.strip_prefix("[%")?;
    let (name, argument) = text.split_once(' ').unwrap_or((text, ""));
    let argument = argument.trim();
    match name {
        "clk" => Some(Command::Time(
            Meaning::Clock(node.player()?).name(),
            parse_clock(argument)?,
        )),
        "emt" => Some(Command::Time(TIME_SPENT.into(), parse_clock(argument)?)),
        _ if is_property_command(name) => Some(Command::Property(name.into(), unquote(argument)?)),
        _ => None,
    }
}

fn is_property_command(name: &str) -> bool {
    let has_own_syntax = [COMMENT, NAGS, STARTING_COMMENT].contains(&name);
    property::is_name(name) && !has_own_syntax && !property::is_reserved(name)
}

/// The commands for a node's times and further properties.
pub(super) fn commands(node: Node) -> Vec<String> {
    let own_clock = node.player().map(|player| Meaning::Clock(player).name());
    let times = [
        ("clk", own_clock.as_deref(), node.clock()),
        ("emt", Some(TIME_SPENT), node.time_spent()),
    ];
    let is_time = |name| times.iter().any(|it| it.1 == Some(name) && it.2.is_some());
    let written = (times.iter())
        .filter_map(|&(name, _, time)| Some(format!("[%{name} {}]", clock_text(time?))));
    let others = node
        .properties()
        .iter()
        .filter(|it| is_property_command(&it.name) && !is_time(&it.name));
    let others = others.flat_map(|it| {
        (it.values.iter()).map(|value| format!("[%{} {}]", it.name, quote(&value.text)))
    });
    written.chain(others).collect()
}

/// Percent-encodes a value, since nothing escapes a brace in a comment and spaces are not kept.
fn quote(value: &str) -> String {
    let quoted = value
        .chars()
        .map(|c| match is_space(c) || "%[]{}".contains(c) {
            true => String::from(c)
                .bytes()
                .map(|byte| format!("%{byte:02X}"))
                .collect(),
            false => String::from(c),
        });
    quoted.collect()
}

fn unquote(argument: &str) -> Option<String> {
    let mut pieces = argument.split('%');
    let mut bytes = Vec::from(pieces.next()?);
    for piece in pieces {
        let (code, rest) = piece.split_at_checked(2)?;
        bytes.push(u8::from_str_radix(code, 16).ok()?);
        bytes.extend(rest.bytes());
    }
    String::from_utf8(bytes).ok()
}

/// Reads `h:mm:ss` or `mm:ss`, with any fraction of a second.
fn parse_clock(text: &str) -> Option<Duration> {
    let (larger, seconds) = text.rsplit_once(':')?;
    let (hours, minutes) = larger.split_once(':').unwrap_or(("0", larger));
    let hours: u64 = hours.parse().ok()?;
    let minutes = hours.checked_mul(60)?.checked_add(minutes.parse().ok()?)?;
    Duration::from_secs(minutes.checked_mul(60)?).checked_add(property::time(seconds)?)
}

/// Such as `0:04:59.5`.
fn clock_text(clock: Duration) -> String {
    let total = clock.as_secs();
    let (hours, minutes, seconds) = (total / 3600, total / 60 % 60, total % 60);
    format!(
        "{hours}:{minutes:02}:{seconds:02}{}",
        property::fraction(clock)
    )
}

/// The number of the annotation glyph that people write as this sign.
pub(super) fn nag_of(sign: &str) -> Option<u8> {
    Some(match sign {
        "!" => 1,
        "?" => 2,
        "!!" => 3,
        "??" => 4,
        "!?" => 5,
        "?!" => 6,
        "=" => 10,
        "∞" => 13,
        "+=" | "+/=" | "⩲" => 14,
        "=+" | "=/+" | "⩱" => 15,
        "+/-" | "±" => 16,
        "-/+" | "∓" => 17,
        "+-" | "+−" => 18,
        "-+" | "−+" => 19,
        _ => return None,
    })
}
