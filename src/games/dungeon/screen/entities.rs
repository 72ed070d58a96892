//! Draws heroes, monsters, shots and items.

use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::text::Line;

use super::projection::Projection;
use super::sprites;
use crate::games::dungeon::{
    Heading, Hero, Item, ItemKind, Monster, MonsterKind, TILE, Vector, View,
};
use crate::model::Seat;
use crate::tui::screen::{Canvas, theme};

/// The ticks for which a hit flashes, and for which each frame of a sprite shows.
pub const FLASH: u32 = 5;

pub fn colour_of(seat: Seat) -> Style {
    theme::STRONG.fg([Color::Cyan, Color::Green, Color::LightBlue, Color::Yellow][seat.index() % 4])
}

pub struct Entities<'a> {
    pub view: &'a View,
    pub projection: Projection,
    /// The monsters that were just hit, each with the tick of the hit.
    pub struck: &'a [(u32, Monster)],
}

impl Entities<'_> {
    pub fn draw(&self, canvas: &mut Canvas) {
        let view = self.view;
        view.room.items.iter().for_each(|item| self.item(canvas, item));
        for (tick, dead) in self.struck.iter().filter(|(_, monster)| monster.health == 0) {
            let frame = usize::from(view.tick >= tick + FLASH);
            self.projection.draw_sprite(
                &mut canvas.buffer,
                dead.body.at,
                sprites::BURST[frame],
                theme::WARNING,
            );
        }
        view.room.monsters.iter().for_each(|monster| self.monster(canvas, monster));
        let others = view.heroes.iter().filter(|hero| view.seat != Some(hero.seat));
        others
            .chain(view.hero())
            .filter(|hero| !hero.has_left)
            .for_each(|hero| self.hero(canvas, hero));
        for shot in &view.shots {
            let (sprite, style) = shot.seat.map_or((sprites::SHOT, theme::BAD.bold()), |seat| {
                (sprites::HERO_SHOT, colour_of(seat))
            });
            self.projection.draw_sprite(&mut canvas.buffer, shot.body.at, sprite, style);
        }
    }

    fn frame(&self, is_moving: bool) -> usize {
        usize::from(is_moving && self.view.tick / FLASH % 2 == 1)
    }

    fn item(&self, canvas: &mut Canvas, item: &Item) {
        let (style, name) = match item.kind {
            ItemKind::Heart => {
                (theme::BAD, if item.amount == 1 { "½ heart" } else { "heart" }.into())
            }
            ItemKind::Coins => (theme::WARNING, item.to_string()),
            ItemKind::HealthUp => (theme::GOOD, "health+".into()),
            ItemKind::DamageUp => (theme::ACCENT, "damage+".into()),
        };
        self.projection.draw_sprite(
            &mut canvas.buffer,
            item.body.at,
            sprites::item(item.kind),
            style.bold(),
        );
        let beyond = Vector::new(0, TILE / 2 + TILE / 8);
        if self.view.heroes.iter().all(|hero| (hero.body.at - item.body.at).length() > TILE) {
            self.write(canvas, item.body.at - beyond, &name, theme::MUTED);
        }
        if item.price > 0 {
            self.write(
                canvas,
                item.body.at + beyond,
                &format!("${}", item.price),
                theme::WARNING.bold(),
            );
        }
    }

    fn monster(&self, canvas: &mut Canvas, monster: &Monster) {
        let Monster { kind, body, velocity, rest, .. } = *monster;
        let is_struck = self
            .struck
            .iter()
            .any(|(tick, it)| it.id == monster.id && self.view.tick < tick + FLASH);
        let style = match kind {
            _ if is_struck => theme::WARNING.bold(),
            MonsterKind::Spider => theme::STRONG.fg(Color::Magenta),
            MonsterKind::Fly => theme::STRONG,
            MonsterKind::Boss => theme::BAD.bold(),
        };
        let frame = self.frame(body.moved != Vector::ZERO);
        self.projection.draw_sprite(
            &mut canvas.buffer,
            body.at,
            sprites::monster(kind)[frame],
            style,
        );
        if let Some(heading) = Heading::along(velocity).filter(|_| rest > 0) {
            let arrow = ["↑", "↗", "→", "↘", "↓", "↙", "←", "↖"][heading as usize];
            self.write(
                canvas,
                body.at + velocity.with_length(body.radius + TILE * 2 / 3),
                arrow,
                theme::WARNING.bold(),
            );
        }
    }

    fn hero(&self, canvas: &mut Canvas, hero: &Hero) {
        let blinks = hero.safe > 0 && self.frame(true) == 1;
        let (sprite, style) = match colour_of(hero.seat) {
            colour if !hero.is_standing() => (sprites::GRAVE, colour.not_bold()),
            colour => (
                sprites::HERO[self.frame(hero.body.moved != Vector::ZERO)],
                if blinks { colour.not_bold().dim() } else { colour },
            ),
        };
        self.projection.draw_sprite(&mut canvas.buffer, hero.body.at, sprite, style);
        if self.view.heroes.len() > 1 {
            let tag = if self.view.seat == Some(hero.seat) {
                "▾".into()
            } else {
                (hero.seat.index() + 1).to_string()
            };
            self.write(canvas, hero.body.at - Vector::new(0, TILE * 3 / 4), &tag, style);
        }
    }

    fn write(&self, canvas: &mut Canvas, centre: Vector, text: &str, style: Style) {
        let Some(middle) = self.projection.position(centre) else { return };
        let line = Line::styled(text, Style::reset().patch(style));
        let width = line.width() as u16;
        canvas.line(Rect::new(middle.x.saturating_sub(width / 2), middle.y, width, 1), line);
    }
}
