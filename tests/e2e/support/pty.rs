use std::io::Write;
use std::time::Instant;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use rustix::process::{Pid, Signal, kill_process};

use super::home::BINARY;
use super::process::Stream;
use super::{Home, TIMEOUT};

const ERASE_SCROLLBACK: &str = "\x1b[3J";
const END_OF_PICTURE: &[u8] = b"\x1b[?2026l";

/// A column and a row.
pub type Place = (u16, u16);

/// The binary, running at a terminal of 80×24. It is killed when this is dropped.
pub struct Pty {
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    output: Stream,
    master: Box<dyn MasterPty + Send>,
    modes_at_start: String,
    terminal: vt100::Parser,
    /// How much of the output the terminal has been given.
    shown: usize,
}

impl Pty {
    pub fn start(home: &Home, line: &str, env: &[(&str, &str)]) -> Self {
        let mut command = CommandBuilder::new(home.binary());
        command.args(Home::words(line));
        Self::spawn(home, command, env)
    }

    /// Runs a script in a shell with job control, where `$0` is the binary.
    pub fn in_shell(home: &Home, script: &str) -> Self {
        let mut command = CommandBuilder::new("/bin/sh");
        command.args(["-mc", script, BINARY]);
        Self::spawn(home, command, &[])
    }

    fn spawn(home: &Home, mut command: CommandBuilder, env: &[(&str, &str)]) -> Self {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        command.cwd(home.path(""));
        command.env_clear();
        command.env("HOME", home.path(""));
        for (key, value) in [("TERM", "xterm")].iter().chain(env) {
            command.env(key, value);
        }
        Self {
            modes_at_start: format!("{:?}", pair.master.get_termios()),
            child: pair.slave.spawn_command(command).unwrap(),
            keyboard: pair.master.take_writer().unwrap(),
            output: Stream::of(pair.master.try_clone_reader().unwrap()),
            master: pair.master,
            terminal: vt100::Parser::default(),
            shown: 0,
        }
    }

    pub fn expect(&mut self, text: &str) -> String {
        self.output.expect_any(&[text]).1
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// As a terminal does, it marks the text as pasted only if the program has asked for that.
    pub fn paste(&mut self, text: &str) -> &mut Self {
        if self.terminal.screen().bracketed_paste() {
            self.press(&format!("\x1b[200~{text}\x1b[201~"))
        } else {
            self.press(text)
        }
    }

    pub fn answer(&mut self, question: &str, line: &str) {
        self.expect(question);
        self.press(&format!("{line}\r"));
    }

    pub fn click(&mut self, (x, y): Place) -> &mut Self {
        self.press(&format!("\x1b[<0;{0};{1}M\x1b[<0;{0};{1}m", x + 1, y + 1))
    }

    pub fn right_click(&mut self, (x, y): Place) -> &mut Self {
        self.press(&format!("\x1b[<2;{0};{1}M\x1b[<2;{0};{1}m", x + 1, y + 1))
    }

    pub fn click_on(&mut self, text: &str) -> &mut Self {
        let place = self.find(text);
        self.click(place)
    }

    /// Waits for `text`, and gives where it starts.
    pub fn find(&mut self, text: &str) -> Place {
        self.see(text);
        let rows = self.terminal.screen().rows(0, u16::MAX);
        let place =
            |(y, row): (u16, String)| Some((row[..row.find(text)?].chars().count() as u16, y));
        (0..).zip(rows).find_map(place).unwrap()
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.terminal.screen_mut().set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_raw(self.child.process_id().unwrap() as i32).unwrap(), signal)
            .unwrap();
    }

    /// Waits for a whole picture that has `text`, and gives it.
    pub fn see(&mut self, text: &str) -> String {
        self.see_any(&[text])
    }

    pub fn see_any(&mut self, texts: &[&str]) -> String {
        let started = Instant::now();
        loop {
            let picture = self.picture();
            if texts.iter().any(|text| picture.contains(text)) {
                return picture;
            }
            assert!(
                started.elapsed() < TIMEOUT && self.next_picture(),
                "none of {texts:?} came; the last picture:\n{picture}"
            );
        }
    }

    fn picture(&self) -> String {
        let rows = self.terminal.screen().rows(0, u16::MAX);
        rows.map(|row| row.trim_end().to_owned() + "\n").collect()
    }

    fn next_picture(&mut self) -> bool {
        loop {
            let fresh = &self.output.bytes[self.shown..];
            if let Some(at) =
                fresh.windows(END_OF_PICTURE.len()).position(|it| it == END_OF_PICTURE)
            {
                self.terminal.process(&fresh[..at]);
                self.shown += at + END_OF_PICTURE.len();
                return true;
            }
            if !self.output.try_fill().unwrap_or(false) {
                return false;
            }
        }
    }

    /// The rows that are in sight, after all the output so far.
    pub fn screen(&mut self) -> String {
        self.terminal.process(&self.output.bytes[self.shown..]);
        self.shown = self.output.bytes.len();
        self.terminal.screen().contents()
    }

    /// All that was written since the scrollback was last erased, escapes included.
    pub fn history(&self) -> String {
        self.output.text().rsplit(ERASE_SCROLLBACK).next().unwrap().to_owned()
    }

    /// Waits for the exit, and checks that the terminal is as it was.
    pub fn exit_code(&mut self) -> u32 {
        self.output.drain();
        let code = self.child.wait().unwrap().exit_code();
        self.screen();
        let screen = self.terminal.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(format!("{:?}", self.master.get_termios()), self.modes_at_start);
        code
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
