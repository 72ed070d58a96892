use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::games::dungeon::testing::{map, with_rooms};
use crate::games::dungeon::{
    Body, Floor, Harm, Item, ItemKind, MonsterKind, TILE, Tile, Vector, presets,
};
use crate::model::{Cell, Rng, conformance};

const ANA: Seat = Seat::new(0);
const BO: Seat = Seat::new(1);
const ONE_FLY: &str = "0000000 0000000 0000000 000000F 0000000 0000000 0000000";

/// Heroes who have just entered the first monster room.
fn entered(options: &Options, seats: usize) -> Dungeon {
    let mut dungeon = Dungeon::new(options, seats, Rng::new(1)).unwrap();
    dungeon.enter(1);
    dungeon.events.clear();
    dungeon
}

/// The events of these ticks, each with its tick.
fn play(dungeon: &mut Dungeon, action: &str, ticks: u32) -> Vec<(u32, Event)> {
    dungeon.apply(ANA, &format!("steer {action}").parse().unwrap()).unwrap();
    let mut events = Vec::new();
    for tick in 1..=ticks {
        if dungeon.phase == Phase::Playing {
            events.extend(dungeon.tick().events_for(Viewer::Spectator).map(|&event| (tick, event)));
        }
    }
    events
}

fn leave_by(dungeon: &mut Dungeon, side: Side) -> usize {
    dungeon.heroes[0].body.at = Floor::doorway(side) - side.unit() * 350;
    play(dungeon, &format!("{} -", Heading::from(side).name()), 1);
    dungeon.depth
}

#[test]
fn a_hero_walks_as_fast_on_a_diagonal() {
    for (action, expected) in [("e -", [900, 0]), ("nw -", [-640, -640])] {
        let mut dungeon = entered(&with_rooms(ONE_FLY), 1);
        play(&mut dungeon, action, 10);
        assert_eq!(dungeon.heroes[0].body.at - Vector::centre_of(Floor::CENTRE), expected.into());
    }
}

#[test]
fn doors_open_once_the_room_is_clear_and_lead_both_ways() {
    let mut dungeon = entered(&with_rooms(ONE_FLY), 1);
    let site = dungeon.room().site;
    assert_eq!(leave_by(&mut dungeon, site.exit.unwrap()), 1);
    dungeon.spawn_heroes();
    let events = play(&mut dungeon, "- e", 20);
    assert!(
        matches!(
            events[..],
            [(6, Event::Struck { .. }), (17, Event::Struck { .. }), (17, Event::Cleared), ..]
        ),
        "{events:?}"
    );
    assert_eq!(leave_by(&mut dungeon, site.entrance.unwrap()), 0);
    assert_eq!(dungeon.heroes[0].body.at, Vector::centre_of(Floor::CENTRE));
    assert_eq!(leave_by(&mut dungeon, site.entrance.unwrap().opposite()), 1);
    assert_eq!(
        (dungeon.pause, dungeon.cleared(), dungeon.view(Viewer::Spectator).chart.len()),
        (0, 1, 2)
    );
}

#[test]
fn a_rock_takes_three_shots_and_spikes_respect_invulnerability() {
    let mut options = with_rooms("F000000 0000000 0000000 00P0R00 0000000 0000000 0000000");
    options.fly.shot = 0;
    let mut dungeon = entered(&options, 1);
    assert_eq!(play(&mut dungeon, "- e", 30), [(23, Event::Broke { cell: Cell::new(4, 5) })]);
    let hurt = |health| Event::Hurt { seat: ANA, by: Harm::Spikes, health };
    assert_eq!(play(&mut dungeon, "w w", 110), [(3, hurt(5)), (103, hurt(4))]);
    assert_eq!(dungeon.room().floor.get(Cell::new(4, 3)), Some(Tile::Spikes));
}

#[test]
fn a_hero_slides_around_a_corner_that_it_clips() {
    let mut dungeon =
        entered(&with_rooms("F000000 0000000 0000P00 0000000 0000000 0000000 0000000"), 1);
    dungeon.heroes[0].body.at.y -= 400;
    assert_eq!(play(&mut dungeon, "e -", 25), []);
    assert_eq!(dungeon.heroes[0].body.at.cell(), Cell::new(4, 6));
}

#[test]
fn a_spider_waits_out_the_pause_then_rests_and_dashes() {
    let mut dungeon =
        entered(&with_rooms("0000000 0000000 0000000 000S000 0000000 0000000 0000000"), 1);
    let velocity = dungeon.room().monsters[0].velocity;
    let events = play(&mut dungeon, "- -", 65);
    assert_eq!(
        events,
        [(41, Event::Hurt { seat: ANA, by: Harm::Touch(MonsterKind::Spider), health: 5 })]
    );
    play(&mut dungeon, "- -", 10);
    assert_eq!(
        dungeon.room().monsters[0].body.at,
        Vector::centre_of(Floor::CENTRE) + velocity * 10
    );
    play(&mut dungeon, "- -", 14);
    assert_eq!(dungeon.room().monsters[0].rest, 25);
}

#[test]
fn a_fly_drifts_toward_the_hero_and_shoots_every_hundred_ticks() {
    let mut dungeon = entered(&with_rooms(ONE_FLY), 1);
    let shot_at = |tick: &u32| {
        play(&mut dungeon, "- -", 1);
        *tick > 40 && dungeon.room().monsters[0].reload == Some(100)
    };
    let ticks = (1..=240).filter(shot_at).collect_vec();
    assert_eq!(ticks[1] - ticks[0], 100);
    assert_eq!(dungeon.room().monsters[0].body.at.x, 7500 - 200 * 11);
    assert!(dungeon.heroes[0].health < 6);
}

