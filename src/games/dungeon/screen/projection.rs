//! Maps room coordinates to the screen. Braille patterns give each character 2×4 dots of
//! resolution.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Style;
use ratatui::symbols::braille::BRAILLE;

use super::sprites::Sprite;
use crate::games::dungeon::{Floor, TILE, Vector};
use crate::model::Cell;

const DOTS: Vector = Vector::new(2, 4);
/// The dots across a tile in a sprite.
const SPRITE_DOTS_PER_TILE: i32 = 8;

#[derive(Clone, Copy)]
pub struct Projection {
    /// The floor, without its walls.
    pub area: Rect,
}

impl Projection {
    pub fn tile_size(self) -> Size {
        let side = u16::from(Floor::EXTENT.rows);
        Size::new(self.area.width / side, self.area.height / side)
    }

    pub fn tile(self, Cell { row, col }: Cell) -> Rect {
        let Size { width, height } = self.tile_size();
        Rect::new(
            self.area.x + u16::from(col) * width,
            self.area.y + u16::from(row) * height,
            width,
            height,
        )
    }

    /// The character that shows `place`, unless that is beyond the walls.
    pub fn position(self, place: Vector) -> Option<Position> {
        self.position_of_dot(self.dot(place))
    }

    fn dots_per_tile(self) -> i32 {
        i32::from(self.tile_size().width) * DOTS.x
    }

    fn dot(self, place: Vector) -> Vector {
        let along = |at: i32| (at * self.dots_per_tile() + TILE / 2).div_euclid(TILE);
        Vector::new(along(place.x), along(place.y))
    }

    fn position_of_dot(self, dot: Vector) -> Option<Position> {
        let (x, y) = (
            u16::try_from(dot.x).ok()? / DOTS.x as u16,
            u16::try_from(dot.y).ok()? / DOTS.y as u16,
        );
        Some(Position::new(self.area.x + x, self.area.y + y)).filter(|&it| self.area.contains(it))
    }

    /// Draws a sprite around `centre`. Its dots merge with other Braille dots, and overwrite any
    /// other character.
    pub fn draw_sprite(self, buffer: &mut Buffer, centre: Vector, sprite: Sprite, style: Style) {
        let scale = self.dots_per_tile();
        let size = Vector::new(
            sprite[0].len() as i32 * scale / SPRITE_DOTS_PER_TILE,
            sprite.len() as i32 * scale / SPRITE_DOTS_PER_TILE,
        );
        let corner = self.dot(centre) - Vector::new(size.x / 2, size.y / 2);
        let source = |at: i32| ((2 * at + 1) * SPRITE_DOTS_PER_TILE / (2 * scale)) as usize;
        for (x, y) in itertools::iproduct!(0..size.x, 0..size.y) {
            let dot = corner + Vector::new(x, y);
            if sprite[source(y)].as_bytes()[source(x)] == b'#'
                && let Some(cell) =
                    self.position_of_dot(dot).and_then(|position| buffer.cell_mut(position))
            {
                let lit = BRAILLE.iter().position(|&pattern| cell.symbol().starts_with(pattern));
                let bit = 1 << (dot.y % DOTS.y * DOTS.x + dot.x % DOTS.x);
                cell.set_char(BRAILLE[lit.unwrap_or(0) | bit])
                    .set_style(Style::reset().patch(style));
            }
        }
    }
}
