use super::*;
use crate::games::dungeon::testing::{map, with_rooms};
use crate::games::dungeon::{Dungeon, Event, Options, Phase, View};
use crate::model::{Agent, Context, Game, Rng, Seat, Viewer};

/// The last view and every event of a run in which `agent` plays the first `playing` heroes.
fn run(
    mut agent: impl Agent<Dungeon>,
    options: &Options,
    seats: usize,
    playing: usize,
) -> (View, Vec<Event>) {
    let mut dungeon = Dungeon::new(options, seats, Rng::new(3)).unwrap();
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
