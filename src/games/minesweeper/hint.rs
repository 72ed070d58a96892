//! The hint: mine probabilities, formatted for display.

use std::fmt;

use itertools::Itertools;
use serde_json::{Value, json};

use super::solver::Odds;
use super::{FirstClick, View};
use crate::model::Cell;

/// The chance of a mine in each hidden cell, from a view alone.
pub struct Hint {
    odds: Odds,
    is_protected: bool,
}

/// The chance of a mine in one cell, from 0 to 1. It is 0 or 1 only where that is certain.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Risk(pub f64);

impl Hint {
    pub fn of(view: &View) -> Self {
        let is_protected = view.protection != FirstClick::Unprotected;
        Self { odds: Odds::of(&view.clues()), is_protected }
    }

    /// The chance that revealing `cell` hits a mine. `None` if it is already revealed.
    pub fn risk(&self, cell: Cell) -> Option<Risk> {
        self.odds
            .chance(cell)
            .map(|chance| if self.is_protected { Risk::SAFE } else { Risk(chance) })
    }

    /// The first of the hidden cells with the least risk.
    pub fn safest(&self, view: &View) -> Option<(Cell, Risk)> {
        let risks = view.grid.extent().cells().filter_map(|cell| Some((cell, self.risk(cell)?)));
        risks.min_by(|(_, one), (_, other)| one.0.total_cmp(&other.0))
    }

    /// What a client is sent: the risks by row and column, and the note.
    pub fn to_json(&self, view: &View) -> Value {
        let rows = view.grid.extent().cells().chunk_by(|cell| cell.row);
        let risks = rows
            .into_iter()
            .map(|(_, row)| row.map(|cell| self.risk(cell).map(Risk::rounded)).collect_vec());
        json!({"risks": risks.collect_vec(), "note": self.note()})
    }

    /// A note to show with the figures, if one applies.
    pub fn note(&self) -> Option<&'static str> {
        if self.is_protected {
            Some("The first cell that you reveal is always safe.")
        } else {
            (!self.odds.is_exact()).then_some("Estimated: too hard to count exactly.")
        }
    }
}

impl Risk {
    pub const SAFE: Self = Self(0.0);
    pub const MINE: Self = Self(1.0);

    /// To four places. Rounding never makes an uncertain cell look certain.
    fn rounded(self) -> f64 {
        match self {
            Self::SAFE | Self::MINE => self.0,
            Self(chance) => (1e4 * chance).round().clamp(1.0, 9999.0) / 1e4,
        }
    }

    /// A two-character label. Rounding never makes an uncertain cell look certain.
    pub fn short_label(self) -> String {
        match self {
            Self::SAFE => "ok".into(),
            Self::MINE => "**".into(),
            Self(chance) => format!("{:2.0}", (100.0 * chance).clamp(1.0, 99.0)),
        }
    }
}

impl fmt::Display for Risk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::SAFE => f.write_str("safe"),
            Self::MINE => f.write_str("a mine"),
            Self(chance) => write!(f, "{:.2}%", (100.0 * chance).clamp(0.01, 99.99)),
        }
    }
}
