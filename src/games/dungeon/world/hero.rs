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
    /// Whose it is.
    pub seat: Seat,
    /// Where it is.
    pub body: Body,
    /// In half hearts. At 0 it has fallen, and gets up once the others have cleared the room.
    pub health: u16,
    /// What it can be healed to.
    pub max_health: u16,
    /// What it has to spend.
    pub coins: u16,
    /// How far it walks in a tick.
    pub speed: u16,
    /// What its tears take.
    pub damage: u16,
    /// How far they go in a tick.
    pub shot_speed: u16,
    /// The ticks until it can fire; it can in the next one if this is 0 or 1.
    pub reload: u16,
    /// The ticks of safety that are left.
    pub safe: u16,
    /// Whether its seat has forfeited, so that it never gets up.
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

    /// Whether it walks, fires and can be hurt.
    pub fn is_standing(&self) -> bool {
        self.health > 0
    }

    /// Takes one tick's step, and gives what it has walked into on each axis. A corner that only
    /// its shoulder catches does not count, and it steps around that.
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
