//! Reihe's five-in-a-row engine as a Gomocup brain, for Piskvork and other managers.
//!
//! Build it with `cargo build --release --example pbrain-reihe`. It takes no arguments, reads
//! commands from standard input and answers on standard output.

mod board;
mod brain;
mod settings;
#[cfg(test)]
mod tests;

use std::io::{self, BufRead, Write};
use std::mem;

use brain::{Brain, Reply};

/// The rest of a longer line is skipped, so that no input can break the memory limit.
const MAX_LINE: usize = 4096;

fn main() -> io::Result<()> {
    match converse(io::stdin().lock(), io::stdout().lock()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

/// Answers commands until `END` or the end of the input.
fn converse(input: impl BufRead, mut output: impl Write) -> io::Result<()> {
    let mut brain = Brain::default();
    let mut line = Vec::new();
    // The end of the input also ends a line.
    for byte in input.bytes().chain([Ok(b'\n')]) {
        let byte = byte?;
        if !b"\r\n".contains(&byte) {
            if line.len() < MAX_LINE {
                line.push(byte);
            }
            continue;
        }
        match brain.hear(&encoding_rs::UTF_8.decode(&mem::take(&mut line)).0) {
            Reply::Nothing => {}
            Reply::Say(text) => {
                writeln!(output, "{text}")?;
                output.flush()?;
            }
            Reply::Quit => break,
        }
    }
    Ok(())
}
