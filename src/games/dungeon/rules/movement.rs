//! Hero movement: walking, spikes and doors.

use super::Dungeon;
use crate::games::dungeon::space::Obstacle;
use crate::games::dungeon::{Body, Event, Floor, Harm, Side, Vector};
use crate::model::Seat;

/// How far from a wall's middle a hero's centre may be, to go through its door.
const DOOR_REACH: i32 = 700;
/// Where each of several heroes stands on the centre tile.
const FORMATION: [[i32; 2]; 4] = [[-200, -200], [200, 200], [200, -200], [-200, 200]];

impl Dungeon {
    /// Moves the heroes. If one walked into a door, returns the index of the room behind it.
    pub(super) fn walk_heroes(&mut self) -> Option<usize> {
        let mut door = None;
        for seat in Seat::all(self.heroes.len()) {
            let hero = &mut self.heroes[seat.index()];
            hero.safe = hero.safe.saturating_sub(1);
            let heading = self.inputs[seat.index()].walk.filter(|_| hero.is_standing());
            for obstacle in hero.walk(heading, &self.rooms[self.depth].floor).into_iter().flatten()
            {
                match obstacle {
                    Obstacle::Wall(side) => door = door.or(self.room_behind(side, seat)),
                    _ if obstacle.is_spikes(&self.room().floor) => {
                        self.hurt(seat, self.options.spikes_damage, Harm::Spikes);
                    }
                    Obstacle::Tile(_) => {}
                }
            }
        }
        door
    }

    fn room_behind(&self, wall: Side, seat: Seat) -> Option<usize> {
        let (room, offset) =
            (self.room(), self.heroes[seat.index()].body.at - Floor::doorway(wall));
        if !room.is_clear || offset.dot(wall.clockwise().unit()).abs() > DOOR_REACH {
            None
        } else if room.site.exit == Some(wall) {
            Some(self.depth + 1)
        } else if room.site.entrance == Some(wall) {
            Some(self.depth - 1)
        } else {
            None
        }
    }

    /// Moves all heroes to the room at `depth`.
    pub(super) fn enter(&mut self, depth: usize) {
        (self.depth, self.deepest, self.quiet) = (depth, self.deepest.max(depth), 0);
        self.pause = if self.room().is_clear { 0 } else { self.options.pause };
        self.shots.clear();
        self.spawn_heroes();
        self.events.push(Event::Entered { depth, kind: self.room().site.kind });
    }

    pub(super) fn spawn_heroes(&mut self) {
        let spread = i32::from(self.heroes.len() > 1);
        for (hero, place) in self.heroes.iter_mut().zip(FORMATION) {
            hero.body = Body::new(
                Vector::centre_of(Floor::CENTRE) + Vector::from(place) * spread,
                hero.body.radius,
            );
        }
    }
}
