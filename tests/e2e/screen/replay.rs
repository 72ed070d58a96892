use insta::assert_snapshot;

use super::*;

#[test]
fn a_replay_steps_jumps_plays_and_changes_its_view() {
    let (_home, mut game) = start("replay $ROOT/tests/journals/battleship.jsonl");
    game.see(" 0 / 68");
    let halfway = game.press("5").see(" 34 / 68");
    assert!(!halfway.contains('▪'), "a spectator sees no ship:\n{halfway}");
    game.press(RIGHT).see(" 35 / 68");
    assert_eq!(game.press(LEFT).see(" 34 / 68"), halfway);
    assert_snapshot!("replay", game.press("\t").see("as Ana saw it"));
    game.press("++++ ").see("wins!");
    game.click_on("━").see(" 0 / 68");
    assert_eq!(game.press("q").exit_code(), 0);
}

#[test]
fn every_recorded_match_is_shown_at_any_size() {
    for journal in
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/journals")).unwrap()
    {
        let (_home, mut game) = start(&format!("replay '{}'", journal.unwrap().path().display()));
        game.see("paused");
        game.press(END).see("━● ");
        for (columns, rows) in [(200, 60), (81, 50), (131, 25), (80, 24)] {
            game.resize(40, 10).see("too small");
            let picture = game.resize(columns, rows).see("q quit");
            let (_, below_keys) = picture.split_once("q quit\n").expect(&picture);
            assert!(below_keys.is_empty() || picture.contains("o output"), "{picture}");
        }
        assert_eq!(game.press("q").exit_code(), 0);
    }
}

#[test]
fn an_unfinished_match_keeps_its_secrets() {
    let home = Home::new();
    home.feed("play battleship", "place auto\n").ok();
    let mut game = Pty::start(&home, &format!("replay '{}'", home.journal().display()), &[]);
    game.see("paused");
    assert!(game.press(&format!("\t{RIGHT}")).see(" 1 / ").contains("as a spectator saw it"));
}
