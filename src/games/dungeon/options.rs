use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Maps, MonsterKind};
use crate::model::SetupError;

const HEALTHS: RangeInclusive<u16> = 1..=1000;
const DAMAGES: RangeInclusive<u16> = 0..=100;
const SPEEDS: RangeInclusive<u16> = 0..=500;
/// Together with `RELOADS`, this limits the number of shots in flight.
const SHOT_SPEEDS: RangeInclusive<u16> = 50..=1000;
const RELOADS: RangeInclusive<u16> = 5..=1000;
const WAITS: RangeInclusive<u16> = 0..=1000;
const PRICES: RangeInclusive<u16> = 0..=1000;

/// The options of a run. Times are in ticks, at 40 ticks per second.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Options {
    /// Number of rooms, 7 to 9.
    pub rooms: u8,
    /// Folder of maps to use instead of the built-in ones.
    pub maps: Maps,
    /// Time limit in ticks (40 per second). The run is lost when it is reached.
    #[schemars(title = "Time limit")]
    pub max_ticks: u32,
    /// Ticks that monsters stay frozen after the heroes enter a room.
    #[schemars(title = "Pause on entering a room")]
    pub pause: u16,
    /// Number of shots needed to break a rock, 1 to 9.
    #[schemars(title = "Shots to break a rock")]
    pub rock_shots: u8,
    /// Damage from spikes, in half hearts.
    pub spikes_damage: u16,
    /// Price of a health or damage upgrade, in coins.
    pub upgrade_price: u16,
    /// Starting stats of every hero.
    pub hero: HeroOptions,
    /// Stats of a spider, which dashes along the ground in random directions.
    pub spider: Breed,
    /// Stats of a fly, which flies toward the nearest hero.
    pub fly: Breed,
    /// Stats of the boss, which dashes over obstacles in random directions.
    pub boss: Breed,
}

/// The starting stats of a hero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct HeroOptions {
    /// Starting health, in half hearts.
    pub health: u16,
    /// Walking speed, in thousandths of a tile per tick.
    pub speed: u16,
    /// Damage per shot.
    #[schemars(title = "Shot damage")]
    pub shot: u16,
    /// Shot speed, in thousandths of a tile per tick.
    pub shot_speed: u16,
    /// Ticks between shots.
    #[schemars(title = "Reload time")]
    pub reload: u16,
    /// Ticks of invulnerability after a hit.
    #[schemars(title = "Safe time after a hit")]
    pub safety: u16,
    /// Starting coins.
    pub coins: u16,
}

/// The stats of one kind of monster.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Breed {
    /// Hit points.
    pub health: u16,
    /// Movement speed, in thousandths of a tile per tick.
    pub speed: u16,
    /// Contact damage, in half hearts.
    #[schemars(title = "Contact damage")]
    pub touch: u16,
    /// Ticks of rest before each dash.
    #[schemars(title = "Rest time")]
    pub rest: u16,
    /// Ticks that a dash lasts, before it picks a new direction.
    #[schemars(title = "Dash time")]
    pub dash: u16,
    /// Damage per shot, in half hearts. With 0 it never shoots.
    #[schemars(title = "Shot damage")]
    pub shot: u16,
    /// Shot speed, in thousandths of a tile per tick.
    pub shot_speed: u16,
    /// Minimum ticks between shots.
    #[schemars(title = "Reload time")]
    pub reload: u16,
}

impl Default for Options {
    fn default() -> Self {
        let spider = Breed {
            health: 5,
            speed: 180,
            touch: 1,
            rest: 25,
            dash: 24,
            shot: 0,
            shot_speed: 100,
            reload: 100,
        };
        Self {
            rooms: 7,
            maps: Maps::default(),
            max_ticks: 60 * 60 * 40,
            pause: 40,
            rock_shots: 3,
            spikes_damage: 1,
            upgrade_price: 15,
            hero: HeroOptions {
                health: 6,
                speed: 90,
                shot: 2,
                shot_speed: 450,
                reload: 11,
                safety: 100,
                coins: 10,
            },
            spider,
            fly: Breed { health: 3, speed: 11, rest: 0, dash: 1, shot: 1, ..spider },
            boss: Breed { health: 40, shot: 2, shot_speed: 120, reload: 16, ..spider },
        }
    }
}

impl Options {
    pub(super) fn check(&self) -> Result<(), SetupError> {
        SetupError::check_range("rooms", self.rooms, 7..=9)?;
        SetupError::check_range("max_ticks", self.max_ticks, 1..=10 * 60 * 60 * 40)?;
        SetupError::check_range("pause", self.pause, WAITS)?;
        SetupError::check_range("rock_shots", self.rock_shots, 1..=9)?;
        SetupError::check_range("spikes_damage", self.spikes_damage, DAMAGES)?;
        SetupError::check_range("upgrade_price", self.upgrade_price, PRICES)?;
        self.hero.check()?;
        for spec in MonsterKind::ALL.map(MonsterKind::spec) {
            (spec.breed)(self).check(spec.name)?;
        }
        self.maps.check()
    }
}

impl HeroOptions {
    fn check(&self) -> Result<(), SetupError> {
        check_all(
            "hero",
            [
                ("health", self.health, HEALTHS),
                ("speed", self.speed, 1..=*SPEEDS.end()),
                ("shot", self.shot, 1..=*DAMAGES.end()),
                ("shot_speed", self.shot_speed, SHOT_SPEEDS),
                ("reload", self.reload, RELOADS),
                ("safety", self.safety, WAITS),
                ("coins", self.coins, PRICES),
            ],
        )
    }
}

impl Breed {
    fn check(&self, table: &str) -> Result<(), SetupError> {
        check_all(
            table,
            [
                ("health", self.health, HEALTHS),
                ("speed", self.speed, SPEEDS),
                ("touch", self.touch, DAMAGES),
                ("rest", self.rest, WAITS),
                ("dash", self.dash, 1..=*WAITS.end()),
                ("shot", self.shot, DAMAGES),
                ("shot_speed", self.shot_speed, SHOT_SPEEDS),
                ("reload", self.reload, RELOADS),
            ],
        )
    }
}

fn check_all<const N: usize>(
    table: &str,
    fields: [(&str, u16, RangeInclusive<u16>); N],
) -> Result<(), SetupError> {
    fields.into_iter().try_for_each(|(key, value, limits)| {
        SetupError::check_range(&format!("{table}.{key}"), value, limits)
    })
}
