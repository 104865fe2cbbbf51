//! A tree as text.

use alloc::{format, string::String};

use super::syntax::escape;
use crate::record::WriteError;
use crate::record::result::colour;
use crate::record::tree::property::{LABELS, Meaning, Value};
use crate::record::tree::{Node, Ply, Tree, point};

const NODES_PER_LINE: usize = 12;

/// `charset` names the encoding in which the text will be stored.
pub(in crate::record) fn write(tree: &Tree, charset: &str) -> Result<String, WriteError> {
    let rules = tree.rules();
    let size = match (rules.cols(), rules.rows()) {
        _ if !point::fits_sgf(rules) => return Err(WriteError::TooLargeForSgf),
        (cols, rows) if cols == rows => format!("{cols}"),
        (cols, rows) => format!("{cols}:{rows}"),
    };
    let mut text = match (tree.is_row_game(), tree.root().property("GM").next()) {
        (true, None) => format!("(;FF[4]GM[4]CA[{charset}]SZ[{size}]"),
        (true, Some(_)) => format!("(;FF[4]CA[{charset}]SZ[{size}]"),
        (false, _) => format!("(;FF[4]CA[{charset}]"),
    };
    if !tree.may_omit_rules() {
        text.extend(["RU[", &escape(&tree.rules_text()), "]"]);
    }
    let (mut last, mut on_line) = (tree.root(), NODES_PER_LINE);
    push_properties(&mut text, last);
    for node in tree.nodes().skip(1) {
        close_variations(&mut text, last, node.parent());
        if begins_variation(node) || on_line == NODES_PER_LINE {
            text += if begins_variation(node) { "\n(" } else { "\n" };
            on_line = 0;
        }
        text.push(';');
        if let Some((player, ply)) = node.played() {
            let value = match ply {
                Ply::Stone(cell) => point::name(cell),
                Ply::Pass => String::new(),
                Ply::Named(name) => escape(name),
            };
            text.extend([&colour(player), "[", &value, "]"]);
        }
        push_properties(&mut text, node);
        (last, on_line) = (node, on_line + 1);
    }
    close_variations(&mut text, last, None);
    Ok(text + ")\n")
}

fn begins_variation(node: Node) -> bool {
    (node.parent()).is_some_and(|parent| parent.children().nth(1).is_some())
}

/// Ends all that were begun between a fork and the last node written.
fn close_variations(text: &mut String, last: Node, fork: Option<Node>) {
    let ended = (last.ancestry()).take_while(|node| Some(node.id()) != fork.map(Node::id));
    text.extend(ended.filter(|&node| begins_variation(node)).map(|_| ')'));
}

fn push_properties(text: &mut String, node: Node) {
    for property in node.properties().iter() {
        if let Some(Meaning::Setup(_)) = Meaning::of(&property.name) {
            text.push('\n');
        }
        *text += &property.name;
        for value in &property.values {
            text.extend(["[", &written(&property.name, value), "]"]);
        }
    }
}

fn written(name: &str, value: &Value) -> String {
    match (&value.written, value.text.split_once(':')) {
        (Some(written), _) => written.as_ref().into(),
        (_, Some((point, label))) if name == LABELS => {
            format!("{}:{}", escape(point), escape(label).replace(':', "\\:"))
        }
        _ => escape(&value.text),
    }
}
