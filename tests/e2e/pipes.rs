//! A named pipe in place of a file that a command reads.

use std::fs::{self, File};

use rustix::process::Signal;

use crate::minesweeper::save;
use crate::support::Home;

#[test]
fn a_signal_ends_the_wait_for_a_pipe() {
    for line in ["play", "serve", "arena", "resume", "replay", "check greedy --from"] {
        let home = Home::new();
        let pipe = home.pipe("pipe");
        let command = home.start(&format!("{line} ./pipe"));
        // This returns once the command has opened the other end.
        let _writer = File::options().write(true).open(pipe).unwrap();
        command.signal(Signal::TERM);
        assert_eq!(command.wait().code, None, "{line}");
    }
}

#[test]
fn a_config_and_a_save_can_be_read_from_a_pipe() {
    for (line, contents) in [("play", b"game = 'minesweeper'".into()), ("resume", save(&[(0, 0)]))]
    {
        let home = Home::new();
        let pipe = home.pipe("pipe");
        let command = home.start(&format!("{line} ./pipe --json"));
        fs::write(pipe, contents).unwrap();
        assert_eq!(command.finish().json()["game"], "minesweeper");
    }
}
