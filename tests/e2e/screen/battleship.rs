use insta::assert_snapshot;

use super::*;

#[test]
fn ships_are_placed_and_shots_fired_by_keys() {
    let (home, mut game) = start("play battleship --seat Ana=human --seat greedy --seed 1");
    game.see("─ ready ─");
    game.press(&format!("{DOWN}\r")).see("Place the cruiser");
    assert_snapshot!("battleship_placing", game.press(&format!("{RIGHT}r")).see("5  ~  █!█"));
    game.press("\r").see("! ");
    game.press(&format!("{DOWN}\r")).see("Place the frigate");
    game.press("ay").see("Enter fire");
    assert_snapshot!("battleship_firing", game.press(&format!("{RIGHT}\r")).see("greedy fires"));
    game.press("Ry").see("greedy wins!");
    let actions = home.actions_of(0);
    assert_eq!(actions[..2], ["place carrier A2 E2", "place cruiser B3 B6"]);
    assert_eq!(actions[6..], ["fire B1"]);
}

#[test]
fn ships_are_lifted_and_redrawn_and_nothing_is_sent_until_ready() {
    let (home, mut game) = start("play battleship --seat human --seat greedy --seed 1");
    game.see("─ ready ─");
    game.press("y").see("! place every ship first");
    game.press("\r").see("Place the cruiser");
    game.press(&format!("{DOWN}{DOWN}l")).see("Place the carrier");
    let first = game.press(&format!("{DOWN}\ra")).see("y ready");
    game.press("a?").see("Rules and keys");
    assert_ne!(game.press("?").see("Player 1's fleet"), first);
    game.press("\r").see("Place the carrier");
    game.press("\r").see("y ready");
    assert!(home.actions_of(0).is_empty());
    game.click_on("y ready").see("Enter fire");
    assert_eq!((home.actions_of(0).len(), &*home.actions_of(0)[0]), (6, "place carrier A2 E2"));
}

#[test]
fn touching_ships_are_told_apart_at_every_size_and_the_cursor_hides_no_result() {
    let (_home, mut game) = start(
        "play battleship --seat Ana=human --seat greedy --set size=9 --set fleet=3,2,2,2 --seed 1",
    );
    game.see("Place the frigate");
    let [right, down] = [RIGHT.repeat(3), DOWN.repeat(2)];
    game.press(&format!("\r{right}\rr{DOWN}\r{down}\ry")).see("Enter fire");
    game.press("\r").see("greedy fires");
    assert_snapshot!("battleship_small", game.see("Your turn"));
    game.resize(40, 10).see("too small");
    assert_snapshot!("battleship_large", game.resize(120, 36).see("Your turn"));
}

#[test]
fn a_match_is_played_to_its_end_by_mouse() {
    let (home, mut game) =
        start("play battleship --seat human --seat random --set size=4 --set fleet=2,2 --seed 1");
    let cell = |(x, y): (u16, u16), row: u16, col: u16| (x + 8 * col, y + 2 + 3 * row);
    let own = game.find("A       B");
    game.click(cell(own, 0, 0)).see("Not here");
    game.right_click(cell(own, 3, 3)).click(cell(own, 3, 3)).see("y ready");
    game.click(cell(own, 0, 1)).see("Place the escort");
    game.click(cell(own, 1, 1)).press("y").see("Enter fire");
    assert_eq!(home.actions_of(0), ["place escort A2 B2", "place escort D3 D4"]);
    for (row, col) in (0..4).flat_map(|row| (0..4).map(move |col| (row, col))) {
        let shot = format!("Player 1 fires at {}{}", char::from(b'A' + col as u8), row + 1);
        game.click(cell((own.0 + 40, own.1), row, col)).see_any(&[&shot, "wins!"]);
        if game.see_any(&["Your turn", "wins!"]).contains("wins!") {
            return assert_eq!(game.press("q").exit_code(), 0);
        }
    }
    panic!("every cell was shot, and nobody won");
}

#[test]
fn no_fleet_shows_between_two_peoples_turns() {
    let (_home, mut game) = start("play $ROOT/config/battleship.toml");
    let mut take_turn = |name: &str, keys: &str| {
        game.see(&format!("Pass the terminal to {name}."));
        let cover = game.see("Press Enter");
        assert!(!cover.contains('~') && !cover.contains('▪'), "{cover}");
        game.press("\r").see(&format!("Your turn, {name}"));
        game.press(keys);
        cover
    };
    take_turn("Ana", "ay");
    take_turn("Bo", "ay");
    // The first Enter repeats the hand-over's, and the last must not confirm the next one.
    take_turn("Ana", &format!("\r{RIGHT}\r\r"));
    assert!(take_turn("Bo", "q").contains("Ana fires at B1"));
    assert_eq!(game.exit_code(), 0);

    let (_home, mut game) = start("play $ROOT/config/battleship.toml");
    assert_snapshot!("hand_over", game.see("Press Enter"));
}

#[test]
fn a_click_on_the_wrong_grid_says_so() {
    let (_home, mut game) = start("play battleship --seat human --seat greedy --seed 1");
    // The other fleet's event would replace the warning.
    game.see("─ ready ─");
    let (x, y) = game.find("A   B");
    game.click((x + 40, y + 1)).see("! place your ships on your own grid");
    game.press("ay").see("Enter fire");
    game.click((x, y + 1)).see("! that is your own grid");
}
