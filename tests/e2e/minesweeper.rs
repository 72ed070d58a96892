use std::fs;

use itertools::Itertools;
use serde_json::json;

use crate::support::{Client, Home, Pty};

/// A `sauv.dat` of 4 rows of 5, with these mines and nothing revealed.
pub fn save(mines: &[(u8, u8)]) -> Vec<u8> {
    let cells = (0..4_u8).cartesian_product(0..5_u8).flat_map(|(row, col)| {
        let near = mines.iter().filter(|(r, c)| r.abs_diff(row) < 2 && c.abs_diff(col) < 2);
        [mines.contains(&(row, col)).into(), 0, 0, near.count() as u8]
    });
    [4, 5, mines.len() as u8].into_iter().chain(cells).collect()
}

fn with_save() -> Home {
    let home = Home::new();
    home.write("sauv.dat", save(&[(0, 0), (0, 2)]));
    home
}

#[test]
fn an_imported_game_is_saved_resumed_won_and_replayed() {
    let home = with_save();
    let first = home.feed("resume sauv.dat", "3 4\nf 0 0\nhint 0 1\n9 9\nquit\n").ok().out;
    for said in ["Mines left: 1", "0,1: safe.", "! 9,9 is off the grid"] {
        assert!(first.contains(said), "{first}");
    }
    let result = home.feed("resume --json", "f 0 2\n1 1\n").json();
    assert_eq!(
        (&result["outcome"][0]["result"], &result["outcome"][0]["score"]),
        (&json!("win"), &json!(18))
    );
    assert_eq!(fs::read(home.path("sauv.dat")).unwrap(), save(&[(0, 0), (0, 2)]));
    home.run(&format!("replay {} --verify", home.journal().display())).ok();
}

#[test]
fn a_save_exports_to_the_same_bytes_and_overwrites_only_with_force() {
    let home = Home::new();
    let bytes = save(&[(1, 1), (3, 4)]);
    home.write("save.txt", format!("\u{feff}{}\r\n", bytes.iter().join(" \r\n")));
    home.run("resume save.txt").ok();
    let journal = home.journal().display().to_string();
    home.write("out.dat", "precious");
    home.run(&format!("export {journal} out.dat")).fails(1, &["out.dat exists", "--force"]);
    assert_eq!(fs::read(home.path("out.dat")).unwrap(), b"precious");
    home.run(&format!("export {journal} {journal} --force")).fails(1, &["is a journal"]);
    for (out, flag) in [("new.dat", ""), ("out.dat", "--force")] {
        home.run(&format!("export {journal} {out} {flag}")).ok();
        assert_eq!(fs::read(home.path(out)).unwrap(), bytes);
    }
    home.run("export $ROOT/tests/journals/battleship.jsonl x.dat").fails(1, &["has no save file"]);
}

#[test]
fn a_bad_save_is_refused_with_its_name_place_and_cause() {
    let (home, good) = (Home::new(), save(&[(0, 0)]));
    for (bytes, says) in [
        (good[..40].to_vec(), "offset 40: it is too short"),
        ([&good[..], &[0]].concat(), "offset 83: it is too long"),
        ([&good[..9], &[7], &good[10..]].concat(), "offset 9: `mark` of cell 0,1"),
        (b"4 5 1\n0 x".to_vec(), "line 2, number 5: `x` is not a number"),
    ] {
        home.write("bad.dat", &bytes);
        home.run("resume bad.dat").fails(1, &["bad.dat", says]);
        assert_eq!(fs::read(home.path("bad.dat")).unwrap(), bytes);
    }
    assert!(home.logs("jsonl").is_empty());
}

#[test]
fn the_mines_of_an_imported_game_change_no_byte_that_its_player_is_sent() {
    let heard = |mines: &[(u8, u8)]| {
        let home = Home::new();
        home.write("sauv.dat", save(mines));
        let (_host, address) = home.host("resume sauv.dat --seat remote");
        let (mut player, mut seated) = Client::join(&address, "Ana");
        (seated["match"], seated["token"]) = (json!(null), json!(null));
        let start = player.expect("update");
        player.act(0, "reveal 0,1");
        json!([seated, start, player.expect("update")])
    };
    assert_eq!(heard(&[(0, 0), (3, 4)]), heard(&[(1, 2), (2, 4)]));
}

