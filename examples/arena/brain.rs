//! A Gomocup engine as a child process that may crash, hang or babble.

use std::io::{self, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use crate::referee::{Contestant, Silence};

/// The protocol lets a manager cut long lines short.
const MAX_LINE: usize = 1024;
/// How long an engine has to leave after `END`.
const FAREWELL: Duration = Duration::from_secs(1);

pub struct Brain {
    child: Child,
    lines: Receiver<String>,
}

impl Brain {
    pub fn launch(program: &Path) -> io::Result<Self> {
        let mut command = Command::new(program);
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut child = command.spawn()?;
        let output = child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?;
        let (sender, lines) = mpsc::sync_channel(64);
        // A thread reads, because a pipe cannot be read with a deadline.
        thread::spawn(move || lines_of(output).try_for_each(|line| sender.send(line)));
        Ok(Self { child, lines })
    }
}

/// Engines end their lines with CR, LF or both.
fn lines_of(output: impl Read) -> impl Iterator<Item = String> {
    let mut bytes = BufReader::new(output)
        .bytes()
        .map_while(Result::ok)
        .peekable();
    std::iter::from_fn(move || {
        bytes.peek()?;
        let mut line = bytes
            .by_ref()
            .take_while(|byte| !b"\r\n".contains(byte))
            .fuse();
        let kept: Vec<u8> = line.by_ref().take(MAX_LINE).collect();
        line.for_each(drop);
        Some(encoding_rs::UTF_8.decode(&kept).0.trim().to_owned())
    })
}

impl Contestant for Brain {
    fn tell(&mut self, lines: &str) {
        if let Some(input) = &mut self.child.stdin {
            // An engine that has gone away is found out when its answer is due.
            let _ = input.write_all(format!("{lines}\n").replace('\n', "\r\n").as_bytes());
        }
    }

    fn listen(&mut self, deadline: Instant) -> Result<String, Silence> {
        let left = deadline.checked_duration_since(Instant::now());
        self.lines
            .recv_timeout(left.ok_or(Silence::TimedOut)?)
            .map_err(|error| match error {
                RecvTimeoutError::Timeout => Silence::TimedOut,
                RecvTimeoutError::Disconnected => Silence::Gone,
            })
    }
}

impl Drop for Brain {
    fn drop(&mut self) {
        self.tell("END");
        self.child.stdin = None;
        let deadline = Instant::now() + FAREWELL;
        while self.listen(deadline).is_ok() {}
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
