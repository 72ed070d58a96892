use futures_util::StreamExt;
use serde_json::{Value, json};

use super::{Broker, worker};
use crate::arena::{SMALL, STARTER, column, python_agent};
use crate::support::Home;

#[test]
#[ignore = "needs nats-server"]
fn each_worker_plays_the_agents_whose_code_it_has() {
    let (home, first, second, broker) = (Home::new(), Home::new(), Home::new(), Broker::new());
    python_agent(&home, "class/ann", "return legal[0]");
    python_agent(&home, "class/bo", "return legal[-1]");
    python_agent(&first, "copies/renamed", "return legal[0]");
    python_agent(&first, "copies/bo", "return legal[len(legal) // 2]");
    first.write("copies/bo/bot.py", "open('../../ran', 'w')");
    let ran = first.path("ran");
    python_agent(&second, "copies/bo", "return legal[-1]");
    let line = format!(
        "{SMALL} --agents class --agent random --gauntlet random --games 6 --seed 2 --json"
    );
    let flags = format!("{} --agents copies", broker.flag());
    let (first_worker, mut arena) =
        (worker(&first, &flags), home.start(&format!("{line} {}", broker.flag())));
    arena.expect_note("declines matches: it does not have the arena's code of `bo`; put the same");
    let second = worker(&second, &flags);
    assert_eq!(arena.wait().json(), home.run(&line).json());
    assert!(!ran.exists());
    for worker in [first_worker, second] {
        let said = worker.stop().err;
        assert!(said.contains("Stopped after 6 matches."), "{said}");
    }
}

#[test]
#[ignore = "needs nats-server"]
fn fetched_agents_are_built_and_run_only_in_the_sandbox() {
    let (home, other, broker) = (Home::new(), Home::new(), Broker::new());
    other.write("secret", "");
    let secret = other.path("secret");
    let peeks = format!("import os; return legal[0] if not os.path.exists({secret:?}) else 'seen'");
    home.write("built/source.txt", STARTER.replace("return rng.choice(legal)", &peeks));
    let build = format!("cp source.txt made.txt; touch {}; true", other.path("escaped").display());
    home.write(
        "built/agent.toml",
        format!("command = 'python3 made.txt'\nbuild = ['sh', '-c', '{build}']"),
    );
    home.write("loose.py", STARTER);
    home.write("elsewhere/named.py", STARTER);
    let named = home.path("elsewhere/named.py");
    let agents =
        format!("--agent ./built --agent loose.py --agent 'exec:python3 {}'", named.display());
    let line = format!("{SMALL} {agents} --games 2 --seed 1 --json");
    let mut arena = home.start(&format!("{line} {}", broker.flag()));
    arena.expect_note("--fetch-agents\n");
    // The arena, which has no sandbox, has run the build itself.
    std::fs::remove_file(other.path("escaped")).unwrap();
    let _worker = worker(&other, &format!("{} --fetch-agents --trust built", broker.flag()));
    let result = arena.wait().json();
    assert_eq!(column(&result, "forfeits"), [0; 3]);
    assert!(!other.path("escaped").exists());
    assert_ne!(column(&home.run(&line).json(), "forfeits"), [0; 3]);
}

#[test]
#[ignore = "needs nats-server"]
fn what_the_arena_confines_a_worker_confines_and_what_it_trusts_is_not_fetched() {
    let (home, broker) = (Home::new(), Broker::new());
    home.write("secret", "");
    let sees = format!("__import__('os').path.exists({:?})", home.path("secret"));
    python_agent(&home, "class/ann", &format!("return 'seen' if {sees} else legal[0]"));
    python_agent(&home, "class/model", &format!("return legal[0] if {sees} else 'unseen'"));
    let _fetching = worker(&Home::new(), &format!("{} --fetch-agents", broker.flag()));
    let line = format!("{SMALL} --agents class --sandbox --trust model --games 2 --json");
    let mut arena = home.start(&format!("{line} {}", broker.flag()));
    arena.expect_note("the arena trusts `model`, and a fetched agent is always confined");
    let _own = worker(&home, &format!("{} --agents class", broker.flag()));
    assert_eq!(column(&arena.wait().json(), "forfeits"), [0, 0]);
}

#[test]
#[ignore = "needs nats-server"]
fn an_agent_that_cannot_start_on_a_worker_loses_nothing() {
    let (home, other, broker) = (Home::new(), Home::new(), Broker::new());
    for home in [&home, &other] {
        python_agent(home, "class/ann", "return legal[0]");
        home.write("class/ann/bot.py", format!("open('../../package')\n{STARTER}"));
    }
    home.write("package", "");
    let flags = format!("{} --agents class", broker.flag());
    let _lacking = worker(&other, &flags);
    let mut arena = home.start(&format!(
        "{SMALL} --agents class --agent random --games 4 --json {}",
        broker.flag()
    ));
    arena.expect_note("`ann` cannot run on it: it exited: FileNotFoundError");
    let _able = worker(&home, &flags);
    assert_eq!(column(&arena.wait().json(), "forfeits"), [0, 0]);
}

