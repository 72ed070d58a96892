use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Floor, Side, TILE, Tile, Vector};
use crate::model::Cell;

/// The axis-aligned square hitbox of a hero, a monster, a shot or an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Body {
    /// Its centre.
    pub at: Vector,
    /// Half of its side.
    pub radius: i32,
    /// Its movement in the last tick.
    pub moved: Vector,
}

/// What a body collides with.
#[derive(Clone, Copy)]
pub enum CollisionMode<'a> {
    /// The walls, and the rocks and spikes of this floor.
    Ground(&'a Floor),
    /// Only the walls.
    Air,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    Wall(Side),
    Tile(Cell),
}

impl Obstacle {
    pub fn is_spikes(self, floor: &Floor) -> bool {
        matches!(self, Self::Tile(cell) if floor.get(cell) == Some(Tile::Spikes))
    }
}

impl Body {
    pub(crate) fn new(at: Vector, radius: i32) -> Self {
        Self { at, radius, moved: Vector::ZERO }
    }

    /// Resets `moved` at the start of a tick.
    pub(crate) fn reset_movement(&mut self) {
        self.moved = Vector::ZERO;
    }

    /// Moves by up to a tile, sliding along obstacles. Returns what stopped it on each axis.
    pub(crate) fn travel(
        &mut self,
        Vector { x, y }: Vector,
        mode: CollisionMode<'_>,
    ) -> [Option<Obstacle>; 2] {
        [(x, Side::E), (y, Side::S)].map(|(length, side)| match length {
            0 => None,
            1.. => self.advance(side, length, mode),
            _ => self.advance(side.opposite(), -length, mode),
        })
    }

    fn advance(&mut self, side: Side, length: i32, mode: CollisionMode<'_>) -> Option<Obstacle> {
        // Measure from the wall behind, so that one formula serves all four directions.
        let (unit, behind) = (side.unit(), Floor::doorway(side.opposite()));
        let front = (self.at - behind).dot(unit) + self.radius;
        let edge = (front + length - 1) / TILE * TILE;
        let obstacle = match mode {
            _ if edge >= Floor::SPAN => Some(Obstacle::Wall(side)),
            CollisionMode::Air => None,
            CollisionMode::Ground(floor) => {
                let ahead = self.at + unit * (edge + TILE / 2 - (front - self.radius));
                self.cells_across(ahead, side)
                    .find(|&cell| floor.get(cell) != Some(Tile::Open))
                    .map(Obstacle::Tile)
            }
        };
        let step = unit * obstacle.map_or(length, |_| (edge - front).max(0));
        (self.at, self.moved) = (self.at + step, self.moved + step);
        obstacle
    }

    /// The tiles that it would cover at `place`, perpendicular to `side`, the centre one first. The
    /// body must be no wider than a tile.
    fn cells_across(&self, place: Vector, side: Side) -> impl Iterator<Item = Cell> + use<> {
        let across = if side.unit().x == 0 { Side::E } else { Side::S }.unit();
        [0, -self.radius, self.radius - 1]
            .into_iter()
            .map(move |offset| (place + across * offset).cell())
    }

    /// Whether the two overlapped at any moment of the last tick.
    pub fn has_met(&self, other: &Self) -> bool {
        let (gap, drift) = (self.at - other.at, self.moved - other.moved);
        let reach = self.radius + other.radius;
        // The segment from `gap - drift` to `gap` against a square, on its three separating axes.
        let middle = gap * 2 - drift;
        middle.x.abs() < 2 * reach + drift.x.abs()
            && middle.y.abs() < 2 * reach + drift.y.abs()
            && (drift == Vector::ZERO
                || (gap.x * drift.y - gap.y * drift.x).abs()
                    < reach * (drift.x.abs() + drift.y.abs()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn moved(from: [i32; 2], by: [i32; 2]) -> Body {
        Body { at: Vector::from(from) + by.into(), radius: 100, moved: by.into() }
    }

    #[test]
    fn bodies_meet_between_two_ticks() {
        assert!(moved([0, 0], [1000, 0]).has_met(&moved([900, 0], [-500, 0])));
        assert!(moved([0, 500], [1000, 0]).has_met(&moved([500, 0], [0, 1000])));
        assert!(
            !moved([0, 100], [1000, 0]).has_met(&moved([900, 0], [0, 1000])),
            "paths cross, at other times"
        );
        assert!(!moved([0, 0], [1000, 0]).has_met(&moved([500, 200], [0, 0])), "edges only touch");
    }

    #[test]
    fn a_body_stops_flush_with_a_rock_from_every_side_unless_it_flies() {
        let floor =
            Floor::of(|cell| if cell == Floor::CENTRE { Tile::Rock(3) } else { Tile::Open });
        let rock = Vector::centre_of(Floor::CENTRE);
        for side in Side::ALL {
            let start = Body::new(rock - side.unit() * 1000, 300);
            let (mut walker, mut flyer) = (start, start);
            let stopped = walker.travel(side.unit() * 450, CollisionMode::Ground(&floor));
            assert!(stopped.contains(&Some(Obstacle::Tile(Floor::CENTRE))));
            assert_eq!(walker.at, rock - side.unit() * 800);
            assert_eq!(flyer.travel(side.unit() * 450, CollisionMode::Air), [None; 2]);
        }
    }
}
