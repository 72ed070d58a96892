use std::collections::HashSet;
use std::fs;

use rustix::process::Signal;
use serde_json::{Value, json};

use super::{column, rows, standings};
use crate::support::Home;

const THREE: &str = "arena battleship --agent random --agent greedy --agent random --seed 9 --json";

#[test]
fn every_seed_is_played_in_every_seating() {
    for (line, matches, seatings, each) in [
        ("battleship --agent greedy --agent random --players 1 --games 5", 10, 2, 5),
        ("battleship --agent greedy --agent random --agent random --games 5", 18, 2, 12),
        (
            "naval-war --agent greedy --agent random --agent random --agent greedy --games 7",
            48,
            6,
            36,
        ),
    ] {
        let home = Home::new();
        let done = home.run(&format!("arena {line} --out out --json"));
        assert!(
            done.err.starts_with(&format!("{matches} matches")) && done.out.lines().count() == 1,
            "{done:?}"
        );
        let result = done.json();
        assert_eq!(result["games"], matches);
        assert!(column(&result, "games").iter().all(|games| games == each));
        let rows = rows(&home, "out/matches.csv");
        let seats = (rows[0].len() - 4) / 6;
        let seated = |row: &csv::StringRecord| {
            row.iter().skip(4).step_by(5).take(seats).collect::<Vec<_>>().join(" ")
        };
        for sample in rows.chunks(seatings) {
            assert!(sample.iter().all(|row| row[1] == sample[0][1]));
            assert_eq!(sample.iter().map(seated).collect::<HashSet<_>>().len(), seatings);
        }
        home.run(&format!("replay out/{} --verify", &rows[matches - 1][3])).ok();
    }
}

#[test]
fn one_seed_gives_the_same_results_with_any_number_of_jobs() {
    let line = "arena battleship --agent expert --agent $ROOT/agents/starter --agent random --agent random --games 6 --seed 3 --json";
    let home = Home::new();
    let [one, four] = [1, 4].map(|jobs| home.run(&format!("{line} --jobs {jobs}")).json());
    assert_eq!(one, four);
    assert_eq!(column(&one, "name"), ["expert", "starter", "random", "random#2"]);
    assert!(home.logs("jsonl").is_empty());
}

#[test]
fn a_stopped_tournament_resumes_and_counts_each_match_once() {
    let home = Home::new();
    let line = format!("{THREE} --games 2000");
    let whole = standings(home.run(&line).json());

    assert_eq!(home.run(&format!("{line} --out out --max-matches 101")).json()["games"], 100);
    for signal in [Signal::INT, Signal::KILL] {
        let mut run = home.start(&format!("{line} --out out"));
        run.expect_note("played already");
        // Let it run for as long as this smaller tournament takes.
        home.run(&format!("{THREE} --games 50")).ok();
        run.signal(signal);
        run.wait();
    }
    let progress = fs::read(home.path("out/progress.log")).unwrap();
    home.write("out/progress.log", &progress[..progress.len() - 9]);
    assert_eq!(standings(home.run(&format!("{line} --out out")).json()), whole);
    let numbers: Vec<_> =
        rows(&home, "out/matches.csv").iter().map(|row| row[0].to_owned()).collect();
    assert_eq!((numbers.len(), numbers.iter().collect::<HashSet<_>>().len()), (6000, 6000));
    assert_eq!(fs::read_dir(home.path("out/journals")).unwrap().count(), 6000);
}

#[test]
fn a_folder_keeps_its_seed_and_refuses_another_tournament() {
    let home = Home::new();
    let line = "arena battleship --agent random --agent greedy --games 4 --out out --json";
    assert_eq!(standings(home.run(line).json()), standings(home.run(line).json()));
    let before = fs::read(home.path("out/matches.csv")).unwrap();
    for (change, expected) in
        [("--seed 1", "seed"), ("--players 1", "players"), ("--set size=9", "options")]
    {
        home.run(&format!("{line} {change}")).fails(2, &["different tournament", expected]);
    }
    assert_eq!(fs::read(home.path("out/matches.csv")).unwrap(), before);
    home.write("mine/report.html", "mine");
    home.run("arena battleship --out mine").fails(2, &["report.html"]);
}