#[test]
fn the_shop_sells_only_what_a_hero_can_pay_and_use() {
    let mut dungeon = entered(&Options::default(), 1);
    dungeon.enter(3);
    let mut offer = |item, price, health| {
        dungeon.heroes[0].health = health;
        dungeon.rooms[3].items = vec![Item::new(item, price, Floor::CENTRE)];
        play(&mut dungeon, "- -", 1);
        let hero = dungeon.heroes[0];
        (hero.health, hero.max_health, hero.damage, hero.coins)
    };
    assert_eq!(offer((ItemKind::DamageUp, 1), 15, 6), (6, 6, 2, 10));
    assert_eq!(offer((ItemKind::Heart, 2), 2, 6), (6, 6, 2, 10));
    assert_eq!(offer((ItemKind::Heart, 2), 2, 5), (6, 6, 2, 8));
    assert_eq!(offer((ItemKind::Coins, 10), 0, 1), (1, 6, 2, 18));
    assert_eq!(offer((ItemKind::HealthUp, 2), 15, 1), (8, 8, 2, 3));
    assert_eq!(offer((ItemKind::DamageUp, 1), 0, 8), (8, 8, 3, 3));
}

#[test]
fn fallen_heroes_revive_and_share_the_win_but_a_forfeited_one_loses() {
    let mut options = with_rooms(ONE_FLY);
    options.maps.boss = vec![map(&ONE_FLY.replace('F', "B"))];
    options.hero.shot = 40;
    let mut dungeon = entered(&options, 3);
    dungeon.hurt(BO, 6, Harm::Spikes);
    dungeon.retire(Seat::new(2));
    assert!(
        play(&mut dungeon, "- e", 10)
            .iter()
            .any(|(_, event)| *event == Event::Revived { seat: BO })
    );
    dungeon.enter(6);
    play(&mut dungeon, "- e", 20);
    let standings = dungeon.standings().unwrap();
    let results =
        standings.as_slice().iter().map(|it| (it.result, it.rank, it.score)).collect_vec();
    assert_eq!(results, [(Verdict::Win, 1, 2), (Verdict::Win, 1, 2), (Verdict::Loss, 3, 2)]);
}

#[test]
fn reaching_the_time_limit_loses() {
    let mut dungeon =
        Dungeon::new(&Options { max_ticks: 50, ..Options::default() }, 1, Rng::new(1)).unwrap();
    assert_eq!(play(&mut dungeon, "- -", 60), [(50, Event::OutOfTime)]);
    assert_eq!(dungeon.standings().unwrap().as_slice()[0].result, Verdict::Loss);
}

fn is_in_the_open(Body { at, radius, .. }: Body, floor: &Floor) -> bool {
    let reach = [-radius, radius - 1];
    itertools::iproduct!(reach, reach)
        .map(|(x, y)| at + Vector::new(x, y))
        .all(|corner| corner.x.min(corner.y) >= 0 && floor.get(corner.cell()) == Some(Tile::Open))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn rooms_connect_and_do_not_overlap(seed: u64, rooms in 7..=9_u8) {
        let rooms = Dungeon::new(&Options { rooms, ..Options::default() }, 1, Rng::new(seed)).unwrap().rooms;
        prop_assert!(rooms.iter().map(|room| <[i32; 2]>::from(room.site.place)).all_unique());
        for (room, next) in rooms.iter().map(|room| room.site).tuple_windows() {
            let exit = room.exit.unwrap();
            prop_assert_eq!((next.place, next.entrance), (room.place + exit.unit(), Some(exit.opposite())));
        }
        let kinds: String = rooms.iter().map(|room| &room.site.kind.name()[..2]).join(" ");
        prop_assert_eq!(kinds, format!("st {}sh mo mo bo", "mo ".repeat(rooms.len() - 5)));
        let shop = &rooms[rooms.len() - 4];
        prop_assert!(shop.items.len() == 3 && shop.items.iter().all(|it| it.kind != ItemKind::Coins && it.price > 0));
    }

    #[test]
    fn no_walker_ends_a_tick_inside_a_wall_or_an_obstacle(seed: u64, speed in 1..=500_u16) {
        let mut options = Options::default();
        (options.hero.speed, options.spider.speed, options.hero.health) = (speed, 501 - speed, 1000);
        let (mut dungeon, mut rng) = (Dungeon::new(&options, 2, Rng::new(seed)).unwrap(), Rng::new(seed));
        dungeon.enter(1);
        let legal = Dungeon::legal(&dungeon.view(Viewer::Seat(ANA)));
        for tick in 0..600 {
            if tick % 7 == 0 {
                dungeon.apply(Seat::new(tick % 2), rng.choose(&legal).unwrap()).unwrap();
            }
            dungeon.tick();
            let room = dungeon.room();
            let spiders = room.monsters.iter().filter(|it| it.kind == MonsterKind::Spider).map(|it| it.body);
            for body in dungeon.heroes.iter().map(|hero| hero.body).chain(spiders) {
                prop_assert!(is_in_the_open(body, &room.floor), "{body:?} at tick {tick}");
                prop_assert!(body.moved.length() < TILE);
            }
        }
    }
}

#[test]
fn the_presets_pass_conformance() {
    for options in [presets::easy(), presets::hard()] {
        for seats in Dungeon::seats() {
            conformance::check::<Dungeon>(&options, seats, seats as u64).unwrap();
        }
    }
}

#[test]
fn the_best_score_is_that_of_clearing_every_room() {
    let mut game = Dungeon::new(&Options::default(), 1, Rng::new(1)).unwrap();
    for room in &mut game.rooms {
        room.is_clear = true;
    }
    assert_eq!(game.score_range(), 0..=game.cleared() as i64);
}
