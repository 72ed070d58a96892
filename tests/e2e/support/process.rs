use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Instant;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use super::TIMEOUT;

/// All that a pipe has given so far.
pub struct Stream {
    chunks: Receiver<Vec<u8>>,
    pub bytes: Vec<u8>,
    /// The end of the last match.
    seen: usize,
}

impl Stream {
    pub fn of(mut pipe: impl Read + Send + 'static) -> Self {
        let (sender, chunks) = mpsc::channel();
        thread::spawn(move || {
            let mut buffer = [0; 8192];
            while let Ok(count @ 1..) = pipe.read(&mut buffer) {
                sender.send(buffer[..count].to_vec()).ok();
            }
        });
        Self { chunks, bytes: Vec::new(), seen: 0 }
    }

    /// Waits for more, and says whether any came before the pipe closed.
    pub fn fill(&mut self) -> bool {
        self.try_fill().unwrap_or_else(|| panic!("nothing more came after:\n{}", self.text()))
    }

    /// The same, or none after a timeout.
    pub fn try_fill(&mut self) -> Option<bool> {
        match self.chunks.recv_timeout(TIMEOUT) {
            Ok(chunk) => self.bytes.extend(chunk),
            Err(RecvTimeoutError::Disconnected) => return Some(false),
            Err(RecvTimeoutError::Timeout) => return None,
        }
        Some(true)
    }

    /// Waits for the first of `texts`, and gives its index and all that came up to its end.
    pub fn expect_any(&mut self, texts: &[&str]) -> (usize, String) {
        let start = Instant::now();
        loop {
            let fresh = &self.bytes[self.seen..];
            let end = |text: &&str| {
                let start = fresh.windows(text.len()).position(|found| found == text.as_bytes());
                start.map(|start| start + text.len())
            };
            let ends = texts.iter().map(end).enumerate().filter_map(|(i, end)| Some((end?, i)));
            if let Some((end, index)) = ends.min() {
                let passed = String::from_utf8_lossy(&fresh[..end]).into_owned();
                self.seen += end;
                return (index, passed);
            }
            let has_time = start.elapsed() < 2 * TIMEOUT;
            assert!(has_time && self.fill(), "none of {texts:?} came in:\n{}", self.text());
        }
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into_owned()
    }

    pub fn drain(&mut self) -> String {
        while self.fill() {}
        self.text()
    }
}

/// The binary, running with pipes. It is killed when this is dropped.
pub struct Process {
    child: Child,
    out: Stream,
    err: Stream,
}

impl Process {
    pub fn start(mut command: Command) -> Self {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let out = Stream::of(child.stdout.take().unwrap());
        let err = Stream::of(child.stderr.take().unwrap());
        Self { child, out, err }
    }

    /// A process that has already exited takes no input, which its output will show.
    pub fn write(&mut self, bytes: &[u8]) {
        self.child.stdin.as_mut().unwrap().write_all(bytes).ok();
    }

    pub fn enter(&mut self, line: &str) {
        self.write(format!("{line}\n").as_bytes());
    }

    pub fn expect(&mut self, text: &str) -> String {
        self.out.expect_any(&[text]).1
    }

    pub fn expect_any(&mut self, texts: &[&str]) -> (usize, String) {
        self.out.expect_any(texts)
    }

    pub fn expect_note(&mut self, text: &str) -> String {
        self.err.expect_any(&[text]).1
    }

    pub fn answer(&mut self, question: &str, line: &str) {
        self.expect(question);
        self.enter(line);
    }

    pub fn address(&mut self) -> String {
        self.expect_note("listening on ");
        self.expect_note("\n").trim().to_owned()
    }

    /// The size of its memory, from Linux's `/proc`.
    #[cfg(target_os = "linux")]
    pub fn resident_kib(&self) -> u64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        let mut words = status.split_whitespace().skip_while(|word| *word != "VmRSS:");
        words.nth(1).unwrap().parse().unwrap()
    }

    /// Stops a server as its operator would, and checks that it had no panic.
    pub fn stop(self) -> Finished {
        self.signal(Signal::TERM);
        let done = self.wait().ok();
        assert!(!done.err.contains("panicked"), "{}", done.err);
        done
    }

    pub fn kill(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    /// Waits for it to exit by itself.
    pub fn wait(mut self) -> Finished {
        let (out, err) = (self.out.drain(), self.err.drain());
        Finished { code: self.child.wait().unwrap().code(), out, err }
    }

    /// Ends its input, and waits for it to exit.
    pub fn finish(mut self) -> Finished {
        self.child.stdin.take();
        self.wait()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

#[derive(Debug)]
pub struct Finished {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Finished {
    #[track_caller]
    pub fn ok(self) -> Self {
        assert_eq!(self.code, Some(0), "{}\n{}", self.out, self.err);
        self
    }

    /// The result on the last line of a run that succeeded.
    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(self.ok().out.lines().last().unwrap()).unwrap()
    }

    #[track_caller]
    pub fn fails(&self, code: i32, saying: &[&str]) {
        assert_eq!(self.code, Some(code), "{}\n{}", self.out, self.err);
        for words in saying {
            assert!(self.err.contains(words), "no {words:?} in:\n{}", self.err);
        }
    }
}
