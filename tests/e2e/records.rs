//! Times in journals, and the records that are worked out from them.

use std::fs;

use itertools::Itertools;
use serde_json::{Value, json};

use crate::support::{Client, Home, Pty};

/// The first click wins, since only that cell has no mine.
const ONE_CLICK: &str = "play minesweeper --set rows=4 --set cols=4 --set mines=15";

fn stats(home: &Home, game: &str) -> Vec<Value> {
    let records = home.run(&format!("stats {game} --json")).json()["records"].take();
    serde_json::from_value(records).unwrap()
}

fn figures(row: &Value) -> Value {
    ["played", "wins", "streak", "best_streak", "best_ms"].map(|key| row[key].clone()).into()
}

/// Rewrites the journals that are not yet named `kept-…`, and names them so.
fn rewrite_new(home: &Home, change: impl Fn(&mut Value)) {
    for path in home.logs("jsonl") {
        let name = path.file_name().unwrap().to_str().unwrap();
        if !name.starts_with("kept-") {
            let text = fs::read_to_string(&path).unwrap();
            let mut lines = text.lines().map(|line| {
                let mut record = serde_json::from_str(line).unwrap();
                change(&mut record);
                format!("{record}\n")
            });
            home.write(&format!("logs/kept-{name}"), lines.join(""));
            fs::remove_file(path).unwrap();
        }
    }
}

/// Plays `script`, and makes each of its actions take `ms`. Returns what was printed.
fn play_timed(home: &Home, line: &str, script: &str, ms: u64) -> String {
    let said = home.feed(line, script).ok().out;
    rewrite_new(home, |record| {
        if record["type"] == "act" {
            assert!(record["ms"].is_u64(), "{record}");
            record["ms"] = ms.into();
        }
    });
    said
}

#[test]
fn wins_streaks_and_best_times_are_counted_from_the_first_action() {
    let home = Home::new();
    assert!(home.run("stats").ok().out.contains("No records yet"));
    let (win, loss) = ("f 1 1\nf 2 2\n0 0\n", "f 1 1\nresign\n");
    assert!(play_timed(&home, ONE_CLICK, win, 40_000).contains("New best time"));
    let said = play_timed(&home, ONE_CLICK, win, 31_000);
    assert!(said.contains("It was 1:20. Won 2 of 2; 2 in a row."), "{said}");
    let said = play_timed(&home, ONE_CLICK, loss, 1);
    assert!(said.contains("Your best time is 1:02. Won 2 of 3; longest streak 2."), "{said}");
    play_timed(&home, ONE_CLICK, win, 50_000);
    // Neither one that is given up at once nor an unfinished one counts.
    play_timed(&home, ONE_CLICK, "resign\n", 1);
    play_timed(&home, ONE_CLICK, "f 1 1\n", 1);

    let [row] = stats(&home, "").try_into().unwrap();
    assert_eq!(figures(&row), json!([4, 3, 1, 2, 62_000]));
    assert!(row["level"].as_str().unwrap().contains("rows=4, cols=4, mines=15"), "{row}");
    let table = home.run("stats MINESWEEPER").ok().out;
    assert!(table.split_whitespace().join(" ").contains("4 3 1 2 1:02"), "{table}");
    assert!(stats(&home, "battleship").is_empty());
    assert!(home.run("stats Battleship").ok().out.starts_with("No records of battleship yet."));
    home.run("stats minesweper").fails(2, &["did you mean"]);
    home.run("stats --log-dir nowhere").fails(1, &["cannot read nowhere"]);
}

#[test]
fn a_win_with_help_counts_but_sets_no_record() {
    let seeded = format!("{ONE_CLICK} --seed 1");
    let cases: [(&[(&str, &str)], &str); 4] = [
        (&[(ONE_CLICK, "hint\n0 0\n")], "you used a hint"),
        (&[(ONE_CLICK, "f 1 1\nhint 2 2\nquit\n"), ("resume", "0 0\n")], "you used a hint"),
        (&[(&seeded, "f 1 1\nquit\n"), ("resume", "0 0\n")], "the seed was chosen"),
        (&[("resume sauv.dat", "3 4\n")], "the game was imported"),
    ];
    for (runs, why) in cases {
        let home = Home::new();
        home.write("sauv.dat", crate::minesweeper::save(&[(0, 0)]));
        let said = runs.iter().map(|(line, script)| home.feed(line, script).ok().out).join("");
        assert!(said.contains(&format!("No record, since {why}. Won 1 of 1.")), "{said}");
        assert_eq!(figures(&stats(&home, "")[0]), json!([1, 1, 0, 0, null]), "{why}");
        home.run(&format!("replay {} --verify", home.journal().display())).ok();
    }
}

#[test]
fn a_match_that_another_player_began_sets_no_record() {
    let home = Home::new();
    home.host(&format!("{ONE_CLICK} --seat remote")).0.stop().ok();
    let said = home.feed("resume --seat human --listen 127.0.0.1:0", "0 0\n").ok().out;
    assert!(said.contains("No record, since the players changed."), "{said}");
}