#[test]
fn two_agents_get_a_verdict_and_the_sequential_test_stops_early() {
    let home = Home::new();
    let duel = |first, second, flags| {
        home.run(&format!("arena battleship --agent {first} --agent {second} --seed 1 {flags}"))
    };
    assert!(
        duel("$ROOT/agents/hunter", "random", "--games 20")
            .ok()
            .out
            .contains("hunter is better than random")
    );
    assert!(
        duel("random", "greedy", "--players 1").ok().out.contains("random is worse than greedy")
    );
    assert!(duel("random", "random", "--games 4").ok().out.to_lowercase().contains("undecided"));
    for (first, second, decision) in [("greedy", "random", "H1"), ("random", "greedy", "H0")] {
        let result = duel(first, second, "--sprt -5,20 --json").json();
        assert!(result["sprt"] == decision && result["games"].as_u64().unwrap() < 1000, "{result}");
        assert!(column(&result, "elo").iter().all(Value::is_f64));
    }
}

#[test]
fn invalid_arguments_are_reported_before_any_match() {
    for (flags, expected) in [
        ("--agent random --agent exec:no-such-program", "no program `no-such-program`"),
        (
            "--agent random --agent 'exec:python3 -c \"import nothing\"' --sprt 0,10",
            "`python3` does not start: it exited: ModuleNotFoundError: No module named 'nothing'",
        ),
        ("--agent random --agent human", "for agents"),
        ("--agent random --players 2", "need 2 agents"),
        ("--players 3", "1 to 2 seats"),
        ("--agent random --sprt 0,10", "needs two agents"),
        ("--games 0", "must be from 1"),
        ("--agents nowhere", "cannot read nowhere"),
    ] {
        let home = Home::new();
        let done = home.run(&format!("arena battleship {flags} --out out"));
        done.fails(2, &[expected]);
        assert!(done.out.is_empty() && !home.path("out").exists());
    }
}

#[test]
fn a_late_answer_costs_one_match_and_an_early_exit_none() {
    let home = Home::new();
    home.faulty_agent("agents/late", "late", "");
    home.faulty_agent("agents/brief", "one-match", "");
    let result = home
        .run("arena battleship --agent late --agent brief --games 8 --jobs 1 --clock 1s --json")
        .json();
    assert_eq!(column(&result, "forfeits"), [1, 0]);
}

#[test]
fn an_illegal_action_forfeits_in_a_reused_process() {
    let home = Home::new();
    home.faulty_agent("agents/bot", "second-match", "");
    let shown = home.run("arena battleship --agent bot --games 2 --jobs 1").ok().out;
    assert!(shown.contains("received: dance") && shown.contains("hint: "), "{shown}");
}

#[test]
fn a_process_plays_many_matches_but_never_a_seed_twice() {
    let home = Home::new();
    home.faulty_agent("agents/bot", "diary", "");
    home.run("arena battleship --agent bot --agent random --set size=5 --set fleet=[2] --games 128 --jobs 1 --out out").ok();
    let log = fs::read_to_string(home.path("agents/bot/diary")).unwrap();
    let seeds: std::collections::HashMap<_, _> = (fs::read_dir(home.path("out/journals")).unwrap())
        .map(|journal| Home::records_in(&journal.unwrap().path(), "header").remove(0))
        .map(|header| (header["match"].clone(), header["seed"].clone()))
        .collect();
    let played = log.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let played: HashSet<_> =
        played.map(|seated| (seated["pid"].clone(), seeds[&seated["match"]].clone())).collect();
    assert_eq!(played.len(), 128);
    assert!(played.iter().map(|(pid, _)| pid).collect::<HashSet<_>>().len() <= 32);
}

