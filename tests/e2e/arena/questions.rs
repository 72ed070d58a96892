//! Tournaments that answer one question: a gauntlet, a sweep, two agents in three seats, one seat.

use super::{SMALL, STARTER, column, rows};
use crate::support::Home;

#[test]
fn a_gauntlet_plays_only_its_agents_sets_and_an_anchor_is_rated_zero() {
    let home = Home::new();
    let line = format!(
        "{SMALL} --agent greedy --agent random --agent new=random --games 10 --out out --json"
    );
    let result = home.run(&format!("{line} --gauntlet new --anchor random")).json();
    assert_eq!(column(&result, "games"), [10, 10, 20]);
    assert_eq!(column(&result, "elo")[1], 0.0);
    assert_eq!(home.run(&line).json()["played"], 10);
    for flag in ["--gauntlet", "--anchor"] {
        home.run(&format!("{line} {flag} nwe")).fails(2, &["unknown agent `nwe`"]);
    }
}

#[test]
fn a_sweep_says_which_value_is_best() {
    let home = Home::new();
    let code = STARTER
        .replace(
            "rng.seed(message[\"agent_seed\"])",
            "global good; good = message['settings']['skill'] == 2",
        )
        .replace("return rng.choice(legal)", "return legal[0] if good else 'blunder'");
    home.write("mine/bot.py", code);
    home.write(
        "mine/agent.toml",
        "command = 'python3 -S bot.py'\n[settings]\nskill = 0\nother = 0",
    );
    let sweep = |values| {
        home.run(&format!(
            "{SMALL} --agent ./mine --agent random --games 16 --seed 1 --tune {values}"
        ))
    };
    let shown = sweep("mine.skill=1,2").ok().out;
    assert!(shown.contains("Sweep of mine: mine[skill=2] is the best."), "{shown}");
    let shown = sweep("mine.other=1,2").ok().out;
    assert!(shown.contains("Sweep of mine") && !shown.contains("is the best"), "{shown}");
    sweep("mine.skill").fails(2, &["NAME.KEY=A,B"]);
    sweep("yours.skill=1,2").fails(2, &["unknown agent `yours`"]);
}

#[test]
fn two_agents_share_three_seats_equally() {
    let home = Home::new();
    let shown = home
        .run("arena naval-war --agent greedy --agent random --games 120 --seed 1 --out out")
        .ok()
        .out;
    assert!(shown.contains("greedy is better than random"), "{shown}");
    let rows = rows(&home, "out/matches.csv");
    for seat in 0..3 {
        assert_eq!(rows.iter().filter(|row| &row[4 + 5 * seat] == "greedy").count(), 60);
    }
}

#[test]
fn one_seat_says_which_way_the_score_counts() {
    let shown = Home::new()
        .run("arena battleship --agent random --agent expert --players 1 --games 10")
        .ok()
        .out;
    assert!(shown.contains("A lower score is better") && !shown.contains("Elo"), "{shown}");
    assert!(shown.find("expert") < shown.find("random"), "{shown}");
}

#[test]
fn a_sequential_test_prints_its_ratio_and_bounds() {
    let shown =
        Home::new().run("arena battleship --agent greedy --agent random --sprt 0,20").ok().out;
    assert!(shown.contains("LLR") && shown.contains("-2.94") && shown.contains(" 2.94"), "{shown}");
}

#[test]
fn intervals_stay_inside_what_is_possible() {
    for seed in 0..5 {
        let result = Home::new()
            .run(&format!(
                "{SMALL} --agent greedy --agent random --players 1 --games 2 --seed {seed} --json"
            ))
            .json();
        for (field, possible) in [("win_rate_ci", 0.0..=1.0), ("mean_score_ci", 0.0..=25.0)] {
            let ends =
                column(&result, field).into_iter().flat_map(|it| it.as_array().unwrap().clone());
            assert!(
                ends.filter_map(|end| end.as_f64()).all(|end| possible.contains(&end)),
                "{result}"
            );
        }
    }
}

#[test]
fn mcts_plays_each_game_in_turns_but_only_when_it_is_named() {
    let home = Home::new();
    for game in ["battleship --set size=5", "minesweeper", "naval-war --agent random"] {
        let line = format!(
            "arena {game} --agent mcts --tune mcts.simulations=20 --games 1 --seed 1 --json"
        );
        let [first, second] = [1, 2].map(|jobs| home.run(&format!("{line} --jobs {jobs}")).json());
        assert!(first == second && column(&first, "forfeits").iter().all(|it| it == 0), "{first}");
    }
    home.run("arena dungeon --agent mcts").fails(2, &["unknown player `mcts`"]);
    let default = home.run(&format!("{SMALL} --games 2 --json")).json();
    assert_eq!(column(&default, "name"), ["random", "greedy", "expert"]);

    super::python_agent(&home, "agents/mcts", "return 'dance'");
    assert_eq!(
        column(&home.run(&format!("{SMALL} --agent mcts --games 2 --json")).json(), "forfeits"),
        [2]
    );
}
