use std::sync::Arc;

use super::{Dungeon, generator};
use crate::games::dungeon::agents::Greedy;
use crate::games::dungeon::{Action, Body, Floor, Options, Phase, TILE, Vector, View};
use crate::model::{Agent, Context, Game, Rng, Sample, SetupError};

/// Above any speed, size or amount that a match reaches. It keeps the rules' sums in range.
const MAX_VALUE: u16 = 10 * TILE as u16;

impl Sample for Dungeon {
    /// Draws at random the rooms ahead, every later dash, and the rocks and items of the other
    /// visited rooms. Every hero starts with no input.
    fn sample(options: &Options, view: &View, rng: &mut Rng) -> Result<Self, SetupError> {
        let refused = |why| SetupError::new("view", why);
        options.check()?;
        if view.phase != Phase::Playing {
            return Err(refused("is of a match that is over"));
        }
        if view.rooms != usize::from(options.rooms)
            || view.tick.checked_add(view.ticks_left) != Some(options.max_ticks)
        {
            return Err(refused("is of a match with other options"));
        }
        let unreachable = || refused("is of no position that a match can reach");
        let rooms = is_possible(view).then(|| generator::draw_after(&view.chart, options, rng));
        let mut rooms = rooms.flatten().ok_or_else(unreachable)?;
        for room in &mut rooms[..view.chart.len()] {
            (room.is_clear, room.monsters) = (true, Vec::new());
        }
        rooms[view.depth] = view.room.clone();
        Ok(Self {
            options: Arc::new(options.clone()),
            rng: Rng::new(rng.next_u64()),
            phase: view.phase,
            tick: view.tick,
            heroes: view.heroes.clone(),
            inputs: vec![Action::default(); view.heroes.len()],
            rooms,
            depth: view.depth,
            deepest: view.chart.len() - 1,
            shots: view.shots.clone(),
            pause: view.pause,
            quiet: view.quiet,
            events: Vec::new(),
        })
    }

    fn seat_count(view: &View) -> usize {
        view.heroes.len()
    }

    fn playout_action(view: &View, context: &mut Context) -> Action {
        Greedy.act(view, context)
    }
}

fn is_possible(view: &View) -> bool {
    let View { heroes, room, shots, .. } = view;
    let is_small = |it: Vector| it.x.unsigned_abs().max(it.y.unsigned_abs()) <= MAX_VALUE.into();
    let is_inside = |body: &Body| {
        let room = body.radius..=Floor::SPAN.saturating_sub(body.radius);
        (1..=TILE).contains(&body.radius)
            && room.contains(&body.at.x)
            && room.contains(&body.at.y)
            && is_small(body.moved)
    };
    Dungeon::seats().contains(&heroes.len())
        && view.ticks_left > 0
        && view.chart.get(view.depth) == Some(&room.site)
        && heroes.iter().enumerate().all(|(index, it)| {
            it.seat.index() == index
                && is_inside(&it.body)
                && it.speed.max(it.shot_speed) <= MAX_VALUE
        })
        && room.monsters.iter().all(|it| is_inside(&it.body) && is_small(it.velocity))
        && shots.iter().all(|it| {
            is_inside(&it.body)
                && is_small(it.velocity)
                && it.seat.is_none_or(|seat| seat.index() < heroes.len())
        })
        && room.items.iter().all(|it| is_inside(&it.body))
}
