//! Parses console input: the action notation, or a short form of it.

use crate::games::battleship::notation::{read_berth, read_cell, read_from_one};
use crate::games::battleship::{Action, MAX_SIZE, Ship, View};
use crate::model::{Cell, Illegal, Words};

pub fn read(view: &View, entry: &str) -> Result<Action, Illegal> {
    let mut words = Words::new(entry);
    let action = if words.accept("fire") {
        Action::Fire(read_any_cell(&mut words)?)
    } else if words.accept("place") || view.unplaced().next().is_some() {
        read_placement(view, &mut words)?
    } else {
        Action::Fire(read_any_cell(&mut words)?)
    };
    words.finish().map(|()| action)
}

/// If no ship is named, uses an unplaced ship of the given length, or else the one prompted for.
fn read_placement(view: &View, words: &mut Words<'_>) -> Result<Action, Illegal> {
    if words.accept("auto") {
        return Ok(Action::PlaceAuto);
    }
    let first = words.clone().word("a pair of ends such as A1 A5")?;
    let is_name = !first.is_number() && first.as_str().len() > 1;
    match view.unplaced().next() {
        Some(asked) if !is_name => {
            let berth = read_berth(words, read_any_cell)?;
            let fitting = view.unplaced().find(|ship| berth.length() == usize::from(ship.length()));
            Ok(Action::Place(fitting.unwrap_or(asked), berth))
        }
        _ => Ok(Action::Place(Ship::read(words)?, read_berth(words, read_any_cell)?)),
    }
}

/// `B7`, or the column and the row as numbers from 1.
fn read_any_cell(words: &mut Words<'_>) -> Result<Cell, Illegal> {
    if !words.peek().is_some_and(|word| word.is_number()) {
        return read_cell(words);
    }
    let col = read_from_one(words, "a column")?;
    if col >= MAX_SIZE {
        return Err(Illegal::new(format!("column {} is off the grid", col + 1)));
    }
    Ok(Cell::new(read_from_one(words, "a row")?, col))
}
