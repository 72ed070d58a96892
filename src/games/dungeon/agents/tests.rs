use super::*;
use crate::games::dungeon::testing::{map, with_rooms};
use crate::games::dungeon::{Dungeon, Event, Options, Phase, View, presets};
use crate::model::{Agent, Context, Game, Rng, Seat, Viewer};

/// The last view and every event of a run in which `agent` plays the first `playing` heroes.
fn run(
    agent: impl Agent<Dungeon>,
    options: &Options,
    seats: usize,
    playing: usize,
) -> (View, Vec<Event>) {
    run_with_seed(agent, options, seats, playing, 3)
}

fn run_with_seed(
    mut agent: impl Agent<Dungeon>,
    options: &Options,
    seats: usize,
    playing: usize,
    seed: u64,
) -> (View, Vec<Event>) {
    let mut dungeon = Dungeon::new(options, seats, Rng::new(seed)).unwrap();
    let (mut context, mut events) = (Context::new(Rng::new(0)), Vec::new());
    while dungeon.standings().is_none() {
        for seat in Seat::all(playing) {
            dungeon
                .apply(seat, &agent.act(&dungeon.view(Viewer::Seat(seat)), &mut context))
                .unwrap();
        }
        events.extend(dungeon.tick().events_for(Viewer::Spectator));
    }
    (dungeon.view(Viewer::Spectator), events)
}

#[test]
fn both_shoot_their_way_out_of_rocks_and_walk_around_spikes() {
    let mut options = with_rooms("SR00000 RRPPP00 00P0P00 00P0P00 00PRP00 0000000 0000000");
    options.maps.start = vec![map("RRRRRRR RRRRRRR RRRRRRR RRR0RRR RRRRRRR RRRRRRR RRRRRRR")];
    (options.max_ticks, options.hero.health) = (20_000, 1000);
    assert_eq!(run(Greedy, &options, 1, 1).0.phase, Phase::Won);
    assert_eq!(run(Expert, &options, 1, 1).0.phase, Phase::Won);
}

#[test]
fn the_expert_dodges_and_shops_where_greedy_does_neither() {
    let mut options = Options::default();
    (options.hero.health, options.hero.coins) = (1000, 15);
    let count = |(_, events): (View, Vec<Event>)| {
        let hits = events.iter().filter(|it| matches!(it, Event::Hurt { .. })).count();
        (hits, events.iter().any(|it| matches!(it, Event::Took { item, .. } if item.price == 15)))
    };
    let ((expert_hits, expert_buys), (greedy_hits, greedy_buys)) =
        (count(run(Expert, &options, 1, 1)), count(run(Greedy, &options, 1, 1)));
    assert!(expert_hits < greedy_hits && expert_buys && !greedy_buys);
}

#[test]
fn a_companion_waits_at_the_door_but_not_for_ever() {
    let depth_after = |max_ticks, playing| {
        run(Expert, &Options { max_ticks, ..Options::default() }, 2, playing).0.depth
    };
    assert_eq!([depth_after(100, 2), depth_after(1000, 1), depth_after(1300, 1)], [1, 0, 1]);
}

#[test]
fn greedy_wins_the_easy_preset_and_seldom_the_hard_one_even_as_a_pair() {
    let wins = |options: Options, seats| {
        let end = |seed| run_with_seed(Greedy, &options, seats, seats, seed).0.phase;
        (0..10).filter(|&seed| end(seed) == Phase::Won).count()
    };
    assert_eq!(wins(presets::easy(), 1), 10);
    assert!(wins(presets::hard(), 1) + wins(presets::hard(), 2) < 4);
}

#[test]
fn the_expert_can_win_the_hard_preset() {
    let end = |seed| run_with_seed(Expert, &presets::hard(), 1, 1, seed).0.phase;
    assert!((0..4).any(|seed| end(seed) == Phase::Won));
}
