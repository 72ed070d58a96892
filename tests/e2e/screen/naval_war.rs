use insta::assert_snapshot;

use super::*;

/// Ana places last and plays first, with a battalion.
const MATCH: &str =
    "play naval-war --seat Ana=human --seat greedy --seat greedy --seed 7 --set max_rounds=1";

#[test]
fn a_round_is_played_by_keys() {
    let (home, mut game) = start(MATCH);
    game.see("s skip");
    game.press("s").see("Your turn, Ana");
    assert_snapshot!("naval_war_turn", game.press("a").see("e end turn"));
    assert_snapshot!("rules", game.press("?").see("Rules and keys"));
    game.press(" \t").see("submarine 12:");
    game.press("ry").see("destroyer 11:");
    game.press(&format!("{UP}{LEFT}{DOWN}{RIGHT}ey")).see("s skip");
    game.see("The match is drawn.");
    assert_eq!(home.actions_of(0)[5..], ["repair 12", "end"]);
}

#[test]
fn ships_are_placed_moved_and_sent_to_attack_by_mouse() {
    let (home, mut game) = start(MATCH);
    game.click_on("s skip").see("Your turn, Ana");
    for next in ["submarine 12:", "destroyer 13:", "submarine 14:", "destroyer 15:", "e end turn"] {
        game.click_on("○ ").see(next);
    }
    game.click_on("○ ").see("moves to");
    game.click_on(" D13 ").see("destroyer 13:");
    game.click_on("✕━").see("✓D13");
    game.click_on("e end turn").click_on("y yes").click_on("s skip").see("The match is drawn.");
    let actions = home.actions_of(0);
    assert!(
        actions[5].starts_with("move 11") && actions[6].starts_with("attack 13"),
        "{actions:?}"
    );
}

#[test]
fn a_random_fleet_can_be_asked_for_while_the_others_place_theirs() {
    let (home, mut game) = start(MATCH);
    game.see("s skip");
    game.press("as").see("e end turn");
    assert_eq!(home.actions_of(0).len(), 5);
}

#[test]
fn a_match_of_agents_is_watched() {
    let (_home, mut game) =
        start("play naval-war --seat greedy --seat greedy --seat greedy --seed 7");
    assert!(game.see(" places ").contains("watching"));
    assert_eq!(game.press("q").exit_code(), 0);
}

#[test]
fn a_click_on_the_other_level_places_the_ship_on_its_own() {
    let (home, mut game) = start(MATCH);
    game.click_on("s skip").see("Your turn, Ana");
    let ((surface, y), (deep, _)) = (game.find("Surface"), game.find("Deep"));
    game.click((deep + 1, y + 6)).see("submarine 12:");
    game.click((surface + 1, y + 6)).see("destroyer 13:");
    assert_eq!(home.actions_of(0), ["place 2,0", "place 2,0"]);
}

#[test]
fn a_click_that_gives_no_order_says_why() {
    let (_home, mut game) = start(MATCH);
    game.click_on("s skip").see("Your turn, Ana");
    game.press("a").see("e end turn");
    game.click_on("≈").see("! destroyer 11 stays on the surface");
    game.press("ry").see("submarine 12:");
    game.click_on("AD11").see("! destroyer 11 has already acted");
}

#[test]
fn ending_early_or_repairing_an_unhurt_ship_asks_first() {
    let (home, mut game) = start(MATCH);
    game.click_on("s skip").see("Your turn, Ana");
    game.press("a").see("e end turn");
    game.press("e").see("5 ships can still act. End the turn?");
    game.press("n").see("destroyer 11:");
    game.press("r").see("Your destroyer 11 is not hurt.");
    game.press("r").see("destroyer 11:");
    game.press("\try").see("✓S12");
    game.press("e").see("4 ships can still act.");
    game.press("y").see("s skip");
    assert_eq!(home.actions_of(0)[5..], ["repair 12", "end"]);
}

#[test]
fn a_large_terminal_draws_ships_and_the_cursor_leaves_a_hit_and_a_wreck_in_sight() {
    let (_home, mut game) = start(MATCH);
    game.click_on("s skip").see("Your turn, Ana");
    game.press("a").see("e end turn");
    assert_snapshot!("naval_war_large", game.resize(120, 36).see("▜  11  ▛"));
    game.press(LEFT).press("\r").see("submarine 12:");
    game.click_on(" D15 ").see("destroyer 15:");
    game.press(UP).see("┗✕✸");
    game.press("\r").see("sinks greedy's destroyer 23");
    game.click_on("✸").press("l").see("┃   ✸    ┃");
}

#[test]
fn the_fair_preset_starts_the_cursor_in_home_waters_and_warns_of_a_stalemate() {
    let (home, mut game) = start(&format!("{MATCH} --preset fair --set stalemate_rounds=1"));
    game.click_on("s skip").see("Your turn, Ana");
    game.press("\r").see("submarine 12:");
    game.press(&format!("{UP}{UP}{UP}{UP}{UP}{UP}{DOWN}{DOWN}{DOWN}\r"))
        .see("outside your home waters");
    game.press("a").see("stalemate in 1 round");
    assert_eq!(home.actions_of(0).len(), 5);
}

#[test]
fn fishing_with_nothing_below_asks_first() {
    let seats = "--seat greedy --seat Ana=human --seat greedy";
    let (home, mut game) = start(&format!("play naval-war {seats} --seed 3 --preset fair"));
    game.see("s skip");
    game.press("s").see("Your turn, Ana");
    game.press("a").see("s skip");
    game.press("s").see("trawler 21:");
    game.press("f").see("Your trawler 21 has nothing to catch.");
    game.press("n").see("trawler 21:");
    game.press("\tfy").see("✓T22");
    assert_eq!(home.actions_of(1)[5..], ["fish 22"]);
}

#[test]
fn every_score_of_the_result_is_in_sight_at_80_columns() {
    let (home, mut game) = start(MATCH);
    game.click_on("s skip").see("Your turn, Ana");
    game.press("a").see("e end turn");
    game.press("ey").click_on("s skip");
    let picture = game.see("Won 0 of 1");
    let over = home.records("over");
    for entry in over[0]["outcome"].as_array().unwrap() {
        let score = format!(": {} hit points left", entry["score"]);
        assert!(picture.contains(&score), "{score} in {picture}");
    }
}
