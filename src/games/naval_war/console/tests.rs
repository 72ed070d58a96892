use proptest::prelude::{Strategy, any, prop, prop_assert, proptest};
use proptest::test_runner::{Config, RngSeed};
use unicode_width::UnicodeWidthStr;

use super::*;
use crate::games::naval_war::Ship;
use crate::games::naval_war::testing::*;
use crate::games::naval_war::{Options, ShipId, Stats, View, presets};
use crate::model::Seat;
use crate::model::{Cell, Game, Names, Viewer};

/// A match with a console, driven as the terminal would drive it.
struct Table {
    game: NavalWar,
    console: Console,
    names: Names,
    question: String,
}

impl Table {
    fn new(game: NavalWar) -> Self {
        let names = ["Ana", "Bo", "Cy"].map(|name| name.parse().ok()).into_iter().collect();
        let mut table =
            Self { game, console: Console::new(Rng::new(0)), names, question: String::new() };
        table.begin();
        table
    }

    fn begin(&mut self) -> String {
        let view = self.game.current_view();
        let reply = self.console.begin(Scene::named(&view, view.seat.into(), &self.names));
        self.follow(reply)
    }

    /// Types `entry`, and returns what is shown before the next question.
    fn enter(&mut self, entry: &str) -> String {
        let view = self.game.current_view();
        match self.console.answer(Scene::named(&view, view.seat.into(), &self.names), entry) {
            Ok(reply) => self.follow(reply),
            Err(why) => Text::warning(why).to_string(),
        }
    }

    fn follow(&mut self, reply: Reply<Action>) -> String {
        match reply {
            Reply::Ask { lead, question } => {
                self.question = question;
                lead.to_string()
            }
            Reply::Act(action) => {
                let step = self.game.play(&action.to_string());
                let view = self.game.current_view();
                let scene = Scene::named(&view, view.seat.into(), &self.names);
                let tell = |event| self.console.tell(scene, event).to_string();
                step.events_for(Viewer::Spectator).map(tell).collect::<String>() + &self.begin()
            }
        }
    }

    /// Checks each entry against the first line that it brings, and the question that follows.
    #[track_caller]
    fn expect(&mut self, exchanges: &[(&str, &str, &str)]) {
        for &(entry, first_line, question) in exchanges {
            let shown = self.enter(entry);
            let got = (shown.lines().next().unwrap_or_default(), self.question.as_str());
            assert_eq!(got, (first_line, question), "after `{entry}`");
        }
    }
}

#[test]
fn a_bad_column_asks_the_column_again_and_a_taken_cell_asks_both() {
    Table::new(unplaced(&Options::default())).expect(&[
        ("5", "! a row is from 0 to 4, not 5", "Row (0-4)"),
        ("two", "! expected a row as a number, not `two`", "Row (0-4)"),
        ("2", "", "Column (0-4)"),
        ("-1", "! a column cannot be negative", "Column (0-4)"),
        ("", "! a column is missing", "Column (0-4)"),
        ("3", "Cy places trawler 31 at 2,3.", "Row (0-4)"),
        ("2", "", "Column (0-4)"),
        ("3", "! 2,3 is taken by trawler 31", "Row (0-4)"),
        ("1", "", "Column (0-4)"),
        ("PLACE 4 4", "Cy places trawler 32 at 4,4.", "Row (0-4)"),
    ]);
}

#[test]
fn auto_places_the_rest_of_the_fleet_and_plays_nothing() {
    let mut table = Table::new(unplaced(&Options::default()));
    table.enter("place 0,0");
    assert_eq!(table.enter("Auto").matches(" places ").count(), 14);
    table.expect(&[("auto", "! expected a choice as a number, not `auto`", "Ship (0-5)")]);
}