#[test]
fn a_lost_game_shows_its_mines_and_offers_another() {
    let home = with_save();
    let told = home.feed("resume sauv.dat", "f 3 3\n0 0\nwhat\ny\nf 1 1\nnew\nf 2 2\n").ok().out;
    for said in [" 0[!]# * # # 0", " 3 # # # X # 3", "Play again? [y/N] what\n! the game is over"] {
        assert!(told.contains(said), "{told}");
    }
    let games = home.logs("jsonl").into_iter().map(|it| Home::actions_in(&it, 0).join("; "));
    assert_eq!(games.sorted().collect_vec(), ["mark 1,1", "mark 2,2", "mark 3,3; reveal 0,0"]);
    assert!(home.run("resume").ok().out.contains(" 2 # # F # # 2"), "only the last is unfinished");
}

#[test]
fn a_guest_starts_a_new_game_at_a_server() {
    let (server, guest) = (Home::new(), Home::new());
    let (_server, address) = server.serve("");
    guest.feed(&format!("join {address} --new minesweeper"), "f 1 1\nnew\nf 2 2\n").ok();
    let games = server.logs("jsonl").into_iter().flat_map(|it| Home::actions_in(&it, 0));
    assert_eq!(games.sorted().collect_vec(), ["mark 1,1", "mark 2,2"]);
}

#[test]
fn the_next_launch_offers_the_saved_game_until_it_is_finished() {
    let home = with_save();
    home.feed("resume sauv.dat", "f 3 3\n").ok();
    let launch = || Pty::start(&home, "play minesweeper --console", &[("NO_COLOR", "1")]);
    for (choice, board) in [("n", "9 rows of 9"), ("", "4 rows of 5")] {
        let mut game = launch();
        game.answer("Continue it, or start a new one?", choice);
        game.answer(board, if choice == "n" { "quit" } else { "0 0\rn" });
        assert_eq!(game.exit_code(), 0);
    }
    assert!(!launch().expect("9 rows of 9").contains("Continue"));
}

#[test]
fn an_impossible_board_is_refused_with_its_limit() {
    let line = "play minesweeper --set mines=73 --set first_click=opening";
    Home::new().run(line).fails(2, &["from 1 to 72"]);
}

#[test]
fn another_programs_format_is_refused_with_the_formats_that_there_are() {
    let home = with_save();
    home.run("resume sauv.dat").ok();
    let export = |out: &str| home.run(&format!("export {} {out}", home.journal().display()));
    for name in ["game.mbf", "game.AVF", "game.rawvf"] {
        export(name).fails(1, &["is not supported", "sauv.dat"]);
        assert!(!home.path(name).exists());
        home.write(name, [8, 8, 0, 1, 3, 4]);
        let done = home.run(&format!("resume {name}"));
        done.fails(1, &["is not supported", "journals (.jsonl) and minesweeper's sauv.dat"]);
        assert!(!done.err.contains("offset"), "{}", done.err);
    }
    assert!(export("game.xyz").ok().err.contains("in the sauv.dat format"));
    fs::copy(home.path("game.xyz"), home.path("game.mbf")).unwrap();
    home.run("resume game.mbf --no-log").ok();

    let pipe = home.pipe("pipe");
    export("pipe --force").fails(1, &["is not a plain file"]);
    assert!(!pipe.is_file());
}

#[test]
fn expert_wins_every_grid_that_needs_no_guess() {
    let home = Home::new();
    for seed in 0..8 {
        let line = format!("play minesweeper --preset expert-no-guess --seat expert --seed {seed}");
        assert_eq!(home.run(&format!("{line} --json")).json()["outcome"][0]["result"], "win");
    }
    let line = "play minesweeper --preset expert-no-guess --set mines=121";
    home.run(line).fails(2, &["from 1 to 120", "no_guess"]);
}

#[test]
fn a_loss_is_reviewed_in_the_console_and_in_its_replay() {
    let home = with_save();
    let told = home.feed("resume sauv.dat", "3 4\n0 0\n").ok().out;
    let replayed = home.run(&format!("replay {}", home.journal().display())).ok().out;
    for text in [told, replayed] {
        assert!(text.contains("Avoidable. The numbers proved 0,1 safe."), "{text}");
    }
}
