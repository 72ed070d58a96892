//! Pathfinding to the best of several goals, around spikes and through rocks.

use std::collections::VecDeque;

use crate::games::dungeon::space::Obstacle;
use crate::games::dungeon::{Floor, Heading, Hero, Side, TILE, Tile, Vector};
use crate::model::Cell;

/// The path cost of one shot at a rock: about the distance that a hero walks while reloading.
pub const SHOT_COST: i32 = TILE;
/// Far more than any real path costs.
pub const UNREACHABLE: i32 = 1_000_000;
/// The ticks over which a heading's progress is judged.
const LOOKAHEAD_TICKS: i32 = 4;

/// A destination, with a cost that is 0 for an ideal one.
#[derive(Clone, Copy)]
pub struct Goal {
    pub at: Vector,
    pub cost: i32,
}

pub struct Route<'a> {
    floor: &'a Floor,
    /// For each tile: the point to pass through, and the remaining cost from there.
    waypoints: [Goal; Floor::EXTENT.area()],
    /// Whether each tile is a goal.
    is_end: [bool; Floor::EXTENT.area()],
}

impl<'a> Route<'a> {
    pub fn to(floor: &'a Floor, goals: impl IntoIterator<Item = Goal>) -> Self {
        let unreached =
            |index| Goal { at: Vector::centre_of(Floor::EXTENT.cell(index)), cost: UNREACHABLE };
        let mut route =
            Self { floor, waypoints: std::array::from_fn(unreached), is_end: [false; _] };
        let mut changed = VecDeque::new();
        for goal in goals {
            changed.extend(route.improve(goal, true));
        }
        while let Some(cell) = changed.pop_front() {
            let cost = route.via(cell) + TILE;
            for next in Floor::around(cell) {
                changed.extend(route.improve(Goal { at: Vector::centre_of(next), cost }, false));
            }
        }
        route
    }

    fn improve(&mut self, goal: Goal, is_end: bool) -> Option<Cell> {
        let cell = goal.at.cell();
        self.floor.get(cell).filter(|&tile| tile != Tile::Spikes)?;
        let index = Floor::EXTENT.index(cell);
        (goal.cost < self.waypoints[index].cost).then(|| {
            (self.waypoints[index], self.is_end[index]) = (goal, is_end);
            cell
        })
    }

    /// The remaining cost through `cell`, including shooting its rock.
    fn via(&self, cell: Cell) -> i32 {
        let shots = if let Some(Tile::Rock(shots)) = self.floor.get(cell) { shots } else { 0 };
        self.waypoints[Floor::EXTENT.index(cell)].cost + SHOT_COST * i32::from(shots)
    }

    /// The cost of the path from `place`, and its first tile.
    fn first_step(&self, place: Vector) -> Option<(i32, Cell)> {
        let own = Some(place.cell()).filter(|&own| Floor::EXTENT.contains(own))?;
        let cells = Floor::around(own).chain(self.is_end[Floor::EXTENT.index(own)].then_some(own));
        cells
            .map(|cell| {
                (
                    self.via(cell)
                        + (self.waypoints[Floor::EXTENT.index(cell)].at - place).length(),
                    cell,
                )
            })
            .min()
    }

    /// The lowest remaining cost if the hero follows `heading` for a few ticks. Spikes cost
    /// [`UNREACHABLE`].
    pub fn cost_after(&self, mut hero: Hero, heading: Option<Heading>) -> i32 {
        let mut min = UNREACHABLE;
        for tick in 0..LOOKAHEAD_TICKS {
            if hits_spikes(hero.walk(heading, self.floor), self.floor) {
                return if tick == 0 { 2 * UNREACHABLE } else { min };
            }
            min =
                min.min(self.first_step(hero.body.at).map_or(UNREACHABLE, |(cost, _)| cost) + tick);
        }
        min
    }

    /// Where to fire, if a rock is next on the way.
    pub fn rock_ahead(&self, place: Vector) -> Option<Side> {
        let (_, next) = self.first_step(place)?;
        let offset = Vector::centre_of(next) - Vector::centre_of(place.cell());
        matches!(self.floor.get(next), Some(Tile::Rock(_))).then(|| Side::toward(offset))
    }
}

pub fn hits_spikes(stops: [Option<Obstacle>; 2], floor: &Floor) -> bool {
    stops.into_iter().flatten().any(|stop| stop.is_spikes(floor))
}
