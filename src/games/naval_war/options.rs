use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::cell_set::CellSet;
use super::{Kind, Kinds};
use crate::model::SetupError;

/// The smallest sea has room for the eleven ships of the surface.
const SIZES: RangeInclusive<u8> = 4..=CellSet::SIDE;
/// On a smaller sea, home waters would be within range of each other.
const MIN_SIZE_FOR_HOME_WATERS: u8 = 7;

/// The options of a match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Options {
    /// Number of rows and columns of the sea, 4 to 16.
    pub size: u8,
    /// Round limit, 1 to 10000. When it is reached, the surviving teams draw.
    #[schemars(title = "Round limit")]
    pub max_rounds: u16,
    /// Stats of a destroyer, the battalions' surface ship.
    pub destroyer: Stats,
    /// Stats of a submarine, the battalions' underwater ship. Trawlers can capture it.
    pub submarine: Stats,
    /// Stats of a trawler, the fishers' ship.
    pub trawler: Stats,
    /// Halve the speed of damaged ships, to a minimum of 1.
    #[schemars(title = "Damage slows ships")]
    pub damaged_slows: bool,
    /// When the last team afloat wins: `end-of-turn` or `immediate`.
    #[schemars(title = "When a team wins")]
    pub win_check: WinCheck,
    /// The surviving teams draw after this many rounds with no ship hurt or captured, 1 to 10000.
    /// 0 turns the rule off.
    #[serde(default)]
    pub stalemate_rounds: u16,
    /// Each team places its fleet in its own 3 by 3 area. Needs a `size` of 7 or more.
    #[serde(default)]
    pub home_waters: bool,
    /// A submarine cannot move while an enemy trawler is above it.
    #[serde(default)]
    pub nets_hold: bool,
}

/// The stats of an undamaged ship of one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Stats {
    /// Hit points, 1 to 1000.
    #[schemars(title = "Hit points")]
    pub hp: u16,
    /// Damage per attack, 1 to 1000. Must be 0 for a trawler.
    pub attack: u16,
    /// Maximum steps per move, 1 to 16. Each step must be to a free cell.
    pub speed: u8,
}

/// When the last team afloat wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum WinCheck {
    /// Once it has finished its turn.
    EndOfTurn,
    /// As soon as it is the only team left.
    Immediate,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            size: 5,
            max_rounds: 200,
            destroyer: Stats { hp: 100, attack: 50, speed: 1 },
            submarine: Stats { hp: 70, attack: 75, speed: 1 },
            trawler: Stats { hp: 25, attack: 0, speed: 1 },
            damaged_slows: false,
            win_check: WinCheck::EndOfTurn,
            stalemate_rounds: 0,
            home_waters: false,
            nets_hold: false,
        }
    }
}

impl Options {
    pub(super) fn check(&self) -> Result<(), SetupError> {
        SetupError::check_range("size", self.size, SIZES)?;
        SetupError::check_range("max_rounds", self.max_rounds, 1..=10_000)?;
        SetupError::check_range("stalemate_rounds", self.stalemate_rounds, 0..=10_000)?;
        if self.home_waters && self.size < MIN_SIZE_FOR_HOME_WATERS {
            let why = format!(
                "must be at least {MIN_SIZE_FOR_HOME_WATERS} with `home_waters`, not {}; \
                 raise it, or set `home_waters` to false",
                self.size
            );
            return Err(SetupError::new("size", why));
        }
        self.destroyer.check(Kind::Destroyer)?;
        self.submarine.check(Kind::Submarine)?;
        self.trawler.check(Kind::Trawler)
    }

    pub(super) fn kinds(&self) -> Kinds {
        Kinds { destroyer: self.destroyer, submarine: self.submarine, trawler: self.trawler }
    }
}

impl Stats {
    fn check(self, kind: Kind) -> Result<(), SetupError> {
        let key = |field| format!("{kind}.{field}");
        SetupError::check_range(&key("hp"), self.hp, 1..=1000)?;
        SetupError::check_range(&key("speed"), self.speed, 1..=CellSet::SIDE)?;
        match (kind, self.attack) {
            (Kind::Trawler, 0) => Ok(()),
            (Kind::Trawler, _) => {
                Err(SetupError::new(key("attack"), "must be 0, since a trawler never attacks"))
            }
            (_, attack) => SetupError::check_range(&key("attack"), attack, 1..=1000),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn problem(change: fn(&mut Options)) -> String {
        let mut options = Options::default();
        change(&mut options);
        options.check().unwrap_err().to_string()
    }

    #[test]
    fn an_option_past_its_limits_is_named_with_them() {
        assert_eq!(problem(|o| o.size = 3), "`size` must be from 4 to 16, not 3");
        assert_eq!(problem(|o| o.max_rounds = 0), "`max_rounds` must be from 1 to 10000, not 0");
        assert_eq!(problem(|o| o.destroyer.hp = 0), "`destroyer.hp` must be from 1 to 1000, not 0");
        assert_eq!(
            problem(|o| o.submarine.attack = 1001),
            "`submarine.attack` must be from 1 to 1000, not 1001"
        );
        assert_eq!(problem(|o| o.trawler.speed = 0), "`trawler.speed` must be from 1 to 16, not 0");
    }

    #[test]
    fn the_stalemate_has_a_limit_and_home_waters_need_room() {
        assert_eq!(
            problem(|o| o.stalemate_rounds = 10_001),
            "`stalemate_rounds` must be from 0 to 10000, not 10001"
        );
        assert_eq!(
            problem(|o| (o.size, o.home_waters) = (6, true)),
            "`size` must be at least 7 with `home_waters`, not 6; \
             raise it, or set `home_waters` to false"
        );
    }

    #[test]
    fn a_trawler_cannot_be_armed() {
        assert_eq!(
            problem(|o| o.trawler.attack = 10),
            "`trawler.attack` must be 0, since a trawler never attacks"
        );
    }
}
