use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::SIDES;
use super::rules::no_guess::{CELLS_PER_MINE, MAX_CELLS};
use crate::model::{Cell, Extent, SetupError};

/// The options of a game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Options {
    /// Preset: `beginner` (9×9, 10 mines), `intermediate` (16×16, 40) or `expert` (16×30, 99).
    pub level: Level,
    /// Number of rows, 4 to 100. Overrides `level`.
    pub rows: Option<i64>,
    /// Number of columns, 4 to 100. Overrides `level`.
    #[schemars(title = "Columns")]
    pub cols: Option<i64>,
    /// Number of mines, at least 1 and fewer than the number of cells. Overrides `level`.
    pub mines: Option<i64>,
    /// First click: `safe` (no mine), `opening` (no mine next to it either) or `unprotected`.
    pub first_click: FirstClick,
    /// Whether logic alone can finish the grid from any first click, which then opens an area.
    #[serde(default)]
    #[schemars(title = "No guessing")]
    pub no_guess: bool,
}

/// A preset grid size and number of mines.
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

/// How the first reveal of a game is protected from mines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum FirstClick {
    /// The revealed cell has no mine.
    #[default]
    Safe,
    /// Neither the cell nor its neighbours have a mine, so it opens an area.
    Opening,
    /// No protection: the first reveal may hit a mine.
    Unprotected,
}

impl FirstClick {
    /// Whether a first reveal of `clicked` keeps `cell` free of mines.
    pub(super) fn protects(self, clicked: Cell, cell: Cell) -> bool {
        match self {
            Self::Safe => cell == clicked,
            Self::Opening => cell.distance(clicked) <= 1,
            Self::Unprotected => false,
        }
    }
}

impl Options {
    /// Validates the options, and returns the grid size and the number of mines.
    pub(super) fn checked(&self) -> Result<(Extent, usize), SetupError> {
        let (rows, cols, mines) = match self.level {
            Level::Beginner => (9, 9, 10),
            Level::Intermediate => (16, 16, 40),
            Level::Expert => (16, 30, 99),
        };
        let rows = side("rows", self.rows.unwrap_or(rows))?;
        let extent = Extent { rows, cols: side("cols", self.cols.unwrap_or(cols))? };
        let mines = self.mines.unwrap_or(mines);
        let (max, why) = if self.no_guess {
            self.check_no_guess(extent)?;
            (
                extent.area() / CELLS_PER_MINE,
                ", since `no_guess` allows mines in at most a quarter of the cells",
            )
        } else if self.first_click == FirstClick::Opening {
            (extent.area() - 9, ", since `opening` keeps 9 cells free")
        } else {
            (extent.area() - 1, "")
        };
        if (1..=max as i64).contains(&mines) {
            return Ok((extent, mines as usize));
        }
        let grid = format!("{rows} rows of {}", extent.cols);
        Err(SetupError::new(
            "mines",
            format!("must be from 1 to {max} on {grid}{why}; not {mines}"),
        ))
    }

    /// The rule that the first reveal gets.
    pub(super) fn protection(&self) -> FirstClick {
        if self.no_guess { FirstClick::Opening } else { self.first_click }
    }

    fn check_no_guess(&self, extent: Extent) -> Result<(), SetupError> {
        if self.first_click == FirstClick::Unprotected {
            let why = "cannot be `unprotected` with `no_guess`, since the first click would be a guess; use `opening`";
            return Err(SetupError::new("first_click", why));
        }
        let cells = extent.area();
        if cells > MAX_CELLS {
            let why = format!(
                "needs a grid of at most {MAX_CELLS} cells, not {cells}; use fewer `rows` or `cols`"
            );
            return Err(SetupError::new("no_guess", why));
        }
        Ok(())
    }
}

fn side(key: &str, length: i64) -> Result<u8, SetupError> {
    SetupError::check_range(key, length, i64::from(*SIDES.start())..=i64::from(*SIDES.end()))?;
    Ok(length as u8)
}