#[test]
fn the_menus_lead_from_a_ship_to_its_action_and_its_target() {
    let ships = [(11, 0, 0), (12, 0, 0), (13, 0, 1), (21, 1, 0), (31, 1, 1), (32, 4, 4)];
    Table::new(battle(&ships)).expect(&[
        ("11", "! 11 is not in the menu, which ends at 3", "Ship (0-3)"),
        ("2", "Orders for submarine 12 at 0,0:", "Action (0-3)"),
        ("0", "  1) destroyer 11 at 0,0", "Ship (0-3)"),
        ("1", "Orders for destroyer 11 at 0,0:", "Action (0-3)"),
        ("1", "! destroyer 11 has no free cell to move to", "Action (0-3)"),
        ("2", "  1) Bo's destroyer 21 at 1,0, 100 hp", "Target (1-2)"),
        ("0", "! you cannot go back here; choose a number from the menu", "Target (1-2)"),
        ("1", "Ana's destroyer 11 hits Bo's destroyer 21 for 50, leaving 50 hp.", "Ship (0-3)"),
        ("1", "! destroyer 11 has already acted in this turn", "Ship (0-3)"),
        ("2", "Orders for submarine 12 at 0,0:", "Action (0-3)"),
        ("1", "  1) to 0,1    2) to 1,0    3) to 1,1", "Cell (1-3)"),
        ("3", "Ana's submarine 12 moves to 1,1.", "Ship (0-3)"),
        ("0", "Ana ends the turn.", "Ship (0-1)"),
        ("repair 21", "Bo's destroyer 21 is repaired by 20, to 70 hp.", "Ship (0-2)"),
        ("1", "Orders for trawler 31 at 1,1:", "Action (0-3)"),
        ("2", "Cy's trawler 31 captures Ana's submarine 12.", "Ship (0-3)"),
        ("3", "Orders for submarine 12 at 1,1:", "Action (0-3)"),
        ("attack 12 21", "Cy's submarine 12 sinks Bo's destroyer 21.", "Ship (0-3)"),
    ]);
}

#[test]
fn a_menu_keeps_its_numbers_when_a_listed_team_resigns() {
    let mut table = Table::new(battle(&[(11, 0, 0), (21, 1, 0), (31, 1, 1), (32, 4, 4)]));
    table.enter("1");
    table.enter("2");
    table.game.retire(SECOND);
    table.expect(&[
        ("1", "! there is no ship 21", "Target (1-2)"),
        ("2", "Ana's destroyer 11 sinks Cy's trawler 31.", "Ship (0-1)"),
    ]);
}

#[test]
fn an_attack_whose_targets_have_all_resigned_costs_nothing() {
    let mut table = Table::new(battle(&[(11, 0, 0), (21, 1, 0), (31, 4, 4)]));
    table.enter("1");
    table.enter("2");
    table.game.retire(SECOND);
    table.expect(&[
        ("1", "! there is no ship 21", "Action (0-3)"),
        ("2", "! destroyer 11 has no enemy in range", "Action (0-3)"),
    ]);
}

#[test]
fn a_whole_match_is_played_by_numbers_within_eighty_columns() {
    for size in [5, 13] {
        let mut table = Table::new(unplaced(&Options { size, max_rounds: 10, ..variant() }));
        let mut rng = Rng::new(1);
        while table.game.standings().is_none() {
            let shown = table.enter(&rng.below(5).to_string());
            assert!(shown.lines().all(|line| line.width() <= 80), "{shown}");
        }
    }
}

#[test]
fn a_turn_shows_both_levels_and_every_ship() {
    let mut game = battle(&[(11, 0, 0), (12, 0, 0), (22, 3, 1), (31, 2, 4)]);
    game.set_hp(22, 20);
    game.play("repair 11");
    let mut table = Table::new(game);
    table.names.set(SECOND, "海軍大将の山田太郎".parse().ok());
    let shown: Vec<_> = table.begin().lines().map(|line| line.trim_end().to_owned()).collect();
    assert_eq!(shown.join("\n"), TURN);
}

const TURN: &str = "
Round 1 of 200: Ana (A) to play
----------- Surface ------------      ------------- Deep -------------
     0     1     2     3     4             0     1     2     3     4
 0 A:D11   ~     ~     ~     ~         0 A:S12   ~     ~     ~     ~
 1   ~     ~     ~     ~     ~         1   ~     ~     ~     ~     ~
 2   ~     ~     ~     ~   C:T31       2   ~     ~     ~     ~     ~
 3   ~     ~     ~     ~     ~         3   ~   B:S22   ~     ~     ~
 4   ~     ~     ~     ~     ~         4   ~     ~     ~     ~     ~
A:D11 is team A's destroyer 11. S is a submarine and T a trawler.

A: Ana, battalion         B: 海軍大将の…, battalion C: Cy, fishers
ship       hp attack      ship       hp attack      ship       hp attack
D11   100/100  50         S22     20/70  37 damaged T31     25/25   -
S12     70/70  75

  1) destroyer 11 at 0,0 (has acted)
  2) submarine 12 at 0,0
  0) end the turn";

