//! The full screen, in a pseudo-terminal. `INSTA_UPDATE=always cargo test` renews the snapshots.

mod battleship;
mod continuing;
mod dungeon;
mod forms;
mod input;
mod menu;
mod minesweeper;
mod naval_war;
mod network;
mod replay;
mod terminal;

use crate::support::{Home, Pty};

const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";
const END: &str = "\x1b[F";
/// As a terminal sends it that keeps it apart from the start of a sequence.
const ESCAPE: &str = "\x1b[27u";

fn start(line: &str) -> (Home, Pty) {
    let home = Home::new();
    let game = Pty::start(&home, line, &[]);
    (home, game)
}
