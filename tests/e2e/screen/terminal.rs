//! What holds on every screen.

use insta::assert_snapshot;
use rustix::process::Signal;

use super::*;

#[test]
fn every_way_out_restores_the_terminal() {
    let ways: [fn(&mut Pty); 5] = [
        |game| _ = game.press("q"),
        |game| _ = game.press("\x03"),
        |game| game.signal(Signal::TERM),
        |game| game.signal(Signal::HUP),
        |game| game.signal(Signal::INT),
    ];
    for line in ["", "play battleship", "replay $ROOT/tests/journals/naval-war.jsonl"] {
        for way in ways {
            let (_home, mut game) = start(line);
            game.see("q quit");
            way(&mut game);
            assert_eq!(game.exit_code(), 0);
            assert_eq!(game.screen().contains("playhouse resume"), line.starts_with("play"));
        }
    }
}

#[test]
fn a_suspended_match_waits_in_the_background_and_can_be_killed_there() {
    let home = Home::new();
    let script =
        r#""$0" play dungeon; bg; wait %1; fg; kill %1; bg; wait %1; echo "ended with $?""#;
    let mut game = Pty::in_shell(&home, script);
    game.see("p pause");
    game.press("\x1a").see("Paused");
    game.press("\x1a").expect("playhouse resume");
    game.expect("ended with 0");
    assert_eq!(game.exit_code(), 0);
}

#[test]
fn a_match_that_starts_in_the_background_waits_for_fg_or_kill() {
    let home = Home::new();
    let start = r#""$0" play battleship & wait %%"#;
    let script = format!("{start}; fg; {start}; kill %%; bg; wait %%; echo \"ended with $?\"");
    let mut game = Pty::in_shell(&home, &script);
    game.see("q quit");
    game.press("q").expect("ended with 0");
    assert_eq!(game.exit_code(), 0);
}

#[test]
fn a_signal_in_a_match_leaves_the_menu_too() {
    let (_home, mut game) = start("");
    game.see("q quit");
    game.press("\r\r").see("Surface");
    assert_eq!(game.press("\x03").exit_code(), 0);
    assert!(game.screen().contains("playhouse resume"));
}

#[test]
fn a_small_window_says_so_takes_no_move_and_recovers() {
    let (home, mut game) = start("play minesweeper");
    game.see("Your turn");
    assert_snapshot!("too_small", game.resize(40, 8).see("too small"));
    // Ctrl-L draws again, which shows that the key before it has been read.
    game.press("f\x0c").expect("too");
    game.expect("too");
    game.resize(80, 24).see("Your turn");
    game.press(&format!("{DOWN}f")).see("flags");
    assert_eq!(home.actions_of(0), ["mark 1,0"]);
}

#[test]
fn no_color_sends_no_colour_and_keeps_the_cursor_in_sight() {
    let home = Home::new();
    let [plain, coloured] = [&[("NO_COLOR", "1")][..], &[]].map(|env| {
        let mut game = Pty::start(&home, "play battleship --seat human --no-log", env);
        assert!(game.see("Your turn").contains("› ~ ‹"));
        game.history()
    });
    assert!(coloured.contains("38;5;") && !plain.contains("38;5;") && plain.contains("\x1b[7m"));
}

#[test]
fn keys_answer_while_an_agent_thinks() {
    let home = Home::new();
    // The last seat places first, and a million playouts on this sea far outlast the test.
    let config = "game = 'naval-war'
        options.size = 16
        seats = [
            { player = 'human' },
            { player = 'random' },
            { name = 'Slow', player = 'expert', settings.iterations = 1_000_000 },
        ]";
    home.write("match.toml", config);
    let mut game = Pty::start(&home, "play match.toml", &[]);
    game.see("Slow to play");
    game.press("?").see("Rules and keys");
    game.press(" ").see("Slow to play");
    assert_eq!(game.press("q").exit_code(), 0);
    assert!(home.actions_of(2).is_empty(), "the keys waited for the agent");
}

#[test]
fn keys_answer_while_a_program_thinks() {
    let home = Home::new();
    home.faulty_agent("slow", "never-answers", "");
    let mut game =
        Pty::start(&home, "play battleship --seat ./slow --seat human --clock none", &[]);
    game.see("Place the carrier");
    game.press("ay").see("slow to play");
    game.press("?").see("Rules and keys");
}

#[test]
fn a_dumb_terminal_gets_the_console() {
    let home = Home::new();
    Pty::start(&home, "play minesweeper", &[("TERM", "dumb")]).expect("ROW COL");
}

#[test]
fn an_error_just_after_the_screen_opens_restores_the_terminal() {
    let home = Home::new();
    home.faulty_agent("other", "never-answers", "games = ['battleship']");
    let (_server, address) = home.serve("");
    for _ in 0..10 {
        let mut game =
            Pty::start(&home, &format!("join {address} --new minesweeper --as ./other"), &[]);
        assert_eq!(game.exit_code(), 2);
    }
}