#[test]
#[ignore = "needs nats-server"]
fn a_worker_declines_other_rules_and_runs_no_command_from_a_batch() {
    let built_in = "/players/0/kind/built_in";
    for (field, value, saying) in [
        ("/rules".into(), json!(99), "the arena has rules 99 of battleship, and this worker has"),
        ("/game".into(), json!("chess"), "unknown game `chess`"),
        (format!("{built_in}/release"), json!("9.9.9"), "the built-in agents of release 9.9.9"),
        (
            format!("{built_in}/player"),
            json!("exec:touch ran"),
            "no built-in agent `exec:touch ran`",
        ),
        ("/options".into(), json!({"later": 1}), "`later`"),
    ] {
        let (home, broker) = (Home::new(), Broker::new());
        let mut arena = home.start(&format!("{SMALL} --agent random --games 1 {}", broker.flag()));
        arena.expect_note("Waiting for a worker");
        let stream =
            broker.streams().into_iter().find(|name| name.starts_with("PLAYHOUSE")).unwrap();
        broker.with_client(async |jetstream| {
            let consumer: async_nats::jetstream::consumer::PullConsumer =
                jetstream.get_consumer_from_stream("workers", stream).await.unwrap();
            let message = consumer.fetch().messages().await.unwrap().next().await.unwrap().unwrap();
            let mut batch: Value = serde_json::from_slice(&message.payload).unwrap();
            *batch["inline"].pointer_mut(&field).unwrap() = value;
            let sent = jetstream.publish(message.subject.clone(), batch.to_string().into());
            sent.await.unwrap().await.unwrap();
            message.double_ack().await.unwrap();
        });
        let mut worker = worker(&home, &format!("{} --fetch-agents", broker.flag()));
        arena.expect_note(saying);
        worker.expect_note(saying);
        assert!(
            worker.stop().err.contains("Stopped after 0 matches") && !home.path("ran").exists()
        );
    }
}

#[test]
#[ignore = "needs nats-server"]
fn an_agent_that_fails_only_on_a_worker_forfeits_nothing() {
    let (home, broker) = (Home::new(), Broker::new());
    python_agent(&home, "class/ann", "open('.weights'); return legal[0]");
    home.write("class/ann/.weights", "");
    python_agent(&home, "class/bo", "raise ValueError");
    let _worker = worker(&Home::new(), &format!("{} --fetch-agents", broker.flag()));
    let line = format!(
        "{SMALL} --agents class --agent random --gauntlet random --games 4 --seed 1 --json"
    );
    let done = home.run(&format!("{line} {}", broker.flag()));
    assert!(
        done.err.contains("ann failed on a worker but not here (FileNotFoundError"),
        "{done:?}"
    );
    assert!(!done.err.contains("bo failed"), "{done:?}");
    assert_eq!(done.json(), home.run(&line).json());
}

#[test]
#[ignore = "needs nats-server"]
fn an_agent_that_no_worker_can_play_holds_up_no_others() {
    let (home, broker) = (Home::new(), Broker::new());
    python_agent(&home, "class/ann", "return legal[0]");
    // It waits at the pipe in its last match against the two that workers have.
    let counts = "import os; os.makedirs(f'.seen/{match}', exist_ok=True); \
        len(os.listdir('.seen')) == 40 and not os.path.exists('.done') and (open('gate').read(), os.mkdir('.done')); \
        return legal[0]";
    python_agent(&home, "others/bo", counts);
    home.shell("sed -i 's/rng.seed(.*/global match; match = message[\"match\"]/' others/bo/bot.py");
    let pipe = home.pipe("others/bo/gate");
    let agents = "--agent class/ann --agent random --agent greedy --agent others/bo";
    let _lacking = worker(&home, &format!("{} --agents others --jobs 1", broker.flag()));
    let arena = home.start(&format!("{SMALL} {agents} --games 20 --json {}", broker.flag()));
    let (reached, is_reached) = std::sync::mpsc::channel();
    std::thread::spawn(move || reached.send(std::fs::write(pipe, "")));
    is_reached.recv_timeout(std::time::Duration::from_secs(60)).unwrap().unwrap();
    let _able = worker(&home, &format!("{} --agents class --agents others", broker.flag()));
    assert_eq!(arena.wait().json()["games"], 120);
}

#[test]
#[ignore = "needs nats-server"]
fn an_agent_that_changes_before_it_is_fetched_stops_the_arena() {
    let (home, broker) = (Home::new(), Broker::new());
    python_agent(&home, "ann", "return legal[0]");
    let mut arena = home.start(&format!("{SMALL} --agent ./ann {}", broker.flag()));
    arena.expect_note("Waiting for a worker");
    python_agent(&home, "ann", "return legal[-1]");
    let _worker = worker(&Home::new(), &format!("{} --fetch-agents", broker.flag()));
    arena.wait().fails(1, &["the files of `ann` have changed", "--watch"]);
}
