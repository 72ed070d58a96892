//! Where an agent's hero should go: in line with a monster, to an item, or to the exit.

use super::route::{Goal, Route, SHOT_COST};
use crate::games::dungeon::notation::or_none;
use crate::games::dungeon::{
    Action, Floor, Heading, Hero, Item, ItemKind, Side, TILE, Tile, Vector, View,
};

/// The preferred firing distance, in tiles.
const RANGE: i32 = 3;
/// How long an agent leaves a free item to the other heroes, and how long it waits for them at a
/// door.
const ITEM_WAIT_TICKS: u32 = 3 * 40;
const DOOR_WAIT_TICKS: u32 = 30 * 40;
/// A hero this near a door is ready to go through it.
const DOOR_DISTANCE: i32 = 5 * TILE / 2;

/// The positions from which a hero's shot would reach `target`.
pub fn firing_positions(floor: &Floor, hero: &Hero, target: Vector) -> Vec<Goal> {
    let slack = TILE / 2 - hero.body.radius;
    let mut positions = Vec::new();
    for side in Side::ALL {
        let (across, mut cost) = (side.clockwise().unit(), 0);
        let off_lane = (target - Vector::centre_of(target.cell())).dot(across).clamp(-slack, slack);
        let line = std::iter::successors(Floor::beside(target.cell(), side), |&cell| {
            Floor::beside(cell, side)
        });
        for (tiles, cell) in (1..).zip(line) {
            match floor.get(cell) {
                Some(Tile::Open) => {
                    let range_penalty = if tiles < RANGE {
                        2 * TILE * (RANGE - tiles)
                    } else {
                        TILE / 5 * (tiles - RANGE)
                    };
                    positions.push(Goal {
                        at: Vector::centre_of(cell) + across * off_lane,
                        cost: cost + range_penalty,
                    });
                }
                Some(Tile::Rock(shots)) => cost += SHOT_COST * i32::from(shots),
                _ => break,
            }
        }
    }
    positions
}

/// The action in a cleared room: fetch the `wanted` item, or else leave with the others.
pub fn clear_room_action(view: &View, hero: &Hero, wanted: Option<&Item>) -> Action {
    let Some(exit) = view.room.site.exit else { return Action::default() };
    let door = Floor::doorway(exit);
    let others =
        || view.heroes.iter().filter(|other| other.seat != hero.seat && other.is_standing());
    let is_awaited = view.quiet < DOOR_WAIT_TICKS
        && others().any(|other| (other.body.at - door).length() > DOOR_DISTANCE);
    let threshold = door - exit.unit() * (TILE / 2);
    let goal = match wanted {
        Some(item)
            if item.price == 0 && view.quiet < ITEM_WAIT_TICKS && others().next().is_some() =>
        {
            return Action::default();
        }
        Some(item) => item.body.at,
        None if !is_awaited && hero.body.at.cell() == threshold.cell() => {
            return Action::steer(Some(exit.into()), None);
        }
        None => threshold,
    };
    let route = Route::to(&view.room.floor, [Goal { at: goal, cost: 0 }]);
    Action::steer(
        best_heading(|heading| route.cost_after(*hero, heading)),
        route.rock_ahead(hero.body.at),
    )
}

/// The items that the hero can take, without a heart that another needs more.
pub fn available_items<'a>(view: &'a View, hero: &Hero) -> impl Iterator<Item = &'a Item> {
    let has_lowest_health =
        view.heroes.iter().all(|other| !other.is_standing() || other.health >= hero.health);
    view.room
        .items
        .iter()
        .filter(move |item| item.suits(hero) && (item.kind != ItemKind::Heart || has_lowest_health))
}

/// Standing still wins a tie.
pub fn best_heading(cost: impl Fn(Option<Heading>) -> i32) -> Option<Heading> {
    or_none(Heading::ALL).min_by_key(|&heading| cost(heading)).flatten()
}
