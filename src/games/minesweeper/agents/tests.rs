use serde_json::json;

use super::*;
use crate::games::minesweeper::Phase;
use crate::games::minesweeper::testing::{PLAYER, start, with_layout};
use crate::model::{Game, Rng};

fn expert() -> Expert {
    Expert::new(Default::default()).unwrap()
}

fn wins(mut game: Minesweeper, mut agent: impl Agent<Minesweeper>, seed: u64) -> bool {
    let mut context = Context::new(Rng::new(seed).fork(1));
    while game.standings().is_none() {
        game.apply(PLAYER, &agent.act(&game.seen(), &mut context)).unwrap();
    }
    game.seen().phase == Phase::Won
}

fn wins_of_100<A: Agent<Minesweeper>>(agent: fn() -> A) -> usize {
    (0..100).filter(|&seed| wins(start(json!({}), seed), agent(), seed)).count()
}

#[test]
fn each_agent_is_far_better_than_the_one_before() {
    let won = [wins_of_100(|| Random), wins_of_100(Greedy::default), wins_of_100(expert)];
    assert!(won[0] + 40 < won[1] && won[1] + 10 < won[2], "{won:?}");
}

#[test]
fn an_agent_removes_wrong_marks_left_by_a_person() {
    let mut game = with_layout("*... .... .... ....");
    game.run("mark 3,3; mark 0,3; mark 0,3; reveal 2,1");
    assert!(wins(game.clone(), Greedy::default(), 0) && wins(game, expert(), 0));
}

#[test]
fn crowded_and_unprotected_grids_are_played_to_the_end_with_legal_actions() {
    for (seed, rule) in (0..30).zip(["safe", "opening", "unprotected"].into_iter().cycle()) {
        let game =
            start(json!({"rows": 4, "cols": 9, "mines": 27 - seed / 2, "first_click": rule}), seed);
        wins(game.clone(), Greedy::default(), seed);
        wins(game, expert(), seed);
    }
}
