use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::SIDES;
use crate::model::{Cell, Extent, SetupError};

/// Everything that can be chosen about a game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Options {
    /// `beginner` (9×9, 10 mines), `intermediate` (16×16, 40) or `expert` (16×30, 99).
    pub level: Level,
    /// From 4 to 100, in place of the level's.
    pub rows: Option<i64>,
    /// From 4 to 100, in place of the level's.
    pub cols: Option<i64>,
    /// From 1 to one fewer than the cells, in place of the level's.
    pub mines: Option<i64>,
    /// The first cell revealed is `safe`, is an `opening` with safe neighbours, or is `unprotected`.
    pub first_click: FirstClick,
}

/// A ready size and number of mines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Level {
    /// 9 rows of 9, with 10 mines.
    #[default]
    Beginner,
    /// 16 rows of 16, with 40 mines.
    Intermediate,
    /// 16 rows of 30, with 99 mines.
    Expert,
}

/// What the first reveal of a game is spared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum FirstClick {
    /// Its cell holds no mine.
    #[default]
    Safe,
    /// Nor do the cell's neighbours, so it opens an area.
    Opening,
    /// Nothing.
    Unprotected,
}

impl FirstClick {
    /// Whether a first reveal of `clicked` keeps `cell` free of mines.
    pub(super) fn spares(self, clicked: Cell, cell: Cell) -> bool {
        match self {
            Self::Safe => cell == clicked,
            Self::Opening => cell.distance(clicked) <= 1,
            Self::Unprotected => false,
        }
    }
}

impl Options {
    /// Checks every limit, and gives the size of the grid and the number of mines.
    pub(super) fn checked(&self) -> Result<(Extent, usize), SetupError> {
        let (rows, cols, mines) = match self.level {
            Level::Beginner => (9, 9, 10),
            Level::Intermediate => (16, 16, 40),
            Level::Expert => (16, 30, 99),
        };
        let rows = side("rows", self.rows.unwrap_or(rows))?;
        let extent = Extent { rows, cols: side("cols", self.cols.unwrap_or(cols))? };
        let mines = self.mines.unwrap_or(mines);
        let (spared, why) = match self.first_click {
            FirstClick::Opening => (9, ", since an `opening` spares 9 cells"),
            FirstClick::Safe | FirstClick::Unprotected => (1, ""),
        };
        let most = extent.area() - spared;
        if (1..=most as i64).contains(&mines) {
            return Ok((extent, mines as usize));
        }
        let grid = format!("{rows} rows of {}", extent.cols);
        Err(SetupError::new(
            "mines",
            format!("must be from 1 to {most} on {grid}{why}; not {mines}"),
        ))
    }
}

fn side(key: &str, length: i64) -> Result<u8, SetupError> {
    SetupError::check_range(key, length, i64::from(*SIDES.start())..=i64::from(*SIDES.end()))?;
    Ok(length as u8)
}
