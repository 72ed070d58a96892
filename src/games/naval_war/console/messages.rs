//! The console's rules, help and event messages.

use super::{Scene, team_letter, team_style};
use crate::games::naval_war::legend::stalemate_warning;
use crate::games::naval_war::rules::{HomeWaters, REPAIR_HP};
use crate::games::naval_war::{
    Event, Kind, Level, Phase, Role, Ship, ShipRef, TEAMS, View, WinCheck,
};
use crate::model::Seat;
use crate::text::{Style, Text, counted};

pub fn roles(scene: Scene<'_>) -> Text {
    let mut text = Text::from("Roles:\n");
    for (seat, role) in Seat::all(TEAMS).zip(scene.view.roles) {
        let team = format_args!("  {}: {}", team_letter(seat), scene.name(seat));
        text.styled(team_style(seat), team).plain(match role {
            Role::Battalion => " commands a battalion of three destroyers and two submarines.\n",
            Role::Fishers => " leads the fishers, with five trawlers.\n",
        });
    }
    text
}

pub fn heading(scene: Scene<'_>) -> Text {
    let View { phase, round, max_rounds, turn, .. } = *scene.view;
    let mut text = Text::from("\n");
    let stage = match phase {
        Phase::Placing => "Placing the fleets".to_owned(),
        Phase::Playing => format!("Round {round} of {max_rounds}"),
        Phase::Over => "The final position".to_owned(),
    };
    text.styled(Style::BOLD, stage);
    if let Some(seat) = turn {
        let team = format_args!("{} ({})", scene.name(seat), team_letter(seat));
        text.plain(": ").styled(team_style(seat).bold(), team).plain(" to play");
    }
    if let Some(warning) = stalemate_warning(scene.view) {
        text.plain(format_args!(" ({warning})"));
    }
    text
}

pub fn ship_to_place(view: &View, ship: &Ship) -> Text {
    let level = match ship.kind.level() {
        Level::Surface => "on the surface",
        Level::Deep => "in the deep",
    };
    let number = view.fleet(ship.seat).take_while(|other| other.id != ship.id).count() + 1;
    let total = view.fleet(ship.seat).count();
    let mut text = Text::from("Place ");
    text.styled(team_style(ship.seat), ShipRef::from(ship))
        .plain(format_args!(" {level} ({number} of {total}), or type `auto` for the rest."));
    if let Some(centre) = view.home(ship.seat) {
        text.plain(format_args!("\nYour home waters are {}.", HomeWaters { centre }));
    }
    text
}

pub fn event(scene: Scene<'_>, event: Event) -> Text {
    let theirs = |ship: ShipRef| format!("{}'s {ship}", scene.name(ship.seat));
    let by = |ship: ShipRef, description: String| (ship.seat, format!("'s {ship} {description}"));
    let (seat, rest) = match event {
        Event::Placed { ship, cell } => (ship.seat, format!(" places {ship} at {cell}")),
        Event::Moved { ship, cell } => by(ship, format!("moves to {cell}")),
        Event::Attacked { ship, target, hp: 0, .. } => {
            by(ship, format!("sinks {}", theirs(target)))
        }
        Event::Attacked { ship, target, damage, hp } => {
            by(ship, format!("hits {} for {damage}, leaving {hp} hp", theirs(target)))
        }
        Event::Fished { ship, catch: Some(catch) } => {
            by(ship, format!("captures {}", theirs(catch)))
        }
        Event::Fished { ship, catch: None } => by(ship, "catches nothing".to_owned()),
        Event::Repaired { ship, gain: 0, .. } => by(ship, "has nothing to repair".to_owned()),
        Event::Repaired { ship, gain, hp } => {
            by(ship, format!("is repaired by {gain}, to {hp} hp"))
        }
        Event::Ended { seat } => (seat, " ends the turn".to_owned()),
        Event::Eliminated { seat } => (seat, " has no ships left".to_owned()),
        Event::Scuttled { seat } => (seat, "'s ships leave the game".to_owned()),
        Event::Stalemate { rounds } => {
            let rounds = counted(rounds, "round");
            return Text::from(format!("Stalemate: no ship hurt or captured for {rounds}."));
        }
    };
    let mut text = Text::new();
    text.styled(team_style(seat), scene.name(seat)).plain(format_args!("{rest}."));
    text
}

pub fn rules(view: &View) -> Text {
    let rounds = view.max_rounds;
    let when = match view.win_check {
        WinCheck::EndOfTurn => "at the end of its turn",
        WinCheck::Immediate => "at once",
    };
    let halved = if view.damaged_slows { "attack and speed are" } else { "attack is" };
    let optional = optional_rules(view);
    let mut text = Text::from(format!(
        "The last team with a ship wins, {when}.\n\
         After round {rounds} the survivors draw.\n\
         In a turn each ship may act once. A cell holds one ship on each level.\n\
         A ship under half its hit points is damaged: its {halved} halved.\n\
         An attack reaches either level of its own cell and of the eight around it.\n\
         A trawler that fishes captures the enemy submarine under it.\n\
         {optional}\
         On the sea, a ship is marked with its team, its kind and its number.\n\n"
    ));
    text.styled(Style::BOLD, "  ship       level      hp  attack  speed\n");
    for kind in [Kind::Destroyer, Kind::Submarine, Kind::Trawler] {
        let level = match kind.level() {
            Level::Surface => "surface",
            Level::Deep => "deep",
        };
        let stats = view.stats(kind);
        text.plain(format_args!(
            "  {kind:<9}  {level:<7}  {:>4}  {:>6}  {:>5}\n",
            stats.hp, stats.attack, stats.speed
        ));
    }
    text
}

/// A line for each rule that the match's options add.
fn optional_rules(view: &View) -> String {
    let mut lines = String::new();
    if view.nets_hold {
        lines += "A submarine cannot move while an enemy trawler is above it.\n";
    }
    if view.homes.is_some() {
        lines += "Each fleet is placed in its own home waters, of 3 by 3 cells.\n";
    }
    if view.stalemate_rounds > 0 {
        let rounds = counted(view.stalemate_rounds, "round");
        lines += &format!("After {rounds} with no ship hurt or captured, the survivors draw.\n");
    }
    lines
}

pub fn help() -> Text {
    Text::from(format!(
        "Answer with a number from the menu, or type a whole action at any prompt.\n\
         SHIP and TARGET are ids: A:D11 on the sea is team A's destroyer, with id 11.\n\n  \
         place ROW,COL       put your next ship on the sea\n  \
         auto                place the rest of your fleet at random\n  \
         move SHIP ROW,COL   move through free cells, as many steps as its speed allows\n  \
         attack SHIP TARGET  hit an enemy on either level, in this cell or the 8 around\n  \
         fish SHIP           have a trawler capture the enemy submarine under it\n  \
         repair SHIP         restore up to {REPAIR_HP} hit points\n  \
         end                 end your turn\n"
    ))
}
