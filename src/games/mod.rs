//! The bundled games.

pub mod battleship;
pub mod dungeon;
pub mod minesweeper;
pub mod naval_war;
#[cfg(test)]
mod tests;

use crate::registry::Catalog;

/// A catalog of all the bundled games and their agents.
pub fn catalog() -> Catalog {
    Catalog::new()
        .with(naval_war::registration())
        .with(battleship::registration())
        .with(minesweeper::registration())
        .with(dungeon::registration())
}
