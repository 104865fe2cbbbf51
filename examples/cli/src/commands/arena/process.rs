//! A Gomocup engine as a child process that may crash, hang or babble.

use std::io::{self, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::referee::{Engine, Silence};
use crate::terminal::lines::lines;

/// How long an engine has to leave after `END`.
const FAREWELL: Duration = Duration::from_secs(1);

pub struct Process {
    child: Child,
    lines: Receiver<String>,
}

impl Process {
    pub fn launch(program: &Path) -> io::Result<Self> {
        let mut command = Command::new(program);
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut child = command.spawn()?;
        let output = child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?;
        let (sender, received) = mpsc::sync_channel(64);
        // A thread reads, because a pipe cannot be read with a deadline.
        let mut said = lines(BufReader::new(output)).map_while(Result::ok);
        thread::spawn(move || said.try_for_each(|line| sender.send(line)));
        Ok(Self {
            child,
            lines: received,
        })
    }
}

impl Engine for Process {
    fn send(&mut self, lines: &str) {
        if let Some(input) = &mut self.child.stdin {
            // An engine that has gone away is found out when its answer is due.
            let _ = input.write_all(format!("{lines}\n").replace('\n', "\r\n").as_bytes());
        }
    }

    fn receive(&mut self, deadline: Instant) -> Result<String, Silence> {
        let left = deadline.checked_duration_since(Instant::now());
        self.lines
            .recv_timeout(left.ok_or(Silence::TimedOut)?)
            .map_err(|error| match error {
                RecvTimeoutError::Timeout => Silence::TimedOut,
                RecvTimeoutError::Disconnected => Silence::Gone,
            })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.send("END");
        self.child.stdin = None;
        let deadline = Instant::now() + FAREWELL;
        while self.receive(deadline).is_ok() {}
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
