//! Where the fleets start under the option `home_waters`.

use std::fmt;

use crate::games::naval_war::TEAMS;
use crate::model::{Cell, Rng};

/// A cell and the eight around it.
#[derive(Clone, Copy, Debug)]
pub struct HomeWaters {
    pub centre: Cell,
}

/// The centres by seat: the two top corners and the middle of the bottom edge, which are equally
/// many steps apart. They are dealt at random, since a corner is not the same as an edge.
pub fn deal(size: u8, rng: &mut Rng) -> [Cell; TEAMS] {
    let far = size - 2;
    let mut centres = [Cell::new(1, 1), Cell::new(1, far), Cell::new(far, size / 2)];
    rng.shuffle(&mut centres);
    centres
}

/// Prints as `rows 0 to 2, columns 4 to 6`.
impl fmt::Display for HomeWaters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [rows, cols] = [self.centre.row, self.centre.col]
            .map(|at| format!("{} to {}", at.saturating_sub(1), at.saturating_add(1)));
        write!(f, "rows {rows}, columns {cols}")
    }
}
