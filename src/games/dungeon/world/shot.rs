use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::games::dungeon::space::{CollisionMode, Obstacle};
use crate::games::dungeon::{Body, Floor, Side, Vector};
use crate::model::Seat;

const RADIUS: i32 = 100;

/// A hero's tear, or a monster's shot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Shot {
    /// The hero who fired it; null for a monster.
    pub seat: Option<Seat>,
    /// Where it is.
    pub body: Body,
    /// How far it goes in each tick.
    pub velocity: Vector,
    /// The health that it takes.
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

    /// Goes on for one tick, and gives what has stopped it.
    pub(crate) fn fly(&mut self, floor: &Floor) -> Option<Obstacle> {
        self.body.reset_movement();
        let [along_x, along_y] = self.body.travel(self.velocity, CollisionMode::Ground(floor));
        along_x.or(along_y)
    }

    /// The first in its way among those whose bodies it has met in this tick.
    pub(crate) fn first_hit<T>(
        &self,
        targets: impl Iterator<Item = T>,
        body: impl Fn(&T) -> Body,
    ) -> Option<T> {
        let met = targets.filter(|target| self.body.has_met(&body(target)));
        met.min_by_key(|target| body(target).at.dot(self.velocity))
    }
}
