use insta::assert_snapshot;

use super::*;

/// A key press or release, encoded as by a terminal that reports releases.
fn stroke(letter: char, is_down: bool) -> String {
    format!("\x1b[{};1:{}u", u32::from(letter), if is_down { 1 } else { 3 })
}

#[test]
fn a_hero_walks_while_it_fires_and_a_saved_run_comes_back_paused() {
    let (home, mut game) = start("play dungeon --seed 3");
    game.see("Room 1 of 7");
    game.press(&format!("{}{}{UP}", stroke('d', false), stroke('s', true))).see("Room 2 of 7");
    let paused = game.press(&format!("{}p", stroke('s', false))).see("Paused");
    assert_eq!(game.press(&ESCAPE.repeat(2)).exit_code(), 0);
    assert!(home.actions_of(0).contains(&"steer s n".into()));
    assert!(game.history().contains("\x1b[>7u") && game.history().contains("\x1b[<1u"));

    let mut game = Pty::start(&home, "resume", &[]);
    assert!(game.see("Paused").contains("Room 2 of 7") && paused.contains("p resume"));
    game.press("q").see("p pause");
    game.press(ESCAPE).see("Save and quit?");
    game.press("nd").see("p pause");
    game.press("?").see("Paused");
    game.press(" Ry").see("G A M E   O V E R");
    game.press("n").see("Room 1 of 7");
}

#[test]
fn a_guest_and_a_spectator_follow_the_hosts_run_and_cannot_pause_it() {
    let (_home, mut host) =
        start("play dungeon --seat Ana=human --seat remote --seed 3 --listen 127.0.0.1:0");
    let waiting = host.see("waiting for a player");
    let address = waiting.split("listening on ").nth(1).unwrap().split(' ').next().unwrap();
    let (_guest_home, mut guest) = start(&format!("join {address} --name Bo"));
    assert!(!guest.see("2 Bo").contains("pause"));
    let (_watcher_home, mut watcher) = start(&format!("join {address} --watch"));
    watcher.see("1 Ana");
    guest.press(&format!("p{}{}", stroke('d', false), stroke('s', true)));
    for screen in [&mut host, &mut watcher] {
        screen.see("Room 2 of 7");
    }
}

#[test]
fn a_replay_shows_the_shop_the_boss_and_the_victory() {
    let (_home, mut game) = start("replay $ROOT/tests/journals/dungeon.jsonl");
    game.see("paused");
    assert_snapshot!("dungeon_shop", game.press("4").see("the shop"));
    assert_snapshot!(
        "dungeon_boss",
        game.press(&format!("{END}{}", LEFT.repeat(80))).see(" 1170 / ")
    );
    assert_snapshot!("dungeon_won", game.press(END).see("V I C T O R Y"));
}
