//! What a stored game says beside a move: a comment, a clock and annotation glyphs.

use alloc::{format, string::String, vec::Vec};
use core::time::Duration;

const CLOCK_COMMAND: &str = "[%clk";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Notes {
    /// Words with single spaces between them, so that wrapping lines changes nothing.
    pub(super) comment: String,
    pub(super) clock: Option<Duration>,
    pub(super) nags: Vec<u8>,
}

impl Notes {
    /// Adds to the comment, taking any clock out of it.
    pub(super) fn add_comment(&mut self, text: &str) {
        self.end_word();
        for c in text.chars() {
            if c.is_whitespace() || c.is_control() {
                self.end_word();
            } else if c != ']' || !self.take_clock() {
                self.comment.push(c);
            }
        }
        self.comment.truncate(self.comment.trim_end().len());
    }

    fn end_word(&mut self) {
        if !self.comment.is_empty() && !self.comment.ends_with(' ') {
            self.comment.push(' ');
        }
    }

    /// Takes a clock that lacks only its `]` from the comment's end, and says if there was one.
    ///
    /// Looking at the comment as it is kept leaves nothing in it that would be a clock once written.
    fn take_clock(&mut self) -> bool {
        let start = self.comment.rfind(['[', ']']).unwrap_or(0);
        let argument = self.comment[start..].strip_prefix(CLOCK_COMMAND);
        let Some(clock) = argument.and_then(|text| parse_clock(text.trim())) else {
            return false;
        };
        self.clock = Some(clock);
        self.comment.truncate(start);
        self.end_word();
        true
    }
}

/// Reads `h:mm:ss` or `mm:ss`, with any fraction of a second.
fn parse_clock(text: &str) -> Option<Duration> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let colons = whole.matches(':').count();
    if !(1..=2).contains(&colons) || !fraction.bytes().all(|b| b.is_ascii_digit()) {
        return None;
    }
    let seconds = whole.split(':').try_fold(0_u64, |total, part| {
        total.checked_mul(60)?.checked_add(part.parse().ok()?)
    })?;
    let digits = fraction.bytes().chain([b'0'; 9]).take(9);
    let nanos = digits.fold(0, |nanos, digit| nanos * 10 + u32::from(digit - b'0'));
    Some(Duration::new(seconds, nanos))
}

/// The command that states a clock, such as `[%clk 0:04:59.5]`.
pub(super) fn clock_command(clock: Duration) -> String {
    let total = clock.as_secs();
    let (hours, minutes, seconds) = (total / 3600, total / 60 % 60, total % 60);
    let fraction = format!(".{:09}", clock.subsec_nanos());
    let fraction = fraction.trim_end_matches(['0', '.']);
    format!("{CLOCK_COMMAND} {hours}:{minutes:02}:{seconds:02}{fraction}]")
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
