//! Tests the features that a game in another crate gets for free.

#[expect(dead_code, reason = "it is here for its own test, and its `main` runs as a program")]
#[path = "../../examples/connect_four.rs"]
mod connect_four;

use crate::support::Home;

fn home() -> Home {
    Home::with_example("connect_four")
}

#[test]
fn two_people_play_at_one_terminal_save_and_resume() {
    let home = home();
    let begun = home
        .feed("play connect-four --seat Ana=human --seat Bo=human", "1\n2\n9\n1\n2\nquit\n")
        .ok();
    assert!(
        begun.out.contains("! on your turn, choose a column from 1 to 7")
            && begun.out.contains("  XO.....\n  XO....."),
        "{}",
        begun.out
    );
    assert!(begun.err.contains("connect_four resume"));
    assert!(home.feed("resume", "1\n2\n1\n").ok().out.contains("Ana wins!"));
    assert_eq!(
        home.run(&format!("replay {} --verify --json", home.journal().display())).json()["actions"],
        7
    );
}

#[test]
fn a_guest_plays_over_tcp_at_a_host_and_at_a_server() {
    let (hosts, servers) = (home(), home());
    let (host, address) = hosts.host("play connect-four --seat blocker --seat remote --json");
    let guest = home().run(&format!("join {address} --as random --json")).json();
    assert!(guest["outcome"].is_array() && guest["outcome"] == host.wait().json()["outcome"]);

    let (_server, address) = servers.serve("");
    assert!(home().run(&format!("join {address} --new connect-four --as blocker --json")).json()["outcome"].is_array());
}

#[test]
fn a_child_process_is_checked_and_rated_in_the_arena() {
    home().run("check $ROOT/agents/starter").ok();
    let line = "arena connect-four --agent blocker --agent $ROOT/agents/starter --games 40 --seed 1 --json";
    let agents = home().run(line).json()["agents"].take();
    assert!(
        agents[0]["elo_ci"][0].as_f64().unwrap() > 0.0 && agents[1]["forfeits"] == 0,
        "{agents}"
    );
}

#[test]
fn sampling_gives_the_example_a_search_that_beats_its_own_agent() {
    let line = "arena connect-four --agent mcts --agent blocker --games 10 --seed 1 --json";
    let result = Home::with_example("connect_four").run(line).json();
    assert!(result["agents"][0]["wins"].as_u64() >= Some(9), "{result}");
}
