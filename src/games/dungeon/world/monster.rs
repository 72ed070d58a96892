use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{MonsterKind, Shot};
use crate::games::dungeon::space::CollisionMode;
use crate::games::dungeon::{Body, Floor, Options, Side, Vector};
use crate::model::{Cell, Rng};

/// A monster. It loops: pick a direction, rest, dash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Monster {
    /// Unique in its room.
    pub id: u8,
    /// The kind of monster.
    pub kind: MonsterKind,
    /// Its position and hitbox.
    pub body: Body,
    /// Remaining health.
    pub health: u16,
    /// Starting health.
    pub max_health: u16,
    /// The ticks of rest left before its dash.
    pub rest: u16,
    /// The ticks of dash left.
    pub dash: u16,
    /// Its movement per tick of the dash.
    pub velocity: Vector,
    /// The ticks until it can shoot; null if it never does.
    pub reload: Option<u16>,
}

impl Monster {
    pub(crate) fn new(
        id: u8,
        kind: MonsterKind,
        cell: Cell,
        options: &Options,
        rng: &mut Rng,
    ) -> Self {
        let spec = kind.spec();
        let breed = (spec.breed)(options);
        let mut monster = Self {
            id,
            kind,
            body: Body::new(Vector::centre_of(cell), spec.radius),
            health: breed.health,
            max_health: breed.health,
            rest: 0,
            dash: 0,
            velocity: Vector::ZERO,
            // Staggered, so that a room's monsters do not all shoot at once.
            reload: (breed.shot > 0)
                .then(|| breed.reload - rng.below(usize::from(breed.reload / 2)) as u16),
        };
        monster.plan(Vector::centre_of(Floor::CENTRE), options, rng);
        monster
    }

    /// Runs one tick, aiming at the hero at `target`. Returns the shot that it fired, if any.
    pub(crate) fn act(
        &mut self,
        target: Vector,
        floor: &Floor,
        options: &Options,
        rng: &mut Rng,
    ) -> Option<Shot> {
        let breed = (self.kind.spec().breed)(options);
        let is_steady = self.rest > 0 || breed.rest == 0;
        self.advance(floor);
        if self.dash == 0 {
            self.plan(target, options, rng);
        }
        let reload = self.reload.as_mut()?;
        *reload = reload.saturating_sub(1);
        (*reload == 0 && is_steady).then(|| {
            *reload = breed.reload;
            Shot::new(
                None,
                self.body.at,
                Side::toward(target - self.body.at),
                breed.shot_speed,
                breed.shot,
            )
        })
    }

    /// Rests or dashes for one tick, without planning a new dash.
    pub(crate) fn advance(&mut self, floor: &Floor) {
        self.body.reset_movement();
        if self.rest > 0 {
            self.rest -= 1;
        } else if self.dash > 0 {
            self.dash -= 1;
            let mode = if self.kind.spec().flies {
                CollisionMode::Air
            } else {
                CollisionMode::Ground(floor)
            };
            self.body.travel(self.velocity, mode);
        }
    }

    fn plan(&mut self, target: Vector, options: &Options, rng: &mut Rng) {
        let spec = self.kind.spec();
        let breed = (spec.breed)(options);
        (self.rest, self.dash) = (breed.rest, breed.dash);
        self.velocity = (spec.dash_velocity)(target - self.body.at, breed.speed.into(), rng);
    }
}
