//! Item drops, shop stock and pickups.

use super::Dungeon;
use crate::games::dungeon::ItemKind::{self, Coins, DamageUp, HealthUp, Heart};
use crate::games::dungeon::{Event, Floor, Item, Options, Side, Site, TILE, Tile, Vector};
use crate::model::Rng;

/// Every item with its amount. A room drops any of these, and the shop sells three, never coins.
const ITEMS: [(ItemKind, u16); 7] =
    [(Heart, 1), (Heart, 2), (Coins, 1), (Coins, 5), (Coins, 10), (HealthUp, 2), (DamageUp, 1)];

pub fn reward(rng: &mut Rng) -> Item {
    Item::new(ITEMS[rng.below(ITEMS.len())], 0, Floor::CENTRE)
}

/// The shop's items are in a row along a wall with no door, so that nobody buys one by accident.
pub fn stock(site: Site, floor: &Floor, options: &Options, rng: &mut Rng) -> Vec<Item> {
    let mut items: Vec<_> = ITEMS.into_iter().filter(|(kind, _)| *kind != Coins).collect();
    rng.shuffle(&mut items);
    let is_blank = |side: &Side| ![site.entrance, site.exit].contains(&Some(*side));
    let wall = Side::ALL.into_iter().find(is_blank).unwrap_or(Side::N);
    let mut free = floor.reachable();
    free.retain(|&cell| cell != Floor::CENTRE && floor.get(cell) == Some(Tile::Open));

    let lay = |(item, along): ((ItemKind, u16), i32)| {
        let wanted = Vector::centre_of(Floor::CENTRE)
            + (wall.unit() + wall.clockwise().unit() * along) * (2 * TILE);
        let nearest = (0..free.len())
            .min_by_key(|&index| (Vector::centre_of(free[index]) - wanted).length())?;
        let price = if item.0 == Heart { item.1 } else { options.upgrade_price };
        Some(Item::new(item, price, free.remove(nearest)))
    };
    items.into_iter().zip(-1..=1).filter_map(lay).collect()
}

impl Dungeon {
    pub(super) fn pick_up_items(&mut self) {
        self.rooms[self.depth].items.retain(|&item| {
            let Some(hero) = self
                .heroes
                .iter_mut()
                .find(|hero| item.suits(hero) && hero.body.has_met(&item.body))
            else {
                return true;
            };
            item.give_to(hero);
            self.events.push(Event::Took { seat: hero.seat, item });
            false
        });
    }
}
