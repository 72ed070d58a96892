use crate::support::{Home, Pty};

#[test]
fn two_people_play_naval_war_to_the_end_by_the_menus_alone() {
    let home = Home::new();
    let mut game = home.start("play naval-war --seed 3 --json");
    let questions =
        ["] Row (", "] Column (", "] Ship (", "] Action (", "] Target (", "] Cell (", " wins!"];
    let mut rng = playhouse::Rng::new(1);
    while let (0..=5, _) = game.expect_any(&questions) {
        let range = game.expect("): ");
        let (min, max) = range.trim_end_matches("): ").split_once('-').unwrap();
        let (min, max): (usize, usize) = (min.parse().unwrap(), max.parse().unwrap());
        game.enter(&(min + rng.below(max - min + 1)).to_string());
    }
    let done = game.wait();
    let (told, roles) = (done.out.matches(" places ").count(), done.out.matches("Roles:").count());
    assert_eq!((told, roles), (15, 1), "each thing is told once");
    assert!(done.json()["outcome"].is_array());
    assert!([0, 1].iter().all(|&seat| home.actions_of(seat).len() > 5));
}

#[test]
fn neither_fleet_is_on_screen_or_in_the_scrollback_between_turns() {
    let home = Home::new();
    let mut game =
        Pty::start(&home, "play $ROOT/config/battleship.toml --console", &[("NO_COLOR", "1")]);
    let mut take_turn = |name: &str, question: &str, entry: &str, news: &str| {
        game.expect(&format!("Pass the terminal to {name}."));
        for shown in [game.history(), game.screen()] {
            assert!(shown.contains(news) && !shown.contains("A B C"), "{shown}");
        }
        game.press("resign\r");
        game.expect("resign on your own turn");
        game.answer("Press Enter", "");
        game.expect(&format!("[{name}] {question}"));
        assert_eq!(game.history().matches("A B C").count(), 2, "only this player's two grids");
        // The second Enter must not confirm the hand-over.
        game.press(&format!("{entry}\r\r"));
    };
    take_turn("Ana", "Place", "auto", "Battleship");
    take_turn("Bo", "Place", "auto", "Ana's fleet is ready.");
    take_turn("Ana", "Fire", "a1", "Bo's fleet is ready.");
    take_turn("Bo", "Fire", "b2", "Ana fires at A1");
    take_turn("Ana", "Fire", "quit", "Bo fires at B2");
    assert_eq!(game.exit_code(), 0);
    assert!(!game.history().contains("A B C"), "{}", game.history());
}

#[test]
fn a_dumb_terminal_gets_no_escapes_and_scrolls_each_fleet_out_of_sight() {
    let home = Home::new();
    let mut game = Pty::start(&home, "play $ROOT/config/battleship.toml", &[("TERM", "dumb")]);
    game.resize(80, 150);
    game.answer("Pass the terminal to Ana.", "");
    for (question, next) in [("[Ana] Place", "Bo"), ("[Bo] Place", "Ana")] {
        game.expect(question);
        assert!(game.screen().contains("A B C"));
        let output = game.press("auto\r").expect(&format!("Pass the terminal to {next}."));
        let shown = game.screen();
        assert!(!output.contains('\x1b'), "{output:?}");
        assert!(shown.contains("fleet is ready") && !shown.contains("A B C"), "{shown}");
        game.press("\r");
    }
}

#[test]
fn a_dumb_terminal_gets_its_status_line_without_escapes() {
    let home = Home::new();
    let line = "play battleship --seat human --seat remote --listen 127.0.0.1:0";
    let output = Pty::start(&home, line, &[("TERM", "dumb")]).expect("waiting for a player");
    assert!(!output.contains('\x1b'), "{output:?}");
}

#[test]
fn the_lowest_prompted_person_keeps_the_terminal_until_done() {
    let home = Home::new();
    let mut game = home.start("play $ROOT/config/battleship.toml");
    game.answer("Pass the terminal to Ana", "");
    game.answer("[Ana] Place the carrier", "a1 a5");
    let between = game.expect("[Ana] Place the cruiser");
    assert!(!between.contains("Pass the terminal"), "{between}");
    game.enter("auto");
    game.answer("Pass the terminal to Bo", "");
    game.expect("[Bo] Place the carrier");
}
