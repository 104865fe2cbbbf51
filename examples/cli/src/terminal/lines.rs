//! Lines as they come from a keyboard or a pipe.

use std::io::{self, BufRead};
use std::iter;

/// The rest of a longer line is skipped, so that no input can use up the memory.
const MAX_LINE: usize = 16 << 10;

/// The lines of the input, trimmed. They end in LF, CR or both, and none waits for the next byte.
pub fn lines(input: impl BufRead) -> impl Iterator<Item = io::Result<String>> {
    let (mut bytes, mut after_cr) = (input.bytes().fuse(), false);
    iter::from_fn(move || {
        let mut line = Vec::new();
        loop {
            let byte = match bytes.next() {
                Some(Ok(byte)) => byte,
                Some(Err(error)) => return Some(Err(error)),
                None if line.is_empty() => return None,
                None => break,
            };
            match (byte, std::mem::replace(&mut after_cr, byte == b'\r')) {
                (b'\n', true) => {}
                (b'\n' | b'\r', _) => break,
                _ if line.len() < MAX_LINE => line.push(byte),
                _ => {}
            }
        }
        let is_blank = |c: char| c.is_whitespace() || c == '\u{feff}';
        Some(Ok(String::from_utf8_lossy(&line)
            .trim_matches(is_blank)
            .into()))
    })
}
