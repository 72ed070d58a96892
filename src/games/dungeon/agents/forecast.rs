//! Predicts where monsters and shots will be over the next ticks, from the view.

use super::route::hits_spikes;
use crate::games::dungeon::{Body, Floor, Heading, Hero, Shot, Vector, View};

/// How many ticks are predicted. A resting monster's next dash is known, but nothing after it.
pub const HORIZON: usize = 28;
/// The distance that a hero tries to keep from monsters and shots.
const MARGIN: i32 = 150;
const HIT: i32 = 100_000;
const NEAR_MISS: i32 = 1_000;

/// Where one body will be after each tick, until it is gone.
type Track = Vec<Body>;

pub struct Forecast<'a> {
    floor: &'a Floor,
    /// In the order of the view's monsters.
    monsters: Vec<Track>,
    shots: Vec<Track>,
    /// The ticks before anything does harm.
    pause: usize,
}

impl<'a> Forecast<'a> {
    pub fn of(view: &'a View) -> Self {
        let (floor, pause) = (&view.room.floor, usize::from(view.pause));
        let monsters = view.room.monsters.iter().copied().map(|mut monster| {
            let step = |tick| {
                if tick >= pause {
                    monster.advance(floor);
                }
                monster.body
            };
            (0..HORIZON).map(step).collect()
        });
        let shots =
            view.shots.iter().filter(|shot| shot.seat.is_none()).map(|&shot| track(shot, floor));
        Self { floor, monsters: monsters.collect(), shots: shots.collect(), pause }
    }

    /// Where each monster will be after `ticks`.
    pub fn monsters_after(&self, ticks: usize) -> impl Iterator<Item = Vector> {
        self.monsters.iter().map(move |track| track[ticks - 1].at)
    }

    /// The ticks until `shot` hits a monster on `floor`, or `None` if it misses.
    pub fn time_to_hit(&self, shot: Shot, floor: &Floor) -> Option<usize> {
        let hits = |(tick, body): (usize, &Body)| {
            self.monsters.iter().any(|monster| monster[tick].has_met(body))
        };
        track(shot, floor).iter().enumerate().position(hits)
    }

    /// The cost of walking along `heading` for `ticks` and then standing still. Earlier damage
    /// costs more, since later damage may still be dodged.
    pub fn danger(&self, mut hero: Hero, heading: Option<Heading>, ticks: usize) -> i32 {
        let mut danger = 0;
        for tick in 0..HORIZON {
            let stops = hero.walk(heading.filter(|_| tick < ticks), self.floor);
            if tick + 1 < usize::from(hero.safe) {
                continue;
            }
            let weight = (HORIZON - tick) as i32;
            let monsters = self.monsters.iter().filter(|_| tick >= self.pause);
            let padded = Body { radius: hero.body.radius + MARGIN, ..hero.body };
            let mut near = monsters
                .chain(&self.shots)
                .filter_map(|track| track.get(tick))
                .filter(|body| body.has_met(&padded))
                .peekable();
            danger += NEAR_MISS * i32::from(near.peek().is_some());
            if hits_spikes(stops, self.floor) || near.any(|body| body.has_met(&hero.body)) {
                return danger + HIT * weight;
            }
        }
        danger
    }
}

fn track(mut shot: Shot, floor: &Floor) -> Track {
    let mut is_stopped = false;
    let step = || {
        (!is_stopped).then(|| {
            is_stopped = shot.fly(floor).is_some();
            shot.body
        })
    };
    std::iter::from_fn(step).take(HORIZON).collect()
}
