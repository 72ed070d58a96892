//! Bytes that are not the key presses they look like.

use super::*;

/// An ESC that the terminal does not keep apart from the start of a sequence.
const LONE_ESC: &str = "\x1b";
const QUESTION: &str = "Press y or Esc to confirm.";
const BATTLESHIP: &str = "play battleship --seat human --seat greedy --seed 1";

/// Checks that Escape asks, and that the late rest of a sequence takes the question back. `shown`
/// is text that the question hides.
fn escape_asks_before_leaving(mut game: Pty, shown: &str) {
    game.see(shown);
    for rest in ["[<35;1;1M", "[C", "[5;7R"] {
        assert!(!game.press(LONE_ESC).see(QUESTION).contains(shown));
        game.press(rest).see(shown);
    }
    game.press(ESCAPE).see(QUESTION);
    game.press("n").see(shown);
    game.press(LONE_ESC).see(QUESTION);
    assert_eq!(game.press("y").exit_code(), 0);
}

#[test]
fn escape_asks_in_a_match() {
    let (_home, game) = start(BATTLESHIP);
    escape_asks_before_leaving(game, "? rules");
}

#[test]
fn escape_asks_before_the_start() {
    let (_home, game) = start("play battleship --seat human --seat remote --listen 127.0.0.1:0");
    escape_asks_before_leaving(game, "q quit");
}

#[test]
fn escape_asks_at_a_hand_over() {
    let (_home, game) = start("play $ROOT/config/battleship.toml");
    escape_asks_before_leaving(game, "show my screen");
}

#[test]
fn escape_asks_in_a_small_window() {
    let (_home, mut game) = start(BATTLESHIP);
    game.see("Your turn");
    game.resize(60, 10);
    escape_asks_before_leaving(game, "too small");
}

#[test]
fn escape_asks_after_the_end() {
    let (_home, mut game) = start(BATTLESHIP);
    game.see("Your turn");
    game.press("Ry");
    escape_asks_before_leaving(game, "n play again");
}

#[test]
fn escape_asks_a_spectator() {
    let (_home, game) = start("play naval-war --seat greedy --seat greedy --seat greedy --seed 7");
    escape_asks_before_leaving(game, "? rules");
}

#[test]
fn escape_asks_in_a_replay_unless_it_closes_the_rules() {
    let (_home, mut game) = start("replay $ROOT/tests/journals/battleship.jsonl");
    game.see("paused");
    game.press("?").see("Rules and keys");
    game.press(&format!("{ESCAPE}{RIGHT}")).see(" 1 / 68");
    escape_asks_before_leaving(game, "? rules");
}

#[test]
fn the_question_is_answered_by_mouse() {
    let (_home, mut game) = start(BATTLESHIP);
    game.see("Your turn");
    game.press(ESCAPE).click_on("n no").see("? rules");
    assert_eq!(game.press(ESCAPE).click_on("y yes").exit_code(), 0);
}

#[test]
fn a_click_that_is_split_after_its_escape_is_still_a_click() {
    let (home, mut game) = start("play minesweeper");
    let (x, y) = game.find("9×9");
    game.press(LONE_ESC).see(QUESTION);
    game.press(&format!("[<2;{};{}M", x + 1, y + 2)).see("flags");
    assert_eq!(home.actions_of(0), ["mark 0,0"]);
}

#[test]
fn a_paste_does_nothing_in_a_match() {
    let (home, mut game) = start(BATTLESHIP);
    game.see("Place the carrier");
    game.paste("Ryan\r").press(&format!("{DOWN}\r")).see("Place the cruiser");
    game.press("ay").see("Enter fire");
    assert_eq!(home.actions_of(0)[0], "place carrier A2 E2");
}

#[test]
fn a_paste_fills_a_text_field_and_nothing_else() {
    let (_home, mut game) = start("");
    game.see("Join a match");
    game.paste("q").click_on("Join a match").see("Connect");
    game.paste("\r").press(DOWN).paste("\r\x1b[2Jhost\rsecond line\r");
    let form = game.see("[2Jhost");
    assert!(!form.contains("second line") && !form.contains("cannot join"), "{form}");
}

#[test]
fn a_resize_is_drawn_after_bytes_that_are_no_key() {
    let (_home, mut game) = start(BATTLESHIP);
    game.see("Your turn");
    for bytes in ["\x1b[E", "\x1b[<0;0;0M", "\x1b[?1", "\x1b[<0;1", "\x1b[200~a"] {
        game.press(bytes).resize(40, 8).see("too small");
        game.resize(80, 24).see("Your turn");
    }
}

#[test]
fn ctrl_c_quits_on_any_layout() {
    // Russian with the key's place and without it, and Greek.
    for keys in ["\x1b[1089::99;5u", "\x1b[1089;5u", "\x1b[968::99;5u"] {
        let (_home, mut game) = start(BATTLESHIP);
        game.see("Your turn");
        assert_eq!(game.press(keys).exit_code(), 0);
    }
}

#[test]
fn shortcuts_and_answers_to_queries_are_not_keys() {
    // Alt-a in both encodings, Super-a, Ctrl-Alt-a, and the terminal's colour.
    for keys in ["\x1ba", "\x1b[97;3u", "\x1b[97;9u", "\x1b[97;7u", "\x1b]11;rgb:aa/aa/aa\x1b\\"] {
        let (home, mut game) = start(BATTLESHIP);
        game.see("Place the carrier");
        game.press(&format!("{keys}\r")).see("Place the cruiser");
        game.press("ay").see("Enter fire");
        assert_eq!(home.actions_of(0)[0], "place carrier A1 E1", "{keys:?}");
    }
}
