use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::games::dungeon::space::{CollisionMode, Obstacle};
use crate::games::dungeon::{Body, Floor, Side, Vector};
use crate::model::Seat;

const RADIUS: i32 = 100;

/// A shot fired by a hero or a monster.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Shot {
    /// The hero who fired it; null for a monster.
    pub seat: Option<Seat>,
    /// Its position and hitbox.
    pub body: Body,
    /// Its movement per tick.
    pub velocity: Vector,
    /// The damage that it deals.
    pub damage: u16,
}

impl Shot {
    pub(super) fn new(
        seat: Option<Seat>,
        from: Vector,
        side: Side,
        speed: u16,
        damage: u16,
    ) -> Self {
        Self { seat, body: Body::new(from, RADIUS), velocity: side.unit() * speed.into(), damage }
    }

    /// Moves for one tick, and returns what stopped it, if anything.
    pub(crate) fn fly(&mut self, floor: &Floor) -> Option<Obstacle> {
        self.body.reset_movement();
        let [along_x, along_y] = self.body.travel(self.velocity, CollisionMode::Ground(floor));
        along_x.or(along_y)
    }

    /// The first of `targets` that it hit in this tick, along its direction of travel.
    pub(crate) fn first_hit<T>(
        &self,
        targets: impl Iterator<Item = T>,
        body: impl Fn(&T) -> Body,
    ) -> Option<T> {
        let met = targets.filter(|target| self.body.has_met(&body(target)));
        met.min_by_key(|target| body(target).at.dot(self.velocity))
    }
}
