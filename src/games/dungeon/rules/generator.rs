//! Generates the chain of rooms.

use super::loot;
use crate::games::dungeon::{Map, Monster, Options, Room, RoomKind, Side, Site, Vector};
use crate::model::Rng;

/// How many rooms follow the shop.
const ROOMS_AFTER_SHOP: usize = 3;
const START: Site = Site { kind: RoomKind::Start, place: Vector::ZERO, entrance: None, exit: None };
/// A chain that a match has begun can be finished in far fewer tries.
const MAX_WALKS: usize = 1000;

pub fn draw(options: &Options, rng: &mut Rng) -> Vec<Room> {
    let sites = loop {
        if let Some(sites) = random_walk(vec![START], options.rooms.into(), rng) {
            break sites;
        }
    };
    build_rooms(sites, options, rng)
}

/// A chain that begins with the sites of `chart`, if one can.
pub fn draw_after(chart: &[Site], options: &Options, rng: &mut Rng) -> Option<Vec<Room>> {
    let count = options.rooms.into();
    let mut sites = vec![START];
    for exit in chart.iter().filter_map(|site| site.exit).take(count - 1) {
        extend(&mut sites, exit, count);
    }
    let sites = (0..MAX_WALKS).find_map(|_| random_walk(sites.clone(), count, rng))?;
    sites.starts_with(chart).then(|| build_rooms(sites, options, rng))
}

fn build_rooms(sites: Vec<Site>, options: &Options, rng: &mut Rng) -> Vec<Room> {
    let mut unused = Vec::new();
    let to_room = |site: Site| {
        let maps = options.maps.of(site.kind);
        if site.kind != RoomKind::Monsters {
            return build_room(site, &maps[rng.below(maps.len())], options, rng);
        }
        // No map repeats until all have been used.
        if unused.is_empty() {
            unused.extend(maps);
        }
        build_room(site, unused.swap_remove(rng.below(unused.len())), options, rng)
    };
    sites.into_iter().map(to_room).collect()
}

/// Extends `sites` to `count` rooms by a self-avoiding walk. Returns `None` at a dead end.
fn random_walk(mut sites: Vec<Site>, count: usize, rng: &mut Rng) -> Option<Vec<Site>> {
    while sites.len() < count {
        let from = sites.last()?.place;
        let is_free = |side: &Side| sites.iter().all(|site| site.place != from + side.unit());
        let exit = *rng.choose(&Side::ALL.into_iter().filter(is_free).collect::<Vec<_>>())?;
        extend(&mut sites, exit, count);
    }
    Some(sites)
}

/// Adds the room behind the last one's `exit`, in a chain of `count`.
fn extend(sites: &mut Vec<Site>, exit: Side, count: usize) {
    let depth = sites.len();
    let kind = match count - 1 - depth {
        0 => RoomKind::Boss,
        ROOMS_AFTER_SHOP => RoomKind::Shop,
        _ => RoomKind::Monsters,
    };
    sites[depth - 1].exit = Some(exit);
    let place = sites[depth - 1].place + exit.unit();
    sites.push(Site { kind, place, entrance: Some(exit.opposite()), exit: None });
}

fn build_room(site: Site, map: &Map, options: &Options, rng: &mut Rng) -> Room {
    let floor = map.floor(options.rock_shots);
    let monsters = (0..).zip(map.monsters().filter(|_| site.kind.is_fight()));
    let monsters =
        monsters.map(|(id, (cell, kind))| Monster::new(id, kind, cell, options, rng)).collect();
    let items = if site.kind == RoomKind::Shop {
        loot::stock(site, &floor, options, rng)
    } else {
        Vec::new()
    };
    Room { site, is_clear: !site.kind.is_fight(), floor, monsters, items }
}