#[test]
#[cfg(target_os = "linux")]
fn a_class_of_sixty_plays_with_few_processes_and_without_its_broken_agents() {
    let home = Home::new();
    (0..60).for_each(|student| home.faulty_agent(&format!("class/s{student:02}"), "census", ""));
    home.faulty_agent("class/crashes", "no-hello", "");
    home.write("class/empty/notes.txt", "");
    home.write("class/garbled/agent.toml", "command = python3");
    home.write("class/.DS_Store", "");
    let done = home.run("arena battleship --agents class --set size=5 --set fleet=[2] --max-matches 20 --jobs 2 --json");
    for skipped in ["skipped crashes: it exited: ImportError", "skipped empty", "skipped garbled"] {
        assert!(done.err.contains(skipped), "{}", done.err);
    }
    let result = done.json();
    assert_eq!((column(&result, "name").len(), &result["games"]), (60, &json!(20)));
    let alive = fs::read_to_string(home.path("alive")).unwrap();
    assert!(
        alive.lines().count() > 90 && alive.lines().all(|count| count.parse::<u32>().unwrap() <= 4),
        "{alive}"
    );
}

#[test]
fn names_and_reasons_stay_text_in_every_file() {
    let home = Home::new();
    home.faulty_agent("agents/bot", "debug", "");
    let agent = |(name, player)| format!("[[agents]]\nname = \"{name}\"\nplayer = '{player}'\n");
    let agents =
        [("=1+1", "random"), ("<script>", "bot"), ("../x", "greedy"), ("Zoë\\u001b[2J", "random")]
            .map(agent);
    home.write(
        "t.toml",
        format!("game = 'battleship'\ngames = 2\nout = 'out'\n{}", agents.concat()),
    );
    let shown = home.run("arena t.toml").ok().out;
    let read = |name: &str| fs::read_to_string(home.path("out").join(name)).unwrap();
    let report = read("report.html");
    assert!(
        report.contains("&lt;script&gt;")
            && !report.contains("<script")
            && report.contains("thinking...")
    );
    for text in [&shown, &report, &read("matches.csv"), &read("standings.csv")] {
        assert!(text.contains("Zoë") && !text.contains('\x1b'));
    }
    let cells = [rows(&home, "out/matches.csv"), rows(&home, "out/standings.csv")].concat();
    assert!(cells.iter().flatten().all(|cell| !cell.starts_with('=')));
    assert_eq!(fs::read_dir(home.path("out")).unwrap().count(), 8);
}

#[test]
fn the_bundled_tournament_runs() {
    let result = Home::new().run("arena $ROOT/config/tournament.toml --games 2 --json").json();
    assert_eq!((&result["games"], column(&result, "forfeits")), (&json!(20), vec![json!(0); 5]));
}

#[test]
fn a_tournament_with_a_long_fraction_in_its_settings_resumes() {
    let home = Home::new();
    home.faulty_agent("agents/bot", "none", "[settings]\nw = 0.9452706955539223");
    let line = "arena battleship --agent bot --games 2 --out out --json";
    assert_eq!(standings(home.run(line).json()), standings(home.run(line).json()));
}

