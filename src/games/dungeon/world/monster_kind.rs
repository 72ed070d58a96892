//! The fixed properties of each kind of monster. To add a kind, extend `ALL` and `spec` here. The
//! compiler then points to the options, sprite and colour that it needs.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::games::dungeon::{Breed, Heading, Options, Vector};
use crate::model::Rng;

/// The kinds of monster.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MonsterKind {
    /// Rests, then dashes in a random direction.
    Spider,
    /// Drifts over obstacles toward the nearest hero, and shoots.
    Fly,
    /// Dashes over obstacles, and shoots while it rests.
    Boss,
}

pub struct MonsterSpec {
    pub name: &'static str,
    /// Its symbol in map files.
    pub symbol: char,
    pub radius: i32,
    pub flies: bool,
    pub breed: fn(&Options) -> &Breed,
    /// The velocity of its next dash, given the offset to the nearest hero and its speed.
    pub dash_velocity: fn(Vector, i32, &mut Rng) -> Vector,
}

impl MonsterKind {
    pub(crate) const ALL: [Self; 3] = [Self::Spider, Self::Fly, Self::Boss];

    pub(crate) fn spec(self) -> MonsterSpec {
        match self {
            Self::Spider => MonsterSpec {
                name: "spider",
                symbol: 'S',
                radius: 300,
                flies: false,
                breed: |options| &options.spider,
                dash_velocity: at_random,
            },
            Self::Fly => MonsterSpec {
                name: "fly",
                symbol: 'F',
                radius: 280,
                flies: true,
                breed: |options| &options.fly,
                dash_velocity: toward_hero,
            },
            Self::Boss => MonsterSpec {
                name: "boss",
                symbol: 'B',
                radius: 600,
                flies: true,
                breed: |options| &options.boss,
                dash_velocity: at_random,
            },
        }
    }
}

fn at_random(_to_hero: Vector, speed: i32, rng: &mut Rng) -> Vector {
    Heading::ALL[rng.below(Heading::ALL.len())].velocity(speed)
}

fn toward_hero(to_hero: Vector, speed: i32, _rng: &mut Rng) -> Vector {
    to_hero.with_length(speed)
}
