//! What the menu's Continue finds besides the journals.

use super::*;
use crate::minesweeper::save;

#[test]
fn a_guest_returns_to_its_seat_and_is_asked_only_for_a_password() {
    for password in ["", "sesame"] {
        let (home, server_home) = (Home::new(), Home::new());
        let config = if password.is_empty() { "" } else { "password = 'sesame'" };
        let (_server, address) = server_home.serve(config);
        let join = format!("join {address} --new battleship --name Bo --password sesame");
        home.feed(&join, "auto\nquit\n").ok();

        let mut game = Pty::start(&home, "", &[]);
        game.click_on("Continue").click_on(&format!("battleship   at {address}, as Bo"));
        if !password.is_empty() {
            assert!(!game.see("cannot join").contains("--password"));
            game.press(password).press("\r");
        }
        game.see("Bo's fleet");
        Pty::start(&home, "", &[]).click_on("Continue").see("no saved matches");
        game.press("Ry").see("expert wins!");
        game.press("q").click_on("Continue").see("no saved matches");
        assert_eq!(server_home.logs("jsonl").len(), 1);
    }
}

#[test]
fn a_token_of_an_earlier_release_is_listed() {
    let home = Home::new();
    let token = r#"{"host": "127.0.0.1:9", "match": "k7m2p9xq", "name": null, "token": "t"}"#;
    home.write("logs/seat-a.token", token);
    home.write("logs/seat-b.token", "damaged");
    Pty::start(&home, "", &[]).click_on("Continue").see("a match      at 127.0.0.1:9");
}

#[test]
fn a_sauv_dat_in_the_current_folder_is_offered() {
    let home = Home::new();
    home.write("sauv.dat", save(&[(0, 0), (0, 2)]));
    Pty::start(&home, "", &[]).click_on("Continue").click_on("sauv.dat").see("? rules");
    assert_eq!(home.records("header")[0]["options"]["mines"], 2);
}

#[test]
fn a_save_elsewhere_is_opened_by_its_path() {
    let (home, mut game) = start("");
    home.write("saves/bad", "no save");
    home.write("saves/good", save(&[(0, 0)]));
    game.click_on("Continue").click_on("Open a file").see("minesweeper's sauv.dat");
    game.press("saves\r").see("! no file has this path");
    game.press("/bad\r").see("is not a journal");
    game.press("\x1b[3~~/saves/good\r").see("? rules");
    assert_eq!(home.records("header")[0]["options"]["mines"], 1);
}