#[test]
fn a_hint_on_the_full_screen_or_from_the_host_is_in_the_journal() {
    let home = Home::new();
    let mut game = Pty::start(&home, ONE_CLICK, &[]);
    game.see("Your turn");
    game.press("hh ").see("No record, since you used a hint.");
    game.press("n").see("Your turn");
    game.press(" ").see("New best time: 0.0 s! Won 2 of 2.");

    let home = Home::new();
    let (_host, address) = home.host(&format!("{ONE_CLICK} --seat remote"));
    let (mut guest, _) = Client::join(&address, "Bo");
    guest.prompt();
    guest.ask(json!({"type": "hint"}), "hint");
    guest.ask(json!({"type": "act", "id": 0, "action": "reveal 0,0"}), "update");
    assert_eq!(home.records("hint"), [json!({"type": "hint", "seat": 0})]);
}

#[test]
fn old_journals_count_without_times_and_copies_and_junk_do_not() {
    let home = Home::new();
    home.feed(ONE_CLICK, "f 1 1\n0 0\n").ok();
    rewrite_new(&home, |record| drop(record.as_object_mut().unwrap().remove("ms")));
    let text = fs::read_to_string(home.journal()).unwrap();
    home.write("logs/copy.jsonl", &text);
    home.write("logs/junk.jsonl", b"\0\xff\n");
    home.write(
        "logs/damaged.jsonl",
        text.replace("\"match\":\"", "\"match\":\"x").replace("\"seat\":0", "\"seat\":9"),
    );
    home.run(&format!("{ONE_CLICK} --seat expert")).ok();
    let [row] = stats(&home, "").try_into().unwrap();
    assert_eq!(figures(&row), json!([1, 1, 1, 1, null]));
}

#[test]
fn records_are_kept_by_the_opponents_whatever_the_seats_and_names() {
    let home = Home::new();
    for seats in ["Ana=human --seat greedy", "Bo=greedy --seat human", "human --seat random"] {
        let said = home.feed(&format!("play battleship --seat {seats}"), "auto\na1\nresign\n");
        assert!(said.ok().out.contains("  1 shot, resigned\n"));
    }
    let script = "\nauto\n\nauto\n\nresign\n";
    let said = home.feed("play battleship --seat Ana=human --seat Bo=human", script).ok().out;
    assert!(said.contains("Ana has won 0 of 1.\nBo has won 1 of 1."), "{said}");
    assert!(home.run("stats").ok().out.contains("standard, with Easy (random)"));
    let rows = stats(&home, "battleship");
    let rows =
        rows.iter().map(|row| json!([row["player"], row["others"], row["played"], row["wins"]]));
    assert_eq!(
        Value::from_iter(rows),
        json!([
            [null, ["greedy"], 2, 0],
            [null, ["random"], 1, 0],
            ["Ana", ["Bo"], 1, 0],
            ["Bo", ["Ana"], 1, 1]
        ])
    );
}

#[test]
fn a_resumed_timer_goes_on_and_the_menu_shows_the_time() {
    let home = Home::new();
    play_timed(&home, ONE_CLICK, "f 1 1\nf 2 2\nf 3 3\n", 30 * 60_000);
    let mut game = Pty::start(&home, "", &[]);
    game.click_on("Continue").click_on("saved just now").see(" 60:");
    game.press(" ").see("New best time: 60:");
    game.press("q").click_on("Replays").see("Player 1 won in 60:");
    let picture = game.press("q").click_on("Records").see("Best time");
    assert!(picture.split_whitespace().join(" ").contains("1 1 1 1 60:"), "{picture}");
}

#[test]
fn the_time_spent_before_leaving_counts() {
    let home = Home::new();
    let mut game = Pty::start(&home, ONE_CLICK, &[]);
    game.see("Your turn");
    game.press("f").see(" 0:02");
    assert_eq!(game.press("q").exit_code(), 0);
    let [elapsed] = home.records("elapsed").try_into().unwrap();
    assert!(elapsed["ms"].as_u64().unwrap() >= 1000, "{elapsed}");

    rewrite_new(&home, |record| {
        if record["ms"].is_u64() {
            record["ms"] = if record["type"] == "elapsed" { 90 * 60_000 } else { 0 }.into();
        }
    });
    let mut game = Pty::start(&home, "resume", &[]);
    game.see(" 90:");
    game.press("ff ").see("New best time: 90:");
}

#[test]
fn a_series_shows_its_score_at_the_host_and_the_guest() {
    let (home, away) = (Home::new(), Home::new());
    let line = "play battleship --seat Ana=human --seat remote --listen 127.0.0.1:0";
    let mut ana = Pty::start(&home, line, &[]);
    let waiting = ana.see("waiting for a player");
    let address = waiting.split("listening on ").nth(1).unwrap().split(' ').next().unwrap();
    let mut bo = Pty::start(&away, &format!("join {address} --name Bo"), &[]);
    bo.see("Place the carrier");
    ana.see("Place the carrier");
    assert!(!ana.press("Ry").see("Bo wins!").contains("Series"));
    bo.see("Bo wins!");
    for player in [&mut ana, &mut bo] {
        player.press("n");
    }
    for player in [&mut ana, &mut bo] {
        player.see("Series: Bo leads 1–0");
    }
    ana.press("Ry").see("Series: Bo leads 2–0");
    bo.see("Series: Bo leads 2–0");
}

#[test]
fn opening_a_save_that_is_already_decided_counts_nothing() {
    let home = Home::new();
    home.feed(ONE_CLICK, "0 0\n").ok();
    home.run(&format!("export {} sauv.dat", home.journal().display())).ok();
    let before = stats(&home, "minesweeper");
    home.run("resume sauv.dat").ok();
    assert!(before.len() == 1 && stats(&home, "minesweeper") == before);
}
