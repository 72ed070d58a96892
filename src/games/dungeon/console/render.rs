//! Draws a room as text, followed by a list of what is in it.

use super::Scene;
use crate::games::dungeon::{Floor, Heading, Hero, Monster, Room, Side, Tile, Vector, View};
use crate::model::Cell;
use crate::text::{Color, Style, Text};

pub const LEGEND: &str = "\
    @ you, 1-4 other heroes, S spider, F fly, B boss, * their shot, o hero's shot,\n\
    $ item, R rock, ^ spikes, + locked door, > exit, < entrance.\n";

pub fn room(scene: Scene<'_>) -> Text {
    let view = scene.view;
    let mut text = Text::of(Style::BOLD, format_args!("Room {} of {}", view.depth + 1, view.rooms));
    text.plain(format_args!(", tick {}\n", view.tick));
    let (side, middle) = (Floor::EXTENT.rows + 2, Floor::CENTRE.row + 1);
    for row in 0..side {
        for col in 0..side {
            let wall = |side, at| if at == middle { door(&view.room, side) } else { WALL };
            let (symbol, style) = match (row, col) {
                (0, _) => wall(Side::N, col),
                (_, 0) => wall(Side::W, row),
                _ if row == side - 1 => wall(Side::S, col),
                _ if col == side - 1 => wall(Side::E, row),
                _ => tile(view, Cell::new(row - 1, col - 1)),
            };
            text.plain(" ").styled(style, symbol);
        }
        text.end_line();
    }
    for hero in view.heroes.iter().filter(|hero| !hero.has_left) {
        let Hero { health, max_health, coins, damage, .. } = hero;
        let (name, at) = (scene.name(hero.seat), hero.body.at.cell());
        text.plain(format_args!(
            "{name} at {at}: health {health} of {max_health}, {coins} coins, damage {damage}\n"
        ));
    }
    for monster in &view.room.monsters {
        text.plain(describe(monster)).end_line();
    }
    for item in &view.room.items {
        let price = if item.price == 0 { "free".into() } else { format!("price {}", item.price) };
        text.plain(format_args!("{item} at {}: {price}\n", item.body.at.cell()));
    }
    text
}

const WALL: (char, Style) = ('#', Style::DIM);

fn door(room: &Room, side: Side) -> (char, Style) {
    let is_exit = room.site.exit == Some(side);
    if !is_exit && room.site.entrance != Some(side) {
        WALL
    } else if !room.is_clear {
        ('+', Style::of(Color::Yellow))
    } else if is_exit {
        ('>', Style::of(Color::Green).bold())
    } else {
        ('<', Style::PLAIN)
    }
}

fn tile(view: &View, cell: Cell) -> (char, Style) {
    let is_here = |at: Vector| at.cell() == cell;
    let heroes = view.hero().into_iter().chain(&view.heroes);
    let hero =
        heroes.filter(|hero| hero.is_standing()).find(|hero| is_here(hero.body.at)).map(|hero| {
            let symbol = if view.seat == Some(hero.seat) {
                '@'
            } else {
                char::from(b'1' + hero.seat.index() as u8)
            };
            (symbol, Style::of(Color::Cyan).bold())
        });
    let monster = view.room.monsters.iter().find(|monster| is_here(monster.body.at));
    let monster = monster.map(|monster| (monster.kind.spec().symbol, Style::of(Color::Red).bold()));
    let shot = view.shots.iter().filter(|shot| is_here(shot.body.at)).min_by_key(|shot| shot.seat);
    let shot = shot.map(|shot| {
        if shot.seat.is_some() {
            ('o', Style::of(Color::Cyan))
        } else {
            ('*', Style::of(Color::Red))
        }
    });
    let item = view
        .room
        .items
        .iter()
        .any(|item| is_here(item.body.at))
        .then_some(('$', Style::of(Color::Yellow).bold()));
    hero.or(monster).or(shot).or(item).unwrap_or(match view.room.floor.get(cell) {
        Some(Tile::Rock(_)) => ('R', Style::PLAIN),
        Some(Tile::Spikes) => ('^', Style::of(Color::Red)),
        _ => ('.', Style::DIM),
    })
}

fn describe(monster: &Monster) -> String {
    let direction = Heading::along(monster.velocity).map_or("nowhere", Heading::name);
    let plan = match monster.rest {
        0 => format!("moving {direction}"),
        ticks => format!("dashes {direction} in {ticks} ticks"),
    };
    format!(
        "{} at {}: health {}, {plan}",
        monster.kind.spec().name,
        monster.body.at.cell(),
        monster.health
    )
}
