use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Shot;
use crate::games::dungeon::space::{CollisionMode, Obstacle};
use crate::games::dungeon::{Body, Floor, Heading, HeroOptions, Side, Vector};
use crate::model::Seat;

const RADIUS: i32 = 300;

/// One seat's hero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Hero {
    /// The seat that controls it.
    pub seat: Seat,
    /// Its position and hitbox.
    pub body: Body,
    /// Health in half hearts. At 0 the hero has fallen, and is revived when the others clear the
    /// room.
    pub health: u16,
    /// Maximum health, in half hearts.
    pub max_health: u16,
    /// Coins held.
    pub coins: u16,
    /// Walking distance per tick.
    pub speed: u16,
    /// Damage per shot.
    pub damage: u16,
    /// The distance that its shots travel per tick.
    pub shot_speed: u16,
    /// The ticks until it can fire; it can in the next one if this is 0 or 1.
    pub reload: u16,
    /// The ticks of invulnerability left.
    pub safe: u16,
    /// Whether its seat has forfeited. If so, it is never revived.
    pub has_left: bool,
}

impl Hero {
    pub(crate) fn new(seat: Seat, options: &HeroOptions) -> Self {
        Self {
            seat,
            body: Body::new(Vector::centre_of(Floor::CENTRE), RADIUS),
            health: options.health,
            max_health: options.health,
            coins: options.coins,
            speed: options.speed,
            damage: options.shot,
            shot_speed: options.shot_speed,
            reload: 0,
            safe: 0,
            has_left: false,
        }
    }

    /// Whether it is alive, and so can walk, fire and be hurt.
    pub fn is_standing(&self) -> bool {
        self.health > 0
    }

    /// Walks for one tick, and returns what it walked into on each axis. If it only clips a corner,
    /// it slides around that, and no collision is reported.
    pub(crate) fn walk(
        &mut self,
        heading: Option<Heading>,
        floor: &Floor,
    ) -> [Option<Obstacle>; 2] {
        self.body.reset_movement();
        let Some(heading) = heading else { return [None; 2] };
        let speed = i32::from(self.speed);
        let stops = self.body.travel(heading.velocity(speed), CollisionMode::Ground(floor));
        let own = self.body.at.cell();
        let is_corner = |stop: &Obstacle| matches!(stop, Obstacle::Tile(cell) if cell.row != own.row && cell.col != own.col);
        if let Some(side) = heading.side().filter(|_| stops.iter().flatten().any(is_corner)) {
            let (across, spare) = (side.clockwise().unit(), speed - self.body.moved.length());
            let off_lane = (Vector::centre_of(own) - self.body.at).dot(across);
            self.body.travel(across * off_lane.clamp(-spare, spare), CollisionMode::Ground(floor));
        }
        stops.map(|stop| stop.filter(|stop| !is_corner(stop)))
    }

    pub(crate) fn shot_toward(&self, side: Side) -> Shot {
        Shot::new(Some(self.seat), self.body.at, side, self.shot_speed, self.damage)
    }
}
