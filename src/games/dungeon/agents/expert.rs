use super::forecast::{Forecast, HORIZON};
use super::goals::{available_items, best_heading, clear_room_action, firing_positions};
use super::route::Route;
use crate::games::dungeon::{
    Action, Dungeon, Floor, Heading, Hero, Item, ItemKind, Side, Tile, View,
};
use crate::model::{Agent, Context};

/// For how many ticks each heading is tried, before standing still.
const DODGE_TICKS: [usize; 4] = [2, 6, 12, HORIZON];

/// Takes the safe heading that lines it up with a monster soonest, and fires when a shot will hit.
pub struct Expert;

impl Agent<Dungeon> for Expert {
    fn act(&mut self, view: &View, context: &mut Context) -> Action {
        match view.hero().filter(|hero| hero.is_standing()) {
            None => Action::default(),
            Some(hero) if view.room.is_clear => {
                let item = wanted(view, hero);
                context.note(item.map_or("heading for the exit", |item| goal(item.kind)));
                clear_room_action(view, hero, item)
            }
            Some(hero) => {
                context.note(format_args!("fighting; monsters left: {}", view.room.monsters.len()));
                fight(view, *hero)
            }
        }
    }
}

fn goal(kind: ItemKind) -> &'static str {
    match kind {
        ItemKind::Heart => "fetching a heart",
        ItemKind::Coins => "fetching coins",
        ItemKind::HealthUp => "fetching the health upgrade",
        ItemKind::DamageUp => "fetching the damage upgrade",
    }
}

fn fight(view: &View, mut hero: Hero) -> Action {
    let (floor, forecast) = (&view.room.floor, Forecast::of(view));
    let positions = forecast
        .monsters_after(HORIZON / 2)
        .flat_map(|target| firing_positions(floor, &hero, target));
    let route = Route::to(floor, positions);
    let walk = best_heading(|heading| {
        min_danger(&forecast, hero, heading) + route.cost_after(hero, heading)
    });

    hero.walk(walk, floor);
    let aim = |floor: &Floor| {
        let hits = Side::ALL
            .into_iter()
            .filter_map(|side| Some((forecast.time_to_hit(hero.shot_toward(side), floor)?, side)));
        hits.min_by_key(|&(ticks, _)| ticks).map(|(_, side)| side)
    };
    let fire = aim(floor).or(route.rock_ahead(hero.body.at)).or_else(|| aim(&without_rocks(floor)));
    Action::steer(walk, fire)
}

fn min_danger(forecast: &Forecast<'_>, hero: Hero, heading: Option<Heading>) -> i32 {
    let mut min = i32::MAX;
    for ticks in DODGE_TICKS {
        min = min.min(forecast.danger(hero, heading, ticks));
        if min == 0 || heading.is_none() {
            break;
        }
    }
    min
}

fn without_rocks(floor: &Floor) -> Floor {
    Floor::of(|cell| floor.get(cell).filter(|&tile| tile == Tile::Spikes).unwrap_or(Tile::Open))
}

/// The item to fetch: free ones first, since they may be coins, then health if it is low, then
/// damage.
fn wanted<'a>(view: &'a View, hero: &Hero) -> Option<&'a Item> {
    let is_weak = 2 * hero.health <= hero.max_health;
    available_items(view, hero).max_by_key(|item| match item.kind {
        _ if item.price == 0 => 4,
        ItemKind::HealthUp if is_weak => 3,
        ItemKind::DamageUp => 2,
        ItemKind::HealthUp => 1,
        ItemKind::Heart | ItemKind::Coins => 0,
    })
}
