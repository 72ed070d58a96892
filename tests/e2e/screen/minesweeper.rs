use insta::assert_snapshot;

use super::*;

/// A game of 4 rows of 5, with mines in two corners.
fn small_game() -> (Home, Pty) {
    let home = Home::new();
    home.write("sauv.dat", crate::minesweeper::save(&[(0, 0), (3, 4)]));
    let game = Pty::start(&home, "resume sauv.dat", &[]);
    (home, game)
}

/// The timer may have moved on.
fn without_timer(picture: String) -> String {
    let (before, after) = picture.split_once("0:").unwrap();
    format!("{before}0:00{}", &after[2..])
}

#[test]
fn a_game_is_won_by_keys_and_played_again() {
    let (home, mut game) = small_game();
    game.see("Your turn");
    assert_snapshot!(
        "minesweeper_hint",
        without_timer(game.press(&format!("f{DOWN}{RIGHT} h")).see("Risk"))
    );
    assert_snapshot!("minesweeper_won", without_timer(game.press(" ").see("wins!")));
    assert_eq!(home.actions_of(0), ["mark 0,0", "reveal 1,1", "chord 1,1"]);
    game.press("n").see("Your turn");
    assert_eq!((game.press("q").exit_code(), home.logs("jsonl").len()), (0, 2));
}

#[test]
fn a_game_is_lost_by_mouse_and_the_grid_stays_visible() {
    let (home, mut game) = small_game();
    let (x, y) = game.find("4×5");
    let cell = |row: u16, col: u16| (x + 1 + 6 * col, y + 1 + 3 * row);
    game.right_click(cell(0, 1)).right_click(cell(3, 0)).right_click(cell(3, 0));
    game.click(cell(0, 1)).see("0,1 is marked");
    game.click(cell(1, 1)).click(cell(1, 1));
    assert_snapshot!("minesweeper_lost", without_timer(game.see("The match is lost.")));
    assert_eq!(home.actions_of(0), ["mark 0,1", "mark 3,0", "mark 3,0", "reveal 1,1", "chord 1,1"]);
    assert_eq!(game.click_on("q quit").exit_code(), 0);
    assert!(game.screen().contains("playhouse replay"));
}

#[test]
fn the_expert_level_fits_and_a_larger_grid_scrolls() {
    let (_home, mut game) = start("play minesweeper --set level=expert");
    assert_snapshot!("minesweeper_expert", game.see("Your turn"));

    let (home, mut game) = start("play minesweeper --set rows=100 --set cols=100");
    let (x, y) = game.find("100×100");
    game.press(&END.repeat(10)).see("0,99");
    game.right_click((x, y + 1)).see("flags");
    assert_eq!(home.actions_of(0), ["mark 0,70"]);
}

#[test]
fn a_restart_needs_confirmation_and_the_saved_game_is_offered() {
    let (home, mut game) = start("play minesweeper");
    game.see("Your turn");
    game.press("fn").see("Give up this game");
    game.press("y").see("Mines      10");
    game.press(&format!("{DOWN}f")).see("flags 1,0");
    assert_eq!(game.press("q").exit_code(), 0);

    // Both journals get one time, and the finished one a name that would win the tie.
    home.shell(r#"mv $(grep -l '"over"' logs/*.jsonl) logs/z.jsonl"#);
    home.shell("touch -r logs/z.jsonl logs/*.jsonl");
    let mut game = Pty::start(&home, "play minesweeper", &[]);
    assert_snapshot!("saved_game", game.see("Continue it"));
    game.press("\r").see("Mines       9");
}

#[test]
fn a_saved_game_is_offered_though_its_journal_lacks_a_newer_option() {
    let line = "play minesweeper --set level=expert";
    let (home, mut game) = start(line);
    game.see("Your turn");
    game.press("f").see("flags 0,0");
    assert_eq!(game.press("q").exit_code(), 0);

    let journal = home.journal();
    let text = std::fs::read_to_string(&journal).unwrap();
    assert!(text.contains(r#","no_guess":false"#));
    std::fs::write(&journal, text.replace(r#","no_guess":false"#, "")).unwrap();
    Pty::start(&home, line, &[]).see("Continue it");
}

#[test]
fn marks_show_while_the_hint_is_on_at_every_cell_size() {
    for size in [
        "rows=4 --set cols=5",
        "rows=9 --set cols=9",
        "rows=16 --set cols=16",
        "rows=16 --set cols=30",
    ] {
        let (_home, mut game) = start(&format!("play minesweeper --set mines=2 --set {size}"));
        let doubts = game.see("Your turn").matches('?').count();
        assert!(
            game.press("hf").see("Mines       1").contains('⚑'),
            "under the cursor, with {size}"
        );
        let picture = game.press(&format!("{RIGHT}ff{RIGHT}f{RIGHT}")).see("0,3");
        let marks = ['⚑', '?'].map(|mark| picture.matches(mark).count());
        assert!(marks == [2, doubts + 1] && picture.contains("hide hint"), "{picture}");
    }
}

#[test]
fn a_loss_shows_the_cell_that_was_safe_and_so_does_its_replay() {
    let home = Home::new();
    home.write("sauv.dat", crate::minesweeper::save(&[(0, 1), (0, 3)]));
    let mut game = Pty::start(&home, "resume sauv.dat", &[]);
    game.see("Your turn");
    game.press(&format!("{DOWN}{DOWN} {UP}{UP}{RIGHT} "));
    assert_snapshot!("minesweeper_avoidable", without_timer(game.see("The match is lost.")));
    let mut replay = Pty::start(&home, &format!("replay '{}'", home.journal().display()), &[]);
    replay.see("paused");
    assert!(replay.press(END).see("Avoidable.").contains("proved 0,0"));
}

#[test]
fn the_cursor_leaves_a_number_and_a_risk_as_they_are() {
    let (_home, mut game) = small_game();
    game.see("Your turn");
    game.press(&format!("{DOWN}{RIGHT} ")).see("[  1  ]");
    game.press(&format!("h{UP}")).see("[ 12% ]");
}
