//! The sentences that a review writes into comments, and finding them again.
//!
//! No format has a place for who wrote a comment or a sign, and other programs drop properties that
//! they do not know. So a review knows its own by their words.

use alloc::{format, string::String, string::ToString, vec::Vec};

use super::assessment::Verdict;
use crate::{game::Notation, record::Annotation, text::take_while};

/// In a sentence, this stands for a value such as `62%` or `win in 5`.
const VALUE: char = '#';

/// On the first move of a variation that the review has added.
pub(super) const BETTER: &str = "Better: #.";
/// On the last move of that, so that moves which a person adds are told from it.
pub(super) const END_OF_LINE: &str = "End of the review's line.";
/// On the first move of a variation that was there before.
pub(super) const BETTER_AS_SHOWN: &str = "Better, as shown: #.";
/// After a verdict.
pub(super) const DECIDED: &str = " This move decided the game.";
/// Before the better line, in PGN files that version 0.1 has written.
const BETTER_WAS: &str = " Better was";

/// A verdict's sentence. If the move `had_sign` already, it says so, and the sign stays a person's.
pub(super) fn verdict(verdict: Verdict, had_sign: bool) -> String {
    let mut sentence = match (verdict.is_fault(), had_sign) {
        (false, _) => format!("{verdict}: #."),
        (true, false) => format!("{verdict}: from # to #."),
        (true, true) => format!("{verdict}: from # to #, as marked."),
    };
    sentence[..1].make_ascii_uppercase();
    sentence
}

pub(super) fn accuracy(side: &str) -> String {
    format!("Accuracy of {side}: #.")
}

/// A sentence with its values, of which the last ones are taken if it has room for fewer.
pub(super) fn fill(sentence: &str, values: &[&dyn ToString]) -> String {
    let unused = values.len() - sentence.matches(VALUE).count().min(values.len());
    let fill_next =
        |text: String, value: &&dyn ToString| text.replacen(VALUE, &value.to_string(), 1);
    values[unused..].iter().fold(sentence.into(), fill_next)
}

/// All sentences that a review of one game may have written, each with the sign that went with it.
pub(super) struct Remarks(Vec<(String, Option<Annotation>)>);

/// A comment without the review's sentences.
pub(super) struct Stripped<'a> {
    pub(super) text: String,
    /// The sentences that it had.
    pub(super) found: Vec<&'a str>,
    /// The sign that the review had set.
    pub(super) sign: Option<Annotation>,
}

impl Remarks {
    pub(super) fn new(sides: impl Iterator<Item = String>) -> Self {
        let verdicts = Verdict::ALL.into_iter().flat_map(|it| {
            let sentences = [(verdict(it, false), it.sign()), (verdict(it, true), None)];
            let deciding = sentences.clone().map(|(text, sign)| (text + DECIDED, sign));
            deciding.into_iter().chain(sentences)
        });
        let others = [BETTER, BETTER_AS_SHOWN, END_OF_LINE].map(String::from);
        let others = others.into_iter().chain(sides.map(|side| accuracy(&side)));
        Self(verdicts.chain(others.map(|text| (text, None))).collect())
    }

    /// `before` is the position before the comment's move.
    pub(super) fn strip(&self, mut rest: &str, before: &impl Notation) -> Stripped<'_> {
        let (mut text, mut found, mut sign) = (String::new(), Vec::new(), None);
        while !rest.is_empty() {
            let space = take_while(&mut rest, char::is_whitespace);
            let mut sentences = self.0.iter();
            match sentences.find_map(|it| Some((it, after_sentence(rest, &it.0)?))) {
                Some(((sentence, its_sign), after)) => {
                    found.push(&**sentence);
                    sign = sign.or(*its_sign);
                    rest = after_better_line(after, before);
                }
                None => {
                    text += if text.is_empty() && !found.is_empty() {
                        ""
                    } else {
                        space
                    };
                    text += take_while(&mut rest, |c| !c.is_whitespace());
                }
            }
        }
        Stripped { text, found, sign }
    }
}

/// What follows the sentence, if the text begins with it.
fn after_sentence<'a>(text: &'a str, sentence: &str) -> Option<&'a str> {
    let mut parts = sentence.split(VALUE);
    let rest = text.strip_prefix(parts.next()?)?;
    let rest = parts.try_fold(rest, |rest, part| after_value(rest)?.strip_prefix(part))?;
    (!rest.starts_with(|c: char| !c.is_whitespace())).then_some(rest)
}

/// What follows a value as a line displays it.
fn after_value(text: &str) -> Option<&str> {
    let after_number = |mut text| {
        let digits = take_while(&mut text, |c| c.is_ascii_digit());
        (!digits.is_empty()).then_some(text)
    };
    match text
        .strip_prefix("win in ")
        .or(text.strip_prefix("loss in "))
    {
        Some(plies) => after_number(plies),
        None => (text.strip_prefix("draw")).or_else(|| after_number(text)?.strip_prefix('%')),
    }
}

fn after_better_line<'a>(text: &'a str, before: &impl Notation) -> &'a str {
    let Some(mut rest) = text.strip_prefix(BETTER_WAS) else {
        return text;
    };
    let (mut game, mut after_moves) = (before.clone(), text);
    while let Some(word) = rest.split_whitespace().next()
        && game.play_moves(word).is_ok()
    {
        rest = &rest.trim_start()[word.len()..];
        after_moves = rest;
    }
    after_moves
}