/// Views that a host could send, though no match leads to them.
fn impossible_views() -> impl Strategy<Value = View> {
    let byte = || prop::sample::select(vec![0, 1, 2, 15, 16, 255]);
    let word = || prop::sample::select(vec![0, 1, 50, u16::MAX]);
    let seat = || prop::sample::select(vec![FIRST, THIRD, Seat::new(31)]);
    let cell = prop::option::of((byte(), byte()).prop_map(|(row, col)| Cell::new(row, col)));
    let ships = prop::collection::vec((byte(), seat(), cell, word(), any::<bool>()), 0..=15);
    let phase = prop::sample::select(vec![Phase::Placing, Phase::Playing, Phase::Over]);
    (byte(), phase, prop::option::of(seat()), (word(), word(), byte()), ships).prop_map(
        |(size, phase, seat, (hp, attack, speed), ships)| {
            let mut view = unplaced(&variant()).current_view();
            (view.size, view.phase, view.seat, view.turn) = (size, phase, seat, seat);
            view.kinds.destroyer = Stats { hp, attack, speed };
            view.ships.truncate(ships.len());
            for (ship, (id, seat, cell, hp, acted)) in view.ships.iter_mut().zip(ships) {
                *ship = Ship { id: ShipId(id), seat, cell, hp, acted, ..*ship };
            }
            view
        },
    )
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(0), ..Config::default() })]

    #[test]
    fn an_impossible_view_causes_no_panic(view in impossible_views(), seed: u64) {
        let names = Names::default();
        let scene = Scene::named(&view, view.seat.into(), &names);
        let (mut console, mut rng) = (Console::new(Rng::new(seed)), Rng::new(seed));
        for text in [console.rules(scene), console.introduce(scene), console.draw(scene)] {
            prop_assert!(!text.is_empty());
        }
        let mut actions = NavalWar::legal(&view);
        console.begin(scene);
        for _ in 0..12 {
            let entry = rng.choose(&["0", "1", "1", "2", "3", "auto"]).unwrap();
            if let Ok(Reply::Act(action)) = console.answer(scene, entry) {
                actions.push(action);
            }
        }
        for why in actions.iter().filter_map(|action| NavalWar::check(&view, action).err()) {
            prop_assert!(!why.to_string().contains('\n'));
        }
    }
}

#[test]
fn home_waters_are_shown_and_a_cell_outside_them_starts_over() {
    let mut game = unplaced(&Options { size: 7, home_waters: true, ..Options::default() });
    game.position.homes = Some([[1, 1], [5, 3], [1, 5]].map(Cell::from));
    let mut table = Table::new(game);
    let shown = table.begin();
    assert!(shown.contains(" 0   a     a     a     ~     c     c     c"), "{shown}");
    assert!(shown.contains("Your home waters are rows 0 to 2, columns 4 to 6."), "{shown}");
    let away = "! 0,0 is outside your home waters, which are rows 0 to 2, columns 4 to 6";
    table.expect(&[("0", "", "Column (0-6)"), ("0", away, "Row (0-6)")]);
}

#[test]
fn a_held_submarine_and_a_near_stalemate_are_explained() {
    let options = Options { nets_hold: true, stalemate_rounds: 6, ..Options::default() };
    let mut table = Table::new(battle_with(&options, &[(12, 2, 2), (31, 2, 2)]));
    assert!(!table.begin().contains("stalemate"));
    table.enter("1");
    let held = "! submarine 12 cannot move while trawler 31 is above it";
    table.expect(&[("1", held, "Action (0-3)")]);
    table.game.position.round = 6;
    assert!(table.enter("end").contains("to play (stalemate in 1 round)"));
    assert!(table.enter("end").contains("Stalemate: no ship hurt or captured for 6 rounds."));
}

#[test]
fn the_rules_name_only_the_optional_rules_that_are_on() {
    let rules = |options| messages::rules(&unplaced(&options).current_view()).to_string();
    let (classic, fair) = (rules(Options::default()), rules(presets::fair()));
    for rule in ["home waters", "cannot move while", "no ship hurt or captured"] {
        assert!(fair.contains(rule) && !classic.contains(rule), "{rule}");
    }
}
