use std::fs;
use std::process::Stdio;

use rustix::process::Signal;
use serde_json::json;

use crate::support::{Home, Process, Pty, cells};

#[test]
fn a_script_is_read_line_by_line_to_the_end_of_the_match() {
    let script: String = cells().map(|cell| cell + "\r\n").collect();
    let done = Home::new().feed("play battleship --json", &format!("\u{feff}auto\r\n{script}"));
    assert!(done.out.contains("Player 1 fires at A1") && done.out.contains("expert fires at"));
    assert!(done.out.contains(" wins!\n") && !done.out.contains('\x1b'));
    assert!(done.json()["outcome"].is_array());
}

#[test]
fn a_wrong_entry_gets_one_line_and_the_same_question() {
    let home = Home::new();
    let mut game = home.start("play battleship --seat Ana=human --no-log");
    let question = "[Ana] Fire at (A1-H8): ";
    game.answer(question, "b7");
    game.expect(question);
    for entry in [&b"z9"[..], b"b7", b"\xff\x1b[2J", &[b'7'; 100_000]] {
        game.write(&[entry, b"\n"].concat());
        let reply = game.expect(question);
        let lines: Vec<_> = reply.lines().skip(1).collect();
        assert!(
            lines.len() == 2 && lines[0].starts_with("! ") && !reply.contains('\x1b'),
            "{reply}"
        );
    }
    game.enter("HELP");
    assert!(game.expect(question).contains("`quit`"));
}

#[test]
fn quitting_and_the_end_of_input_save_after_the_last_entry() {
    for script in ["auto\na1\nquit\nb2\n", "auto\na1\n", "auto\na1"] {
        let home = Home::new();
        let done = home.feed("play battleship --json", script);
        assert!(done.err.contains("playhouse resume logs/battleship-"), "{}", done.err);
        assert_eq!(done.json()["outcome"], json!(null));
        assert_eq!(home.actions_of(0), ["place auto", "fire A1"]);
    }
}

#[test]
fn empty_input_saves_even_while_a_guest_is_awaited() {
    for seats in ["", "--seat human --seat remote --listen 127.0.0.1:0"] {
        let home = Home::new();
        assert!(home.run(&format!("play battleship {seats}")).ok().err.contains("Saved."));
        assert_eq!(home.records("header").len(), 1);
    }
}

#[test]
fn each_signal_saves_and_quits() {
    for signal in [Signal::INT, Signal::TERM, Signal::HUP, Signal::QUIT] {
        let home = Home::new();
        let mut game = home.start("play battleship");
        game.answer("Place the carrier", "auto");
        game.expect("Fire at");
        game.signal(signal);
        assert!(game.wait().ok().err.contains("Saved."));
        assert_eq!(home.actions_of(0), ["place auto"]);
    }
}

#[test]
fn a_closed_output_saves_and_quits() {
    let home = Home::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = home.command("play naval-war");
    let mut game =
        command.stdin(Stdio::piped()).stdout(writer).stderr(Stdio::piped()).spawn().unwrap();
    let _open_input = game.stdin.take();
    let done = game.wait_with_output().unwrap();
    assert!(done.status.success() && String::from_utf8_lossy(&done.stderr).starts_with("Saved."));
}

#[test]
fn resigning_and_running_out_of_time_forfeit() {
    let resigned = Home::new().feed("play battleship --json", "auto\nresign\n");
    assert!(resigned.out.contains("Player 1 resigned.\n"));
    assert_eq!(resigned.json()["outcome"][0]["forfeit"], "resigned");

    let home = Home::new();
    let slow = home.start("play battleship --seat human --clock 50ms --json").wait();
    assert!(slow.out.contains("Player 1 ran out of time.\n"));
    assert_eq!(
        slow.json()["outcome"],
        json!([{"result": "loss", "rank": 1, "score": 0, "forfeit": "timeout"}])
    );
    assert!(home.run(&format!("replay {}", home.journal().display())).ok().out.contains("took: "));
}

#[test]
fn a_terminal_gets_colours_unless_told_otherwise() {
    let blue_water = "\x1b[34m~";
    for (env, is_coloured) in [(&[][..], true), (&[("NO_COLOR", "1")], false)] {
        let home = Home::new();
        let mut game = Pty::start(&home, "play battleship --console", env);
        let shown = game.expect("Place the carrier");
        assert_eq!(
            (shown.contains(blue_water), shown.contains('\x1b')),
            (is_coloured, is_coloured)
        );
        game.press("\x03");
        assert_eq!(game.exit_code(), 0);
    }
}

#[test]
fn names_are_sanitized_on_the_screen_and_in_the_journal() {
    for name in ["=1+1", "<script>", "../x", "Zoë", "\\u001b[2J"] {
        let home = Home::new();
        home.write(
            "m.toml",
            format!("game='battleship'\n[[seats]]\nname=\"{name}\"\nplayer='greedy'"),
        );
        let shown = name.replace("\\u001b", "\u{fffd}");
        let played = home.run("play m.toml").ok().out;
        let replayed = home.run(&format!("replay {}", home.journal().display())).ok().out;
        for out in [played, replayed] {
            assert!(out.contains(&format!("{shown} wins!")) && !out.contains('\x1b'), "{out}");
        }
    }
}

#[test]
fn diagnostics_go_to_the_log_folder_as_rust_log_says() {
    for (filter, has_steps) in [("info", false), ("playhouse=trace", true)] {
        let home = Home::new();
        let mut command = home.command("play battleship --seat greedy --json");
        command.env("RUST_LOG", filter);
        let done = Process::start(command).finish().ok();
        assert!(done.out.lines().count() == 1 && done.err.is_empty(), "{done:?}");
        let log = fs::read_to_string(home.path("logs/playhouse.log")).unwrap();
        let span = format!("match{{id={}", home.records("header")[0]["match"].as_str().unwrap());
        assert!(log.lines().all(|line| line.contains(&span)) && log.contains("ended"), "{log}");
        assert_eq!(log.contains("acted"), has_steps);
    }
}