#[test]
fn the_standings_give_each_agents_times_and_keep_them() {
    let home = Home::new();
    let starter = include_str!("../../../agents/starter/bot.py");
    let slow = "import time; time.sleep(0.05 if 'place auto' in legal else 0); return legal[0]";
    home.write("slow.py", starter.replace("return rng.choice(legal)", slow));
    let line = "arena battleship --agent random --agent slow.py --games 2 --out out";
    let times = || {
        let row = rows(&home, "out/standings.csv").into_iter().find(|row| &row[0] == "slow");
        [15, 16].map(|column| row.as_ref().unwrap()[column].parse::<f64>().unwrap())
    };
    home.run(line).ok();
    let [mean, worst] = times();
    assert!(worst >= 50.0 && mean > 0.0 && mean < worst, "{mean}, {worst}");

    let shown = home.run(line).ok().out;
    let report = fs::read_to_string(home.path("out/report.html")).unwrap();
    assert!(shown.contains("ms/action") && report.contains("Worst ms"), "{shown}");
    assert_eq!(times(), [mean, worst]);

    home.shell(r#"cp -r "$ROOT/tests/tournament" old"#);
    let old = "arena battleship --agent random --agent greedy --games 8 --max-matches 4 --out old";
    assert!(!home.run(old).ok().out.contains("ms/action"));
}

#[test]
fn a_setting_that_the_agent_lacks_gets_one_warning() {
    let home = Home::new();
    home.faulty_agent(
        "agents/bot",
        "none",
        "[settings]\ndepth = 1\nfree = {}\nweights = { hit = 1 }",
    );
    let agent = "[[agents]]\nplayer = 'bot'\n\
        settings = { dpeth = 2, Depth = 3, free = { any = 1 }, weights = { hits = 2 } }\n";
    home.write("t.toml", format!("game = 'battleship'\ngames = 2\n{agent}{agent}"));
    let said = home.run("arena t.toml").ok().err;
    let warnings: Vec<_> = said.lines().filter(|line| line.starts_with("warning")).collect();
    assert_eq!(warnings.len(), 2, "{said}");
    assert!(
        warnings[0].contains("`bot` is given the unknown setting `dpeth`; did you mean `depth`?")
    );
    assert!(warnings[1].contains("`hits`; did you mean `hit`?"));
}

const TEST_OF_THREE: &str =
    "--agent random --agent random --agent greedy --sprt 0,1 --seed 1 --json";

#[test]
fn a_sequential_test_plays_only_the_matches_that_compare_its_agents() {
    for (game, more, games) in [
        ("battleship", "", json!([6, 6, 0])),
        ("battleship", "--players 1", json!([6, 6, 0])),
        ("naval-war", "--agent random", json!([12, 12, 6, 6])),
    ] {
        let done = Home::new().run(&format!("arena {game} {TEST_OF_THREE} {more} --games 6"));
        assert_eq!(done.err.contains("do not play: greedy"), games[2] == 0, "{done:?}");
        assert_eq!(json!(column(&done.json(), "games")), games);
    }
}

/// The folders were made by version 0.1.0, which played every set.
#[test]
fn a_sequential_test_that_played_every_set_resumes() {
    for (players, played, games) in [(2, 6, [10, 10, 4]), (1, 6, [7, 7, 2])] {
        let home = Home::new();
        home.shell(&format!(r#"cp -r "$ROOT/tests/sequential/players-{players}" out"#));
        let line =
            format!("arena battleship {TEST_OF_THREE} --players {players} --games 20 --out out");
        let limit = games.iter().sum::<u64>() / players;
        let done = home.run(&format!("{line} --max-matches {limit}"));
        assert!(done.err.contains(&format!("{played} are played already")), "{done:?}");
        assert_eq!(column(&done.json(), "games"), games);
        let all = column(&home.run(&line).json(), "games");
        assert_eq!(all[2], games[2]);
        let numbers: Vec<_> =
            rows(&home, "out/matches.csv").iter().map(|row| row[0].to_owned()).collect();
        assert_eq!(numbers.len(), numbers.iter().collect::<HashSet<_>>().len());
    }
}

#[test]
fn a_thousand_entrants_get_ratings_and_a_report_of_modest_size() {
    let home = Home::new();
    let agents = "--agent greedy --agent random ".repeat(500);
    let line = format!(
        "arena battleship {agents} --max-matches 2000 --seed 1 --out out --replays 0 --json"
    );
    let ratings: Vec<_> =
        column(&home.run(&line).json(), "elo").iter().map(|elo| elo.as_f64().unwrap()).collect();
    let greedy: f64 = ratings.iter().step_by(2).sum();
    assert!(greedy / 500.0 > 50.0 && ratings.iter().sum::<f64>().abs() < 1e-6, "{greedy}");
    assert!(fs::metadata(home.path("out/report.html")).unwrap().len() < 3_000_000);
}
