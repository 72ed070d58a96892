//! Encodes a view as a flat vector. Companions, monsters, shots and items are listed nearest first,
//! by their offset from the seat's hero. Lists are padded with zeros.

use itertools::Itertools;

use super::notation::or_none;
use super::{
    Action, Body, Dungeon, Floor, Heading, Hero, ItemKind, MonsterKind, RoomKind, Side, TILE, Tile,
    Vector, View,
};
use crate::model::Encode;

const HERO: usize = 8;
const ROOM: usize = 16;
const FLOOR: usize = 2 * Floor::EXTENT.area();
/// For each list, how many entries it has and how long each is.
const COMPANIONS: (usize, usize) = (3, 4);
const MONSTERS: (usize, usize) = (16, 10);
const SHOTS: (usize, usize) = (16, 5);
const ITEMS: (usize, usize) = (4, 8);
const ITEM_KINDS: [ItemKind; 4] =
    [ItemKind::Heart, ItemKind::Coins, ItemKind::HealthUp, ItemKind::DamageUp];
const AIMS: usize = Side::ALL.len() + 1;
/// The divisors that normalize tick counts, amounts such as coins, and velocities.
const TICKS: f32 = 100.0;
const AMOUNT: f32 = 50.0;
const SPEED: f32 = TILE as f32 / 2.0;

impl Encode for Dungeon {
    fn shape(_: &View) -> Vec<usize> {
        let lists = [COMPANIONS, MONSTERS, SHOTS, ITEMS].map(|(entries, length)| entries * length);
        vec![HERO + ROOM + FLOOR + lists.iter().sum::<usize>()]
    }

    fn action_count(_: &View) -> usize {
        (Heading::ALL.len() + 1) * AIMS
    }

    fn encode(view: &View, tensor: &mut [f32]) {
        let (Some(hero), room) = (view.hero(), &view.room) else { return };
        let mut writer = Writer { rest: tensor, from: hero.body.at };
        writer.write(HERO, own_hero(hero));
        writer.write(ROOM, room_values(view));
        let tiles = || Floor::EXTENT.cells().filter_map(|cell| room.floor.get(cell));
        let rocks = tiles()
            .map(|tile| if let Tile::Rock(left) = tile { f32::from(left) / 9.0 } else { 0.0 });
        writer.write(FLOOR, rocks.chain(tiles().map(|tile| f32::from(tile == Tile::Spikes))));

        let others = view.heroes.iter().filter(|other| other.seat != hero.seat && !other.has_left);
        writer.list(COMPANIONS, others.map(|it| (it.body, [share(it.health, it.max_health)])));
        writer.list(
            MONSTERS,
            room.monsters.iter().map(|it| {
                let ([x, y], [spider, fly, boss]) =
                    (velocity(it.velocity), one_hot(MonsterKind::ALL, Some(it.kind)));
                (
                    it.body,
                    [
                        x,
                        y,
                        f32::from(it.rest) / TICKS,
                        share(it.health, it.max_health),
                        spider,
                        fly,
                        boss,
                    ],
                )
            }),
        );
        let hostile = view.shots.iter().filter(|shot| shot.seat.is_none());
        writer.list(SHOTS, hostile.map(|it| (it.body, velocity(it.velocity))));
        writer.list(
            ITEMS,
            room.items.iter().map(|it| {
                (
                    it.body,
                    one_hot(ITEM_KINDS, Some(it.kind))
                        .into_iter()
                        .chain([f32::from(it.price) / AMOUNT]),
                )
            }),
        );
    }

    fn action_at(_: &View, index: usize) -> Option<Action> {
        let walk = or_none(Heading::ALL).nth(index / AIMS)?;
        Some(Action::steer(walk, or_none(Side::ALL).nth(index % AIMS)?))
    }

    fn action_index(_: &View, action: &Action) -> Option<usize> {
        let walk = or_none(Heading::ALL).position(|it| it == action.walk)?;
        Some(walk * AIMS + or_none(Side::ALL).position(|it| it == action.fire)?)
    }

    fn mask(view: &View, mask: &mut [bool]) {
        mask.fill(view.can_steer());
    }

    /// Half of it is for the rooms that are reached, and half for those that are cleared.
    fn progress(view: &View) -> f32 {
        (view.chart.len() as f32 + view.cleared as f32) / (2.0 * view.rooms.max(1) as f32)
    }
}

struct Writer<'a> {
    rest: &'a mut [f32],
    /// The position of the seat's hero.
    from: Vector,
}

impl Writer<'_> {
    fn write(&mut self, length: usize, values: impl IntoIterator<Item = f32>) {
        for (slot, value) in self.rest.split_off_mut(..length).into_iter().flatten().zip(values) {
            *slot = value.clamp(-1.0, 1.0);
        }
    }

    /// Each entry is a 1, the offset of its body, and its values.
    fn list<V: IntoIterator<Item = f32>>(
        &mut self,
        (entries, length): (usize, usize),
        things: impl Iterator<Item = (Body, V)>,
    ) {
        let from = position(self.from);
        let offset = |body: Body| [0, 1].map(|axis| position(body.at)[axis] - from[axis]);
        let squared = |[x, y]: [f32; 2]| x * x + y * y;
        let things = things.map(|(body, values)| (offset(body), values));
        let nearest = things.sorted_by(|one, other| squared(one.0).total_cmp(&squared(other.0)));
        self.write(
            entries * length,
            nearest.flat_map(|([x, y], values)| [1.0, x, y].into_iter().chain(values)),
        );
    }
}

fn own_hero(hero: &Hero) -> [f32; HERO] {
    let [x, y] = position(hero.body.at);
    let [max_health, coins, damage] =
        [hero.max_health, hero.coins, hero.damage].map(|it| f32::from(it) / AMOUNT);
    let [reload, safe] = [hero.reload, hero.safe].map(|it| f32::from(it) / TICKS);
    [x, y, share(hero.health, hero.max_health), max_health, coins, damage, reload, safe]
}

fn room_values(view: &View) -> impl Iterator<Item = f32> {
    let site = view.room.site;
    let time_used = view.tick as f32 / (view.tick as f32 + view.ticks_left as f32).max(1.0);
    let depth = view.depth as f32 / view.rooms.max(1) as f32;
    [f32::from(view.room.is_clear), f32::from(view.pause) / TICKS, depth, time_used]
        .into_iter()
        .chain(one_hot(RoomKind::ALL, Some(site.kind)))
        .chain(one_hot(Side::ALL, site.entrance))
        .chain(one_hot(Side::ALL, site.exit))
}

fn position(at: Vector) -> [f32; 2] {
    [at.x, at.y].map(|it| it as f32 / Floor::SPAN as f32)
}

fn velocity(step: Vector) -> [f32; 2] {
    [step.x, step.y].map(|it| it as f32 / SPEED)
}

fn share(part: u16, whole: u16) -> f32 {
    f32::from(part) / f32::from(whole.max(1))
}

fn one_hot<T: PartialEq, const N: usize>(all: [T; N], chosen: Option<T>) -> [f32; N] {
    all.map(|it| f32::from(Some(it) == chosen))
}
