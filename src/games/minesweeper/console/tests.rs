use serde_json::json;

use super::*;
use crate::games::minesweeper::testing::{PLAYER, start, with_layout};
use crate::model::{Names, Viewer};

fn with_scene<T>(game: &Minesweeper, look: impl FnOnce(Scene<'_>) -> T) -> T {
    look(Scene::named(&game.seen(), Viewer::Seat(PLAYER), &Names::default()))
}

fn answer(game: &Minesweeper, entry: &str) -> String {
    match with_scene(game, |scene| Console::default().answer(scene, entry)) {
        Ok(Reply::Act(action)) => action.to_string(),
        Ok(Reply::Ask { lead, .. }) => lead.to_string(),
        Err(why) => why.to_string(),
    }
}

#[test]
fn short_commands_parse_as_actions() {
    let mut game = with_layout("*... .... .... ...*");
    game.run("reveal 1,1; mark 0,0");
    for (entry, meaning) in [
        ("2 3", "reveal 2,3"),
        ("1,1", "chord 1,1"),
        ("R 2,3", "reveal 2,3"),
        ("f 0 0", "mark 0,0"),
        ("c1 1", "chord 1,1"),
        ("2", "a column is missing"),
        ("-1 2", "a row cannot be negative"),
        ("hint 1 1", "1,1 is already revealed"),
    ] {
        assert_eq!(answer(&game, entry), meaning);
    }
}

#[test]
fn the_hint_uses_the_mine_count_and_ignores_flags() {
    let mut game = with_layout("*... .... .... ...*");
    game.run("reveal 1,1; mark 0,1");
    assert_eq!(answer(&game, "hint 0 1"), "0,1: 12.50%.\n");
    assert!(answer(&game, "hint").contains(" 1 12  - 12 14 1\n"), "{}", answer(&game, "hint"));
}

#[test]
fn a_wide_grid_is_cut_into_bands_that_fit() {
    let game = start(json!({"rows": 4, "cols": 100}), 0);
    for (width, bands) in [(30, 10), (80, 4), (205, 1)] {
        let drawn =
            with_scene(&game, |scene| Console::default().draw(scene.within(width))).to_string();
        assert!(drawn.lines().all(|line| line.len() <= width), "{drawn}");
        assert_eq!((drawn.matches('#').count(), drawn.matches("\n 3 ").count()), (400, bands));
    }
}

#[test]
fn column_numbers_align_with_their_cells() {
    let game = start(json!({"rows": 4, "cols": 12}), 0);
    let drawn = with_scene(&game, |scene| render::grid(scene, Some(Cell::new(0, 11)))).to_string();
    let top = [
        "",
        "                       1 1",
        "   0 1 2 3 4 5 6 7 8 9 0 1",
        " 0 # # # # # # # # # # #[#]0",
    ];
    assert_eq!(drawn.lines().take(4).collect::<Vec<_>>(), top);
}

#[test]
fn a_loss_shows_the_cell_that_was_safe() {
    let mut game = with_layout(".*.*. ..... ..... .....");
    game.run("reveal 3,0; reveal 0,3");
    let drawn = with_scene(&game, |scene| Console::default().draw(scene)).to_string();
    for said in [" 0 # * S ! # 0", "S proven safe\nAvoidable. The numbers proved 0,2 safe.\n"] {
        assert!(drawn.contains(said), "{drawn}");
    }
}
