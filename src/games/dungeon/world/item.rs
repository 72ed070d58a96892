use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Hero;
use crate::games::dungeon::{Body, Vector};
use crate::model::Cell;

const RADIUS: i32 = 250;

/// The kinds of item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ItemKind {
    /// Heals. A hero at full health does not pick it up.
    Heart,
    /// Adds to the hero's coins.
    Coins,
    /// Raises the maximum health, and heals fully.
    HealthUp,
    /// Raises the damage per shot.
    DamageUp,
}

/// An item on the floor. The first hero who touches it and can pay gets it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Item {
    /// The kind of item.
    pub kind: ItemKind,
    /// The amount of health, coins or damage that it gives.
    pub amount: u16,
    /// The price in coins; 0 outside the shop.
    pub price: u16,
    /// Its position and hitbox.
    pub body: Body,
}

impl Item {
    pub(crate) fn new((kind, amount): (ItemKind, u16), price: u16, cell: Cell) -> Self {
        Self { kind, amount, price, body: Body::new(Vector::centre_of(cell), RADIUS) }
    }

    /// Whether `hero` would get it by touching it.
    pub fn suits(&self, hero: &Hero) -> bool {
        let is_wasted = self.kind == ItemKind::Heart && hero.health == hero.max_health;
        hero.is_standing() && hero.coins >= self.price && !is_wasted
    }

    pub(crate) fn give_to(&self, hero: &mut Hero) {
        hero.coins -= self.price;
        match self.kind {
            ItemKind::Heart => hero.health = hero.max_health.min(hero.health + self.amount),
            ItemKind::Coins => hero.coins += self.amount,
            ItemKind::HealthUp => {
                hero.max_health += self.amount;
                hero.health = hero.max_health;
            }
            ItemKind::DamageUp => hero.damage += self.amount,
        }
    }
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.kind, self.amount) {
            (ItemKind::Heart, 1) => f.write_str("half a heart"),
            (ItemKind::Heart, _) => f.write_str("a heart"),
            (ItemKind::Coins, 1) => f.write_str("a coin"),
            (ItemKind::Coins, amount) => write!(f, "{amount} coins"),
            (ItemKind::HealthUp, _) => f.write_str("health up"),
            (ItemKind::DamageUp, _) => f.write_str("damage up"),
        }
    }
}
