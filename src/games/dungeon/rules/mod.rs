//! The state of a run, and the order of one tick.

mod combat;
mod generator;
mod loot;
mod movement;
mod sampling;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use super::notation::or_none;
use super::{Action, Event, Heading, Hero, Options, Phase, Room, RoomKind, Shot, Side, TICK, View};
use crate::model::{
    Audience, Game, Illegal, Ranking, Rng, Seat, Seats, SetupError, Standings, Step, Verdict,
    Viewer,
};

/// A run through the dungeon.
#[derive(Clone, Debug)]
pub struct Dungeon {
    options: Arc<Options>,
    rng: Rng,
    phase: Phase,
    tick: u32,
    heroes: Vec<Hero>,
    /// By seat.
    inputs: Vec<Action>,
    rooms: Vec<Room>,
    /// The index of the current room, and of the furthest room reached.
    depth: usize,
    deepest: usize,
    shots: Vec<Shot>,
    pause: u16,
    quiet: u32,
    /// The events of the current tick.
    events: Vec<Event>,
}

impl Dungeon {
    fn room(&self) -> &Room {
        &self.rooms[self.depth]
    }

    fn cleared(&self) -> usize {
        self.rooms.iter().filter(|room| room.is_clear && room.site.kind.is_fight()).count()
    }

    /// Checks for a win or a loss, and returns the pending events as a step.
    fn finish_step(&mut self) -> Step<Event> {
        if self.room().site.kind == RoomKind::Boss && self.room().is_clear {
            self.phase = Phase::Won;
        } else if !self.heroes.iter().any(Hero::is_standing) {
            self.phase = Phase::Lost;
        } else if self.tick >= self.options.max_ticks {
            self.phase = Phase::Lost;
            self.events.push(Event::OutOfTime);
        }
        let mut step = Step::default();
        self.events.drain(..).for_each(|event| step.tell(Audience::Everyone, event));
        step.end_turn();
        step
    }
}

impl Game for Dungeon {
    const NAME: &'static str = "dungeon";
    const RULES: u32 = 1;
    const SECRETS: bool = false;
    const SCORE_RANKING: Ranking = Ranking::Higher;
    const TICK: Option<Duration> = Some(TICK);

    type Options = Options;
    type Action = Action;
    type Event = Event;
    type View = View;

    fn seats() -> RangeInclusive<usize> {
        1..=4
    }

    fn new(options: &Options, seats: usize, mut rng: Rng) -> Result<Self, SetupError> {
        options.check()?;
        let mut dungeon = Self {
            rooms: generator::draw(options, &mut rng),
            options: Arc::new(options.clone()),
            rng,
            phase: Phase::Playing,
            tick: 0,
            heroes: Seat::all(seats).map(|seat| Hero::new(seat, &options.hero)).collect(),
            inputs: vec![Action::default(); seats],
            depth: 0,
            deepest: 0,
            shots: Vec::new(),
            pause: 0,
            quiet: 0,
            events: Vec::new(),
        };
        dungeon.spawn_heroes();
        Ok(dungeon)
    }

    fn to_act(&self) -> Seats {
        let playing =
            self.heroes.iter().filter(|hero| self.phase == Phase::Playing && !hero.has_left);
        playing.map(|hero| hero.seat).collect()
    }

    fn apply(&mut self, seat: Seat, action: &Action) -> Result<Step<Event>, Illegal> {
        if !self.to_act().contains(seat) {
            return Err(not_playing());
        }
        self.inputs[seat.index()] = *action;
        Ok(Step::default())
    }

    fn retire(&mut self, seat: Seat) -> Step<Event> {
        let hero = &mut self.heroes[seat.index()];
        (hero.health, hero.has_left) = (0, true);
        self.finish_step()
    }

    fn tick(&mut self) -> Step<Event> {
        self.tick += 1;
        let door = self.walk_heroes();
        self.fire_hero_shots();
        self.update_monsters();
        self.update_shots();
        self.apply_contact_damage();
        self.clear_room();
        self.pick_up_items();
        if let Some(depth) = door.filter(|_| self.heroes.iter().any(Hero::is_standing)) {
            self.enter(depth);
        }
        self.finish_step()
    }

    fn view(&self, viewer: Viewer) -> View {
        View {
            seat: viewer.seat(),
            phase: self.phase,
            tick: self.tick,
            ticks_left: self.options.max_ticks - self.tick,
            heroes: self.heroes.clone(),
            room: self.room().clone(),
            depth: self.depth,
            shots: self.shots.clone(),
            pause: self.pause,
            quiet: self.quiet,
            chart: self.rooms[..=self.deepest].iter().map(|room| room.site).collect(),
            rooms: self.rooms.len(),
            cleared: self.cleared(),
        }
    }

    fn legal(view: &View) -> Vec<Action> {
        let mut legal = Vec::with_capacity((Heading::ALL.len() + 1) * (Side::ALL.len() + 1));
        for walk in or_none(Heading::ALL).filter(|_| view.can_steer()) {
            legal.extend(or_none(Side::ALL).map(|fire| Action { walk, fire }));
        }
        legal
    }

    fn check(view: &View, _: &Action) -> Result<(), Illegal> {
        if view.can_steer() { Ok(()) } else { Err(not_playing()) }
    }

    fn score_range(&self) -> RangeInclusive<i64> {
        0..=self.rooms.iter().filter(|room| room.site.kind.is_fight()).count() as i64
    }

    fn standings(&self) -> Option<Standings> {
        let result = |hero: &Hero| {
            if self.phase == Phase::Won && !hero.has_left { Verdict::Win } else { Verdict::Loss }
        };
        let results = self.heroes.iter().map(|hero| (result(hero), self.cleared() as i64));
        (self.phase != Phase::Playing).then(|| Standings::by_result(results))
    }
}

fn not_playing() -> Illegal {
    Illegal::new("the run is over, or this seat has no hero in it")
}
