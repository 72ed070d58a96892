use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Vector;

/// One of four directions: of a shot, or of a wall. North is up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Side {
    N,
    E,
    S,
    W,
}

/// One of the eight directions in which a hero walks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Heading {
    N,
    Ne,
    E,
    Se,
    S,
    Sw,
    W,
    Nw,
}

impl Side {
    /// Clockwise from the north.
    pub const ALL: [Self; 4] = [Self::N, Self::E, Self::S, Self::W];

    /// The step of length 1 that way.
    pub fn unit(self) -> Vector {
        Heading::from(self).signs()
    }

    pub(crate) fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    pub(crate) fn clockwise(self) -> Self {
        Self::ALL[(self as usize + 1) % 4]
    }

    /// The side closest to the direction of `offset`.
    pub(crate) fn toward(offset: Vector) -> Self {
        let Vector { x, y } = offset;
        if x.abs() > y.abs() {
            if x > 0 { Self::E } else { Self::W }
        } else if y > 0 {
            Self::S
        } else {
            Self::N
        }
    }
}

impl Heading {
    /// Clockwise from the north.
    pub const ALL: [Self; 8] =
        [Self::N, Self::Ne, Self::E, Self::Se, Self::S, Self::Sw, Self::W, Self::Nw];

    /// The movement per tick at `speed`. Diagonals are no faster.
    pub fn velocity(self, speed: i32) -> Vector {
        self.signs() * if self.side().is_some() { speed } else { (speed * 707 + 500) / 1000 }
    }

    /// The heading whose components have the same signs as `offset`, or `None` if that is zero.
    pub fn along(offset: Vector) -> Option<Self> {
        let signs = Vector::new(offset.x.signum(), offset.y.signum());
        Self::ALL.into_iter().find(|heading| heading.signs() == signs)
    }

    /// None for a diagonal.
    pub(crate) fn side(self) -> Option<Side> {
        (self as usize).is_multiple_of(2).then(|| Side::ALL[self as usize / 2])
    }

    /// Its name in the action notation.
    pub(crate) fn name(self) -> &'static str {
        ["n", "ne", "e", "se", "s", "sw", "w", "nw"][self as usize]
    }

    fn signs(self) -> Vector {
        [[0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1]][self as usize].into()
    }
}

impl From<Side> for Heading {
    fn from(side: Side) -> Self {
        Self::ALL[2 * side as usize]
    }
}
