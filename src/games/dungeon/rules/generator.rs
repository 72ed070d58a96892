//! Generates the chain of rooms.

use super::loot;
use crate::games::dungeon::{Map, Monster, Options, Room, RoomKind, Side, Site, Vector};
use crate::model::Rng;

/// How many rooms follow the shop.
const ROOMS_AFTER_SHOP: usize = 3;

pub fn draw(options: &Options, rng: &mut Rng) -> Vec<Room> {
    let sites = loop {
        if let Some(sites) = random_walk(options.rooms.into(), rng) {
            break sites;
        }
    };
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

/// Lays out `count` rooms by a self-avoiding walk. Returns `None` at a dead end.
fn random_walk(count: usize, rng: &mut Rng) -> Option<Vec<Site>> {
    let mut sites =
        vec![Site { kind: RoomKind::Start, place: Vector::ZERO, entrance: None, exit: None }];
    for depth in 1..count {
        let from = sites[depth - 1].place;
        let is_free = |side: &Side| sites.iter().all(|site| site.place != from + side.unit());
        let exit = *rng.choose(&Side::ALL.into_iter().filter(is_free).collect::<Vec<_>>())?;
        let kind = match count - 1 - depth {
            0 => RoomKind::Boss,
            ROOMS_AFTER_SHOP => RoomKind::Shop,
            _ => RoomKind::Monsters,
        };
        sites[depth - 1].exit = Some(exit);
        sites.push(Site {
            kind,
            place: from + exit.unit(),
            entrance: Some(exit.opposite()),
            exit: None,
        });
    }
    Some(sites)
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
