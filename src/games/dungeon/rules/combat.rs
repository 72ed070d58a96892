//! Shots, monsters and damage.

use super::{Dungeon, loot};
use crate::games::dungeon::space::Obstacle;
use crate::games::dungeon::{Event, Harm, RoomKind, Shot};
use crate::model::Seat;

/// The health of a revived hero.
const REVIVE_HEALTH: u16 = 2;

impl Dungeon {
    pub(super) fn fire_hero_shots(&mut self) {
        for (hero, input) in self.heroes.iter_mut().zip(&self.inputs) {
            hero.reload = hero.reload.saturating_sub(1);
            if let Some(side) = input.fire.filter(|_| hero.is_standing() && hero.reload == 0) {
                hero.reload = self.options.hero.reload;
                self.shots.push(hero.shot_toward(side));
            }
        }
    }

    pub(super) fn update_monsters(&mut self) {
        if self.pause > 0 {
            return;
        }
        let room = &mut self.rooms[self.depth];
        for monster in &mut room.monsters {
            let standing =
                self.heroes.iter().filter(|hero| hero.is_standing()).map(|hero| hero.body.at);
            if let Some(target) = standing.min_by_key(|&at| (at - monster.body.at).length()) {
                self.shots.extend(monster.act(target, &room.floor, &self.options, &mut self.rng));
            }
        }
    }

    pub(super) fn update_shots(&mut self) {
        let mut shots = std::mem::take(&mut self.shots);
        shots.retain_mut(|shot| {
            let obstacle = shot.fly(&self.room().floor);
            let has_hit = match shot.seat {
                Some(seat) => self.hit_monster(shot, seat),
                None => self.hit_hero(shot),
            };
            if let Some(Obstacle::Tile(cell)) = obstacle
                && !has_hit
                && self.rooms[self.depth].floor.damage_rock(cell)
            {
                self.events.push(Event::Broke { cell });
            }
            !has_hit && obstacle.is_none()
        });
        self.shots = shots;
    }

    /// Applies a hero's shot. Returns whether it hit a monster.
    fn hit_monster(&mut self, shot: &Shot, seat: Seat) -> bool {
        let monsters = &mut self.rooms[self.depth].monsters;
        let Some(monster) = shot.first_hit(monsters.iter_mut(), |monster| monster.body) else {
            return false;
        };
        monster.health = monster.health.saturating_sub(shot.damage);
        self.events.push(Event::Struck { seat, monster: *monster });
        monsters.retain(|monster| monster.health > 0);
        true
    }

    /// Applies a monster's shot. Returns whether it hit a hero, even an invulnerable one.
    fn hit_hero(&mut self, shot: &Shot) -> bool {
        let standing = self.heroes.iter().filter(|hero| hero.is_standing());
        let seat = shot.first_hit(standing, |hero| hero.body).map(|hero| hero.seat);
        if let Some(seat) = seat {
            self.hurt(seat, shot.damage, Harm::Shot);
        }
        seat.is_some()
    }

    pub(super) fn apply_contact_damage(&mut self) {
        if self.pause > 0 {
            self.pause -= 1;
            return;
        }
        for seat in Seat::all(self.heroes.len()) {
            let body = self.heroes[seat.index()].body;
            let touching =
                self.room().monsters.iter().filter(|monster| monster.body.has_met(&body));
            let harms = touching
                .map(|monster| ((monster.kind.spec().breed)(&self.options).touch, monster.kind));
            if let Some((damage, kind)) = harms.max_by_key(|&(damage, _)| damage) {
                self.hurt(seat, damage, Harm::Touch(kind));
            }
        }
    }

    pub(super) fn hurt(&mut self, seat: Seat, damage: u16, by: Harm) {
        let hero = &mut self.heroes[seat.index()];
        if hero.is_standing() && hero.safe == 0 && damage > 0 {
            (hero.health, hero.safe) =
                (hero.health.saturating_sub(damage), self.options.hero.safety);
            self.events.push(Event::Hurt { seat, by, health: hero.health });
        }
    }

    /// Checks whether the room is cleared. The boss room is cleared when the boss dies, even if no
    /// hero survives.
    pub(super) fn clear_room(&mut self) {
        let room = &mut self.rooms[self.depth];
        if room.is_clear {
            self.quiet += 1;
        } else if room.site.kind == RoomKind::Boss {
            room.is_clear = room.bosses().count() == 0;
            self.events.extend(room.is_clear.then_some(Event::Cleared));
        } else if room.monsters.is_empty() && self.heroes.iter().any(|hero| hero.is_standing()) {
            room.is_clear = true;
            room.items.push(loot::reward(&mut self.rng));
            self.shots.retain(|shot| shot.seat.is_some());
            self.events.push(Event::Cleared);
            for hero in self.heroes.iter_mut().filter(|hero| !hero.is_standing() && !hero.has_left)
            {
                hero.health = REVIVE_HEALTH.min(hero.max_health);
                self.events.push(Event::Revived { seat: hero.seat });
            }
        }
    }
}
