//! The prompts and menus that build an action.

use super::{Scene, team_style};
use crate::games::naval_war::notation::Verb;
use crate::games::naval_war::{Action, NavalWar, Ship, ShipId, ShipRef, View};
use crate::model::{Cell, Game, Illegal, Words};
use crate::text::{Style, Text};

const CELLS_PER_LINE: usize = 6;

/// The current prompt. A menu stores its items, so its numbers stay valid if the view changes.
pub enum Question {
    Row,
    Column { row: u8 },
    Ship { listed: Vec<ShipId> },
    Verb { ship: Ship },
    Target { ship: Ship, listed: Vec<Ship> },
    Destination { ship: Ship, listed: Vec<Cell> },
}

/// The result of answering a prompt.
pub enum Next {
    Act(Action),
    Ask(Question),
    /// Returns to an earlier question, showing this error.
    BackTo(Question, Illegal),
}

impl Question {
    /// The first question of a turn. Captured ships come last, so that the trawlers keep their
    /// numbers.
    pub fn ships(view: &View) -> Self {
        let mut fleet: Vec<_> = view.seat.into_iter().flat_map(|seat| view.fleet(seat)).collect();
        fleet.sort_by_key(|ship| ShipId::initial_ids(ship.seat).all(|id| id != ship.id));
        Self::Ship { listed: fleet.iter().map(|ship| ship.id).collect() }
    }

    pub fn prompt(&self, view: &View) -> String {
        let last = view.size.saturating_sub(1);
        match self {
            Self::Row => format!("Row (0-{last})"),
            Self::Column { .. } => format!("Column (0-{last})"),
            Self::Ship { listed } => format!("Ship (0-{})", listed.len()),
            Self::Verb { ship } => format!("Action (0-{})", Verb::available_to(ship.kind).len()),
            Self::Target { listed, .. } => format!("Target (1-{})", listed.len()),
            Self::Destination { listed, .. } => format!("Cell (1-{})", listed.len()),
        }
    }

    pub fn menu(&self, scene: Scene<'_>) -> Text {
        let mut text = Text::new();
        match self {
            Self::Row | Self::Column { .. } => {}
            Self::Ship { listed } => {
                for (number, ship) in (1..).zip(listed.iter().filter_map(|&id| scene.view.ship(id)))
                {
                    let (style, note) =
                        if ship.acted { (Style::DIM, " (has acted)") } else { (Style::PLAIN, "") };
                    text.styled(style, format_args!("{number:>3}) {}{note}\n", located(ship)));
                }
                text.plain("  0) end the turn");
            }
            Self::Verb { ship } => {
                text.plain(format_args!("Orders for {}:\n", located(ship)));
                for (number, verb) in (1..).zip(Verb::available_to(ship.kind)) {
                    text.plain(format_args!("{number:>3}) {}\n", verb.as_str()));
                }
                text.plain("  0) go back");
            }
            Self::Target { listed, .. } => {
                for (number, target) in (1..).zip(listed) {
                    text.plain(format_args!("{number:>3}) "))
                        .styled(team_style(target.seat), scene.name(target.seat))
                        .plain(format_args!("'s {}, {} hp\n", located(target), target.hp));
                }
            }
            Self::Destination { listed, .. } => {
                let items: Vec<_> =
                    (1..).zip(listed).map(|(n, to)| format!("{n:>3}) to {to}")).collect();
                for items in items.chunks(CELLS_PER_LINE) {
                    let line: String = items.iter().map(|item| format!("{item:<13}")).collect();
                    text.plain(line.trim_end()).end_line();
                }
            }
        }
        text
    }

    pub fn answer(&self, view: &View, entry: &str) -> Result<Next, Illegal> {
        match self {
            Self::Row => Ok(Next::Ask(Self::Column { row: coordinate(view, entry, "a row")? })),
            Self::Column { row } => {
                let place = Action::Place(Cell::new(*row, coordinate(view, entry, "a column")?));
                Ok(match NavalWar::check(view, &place) {
                    Ok(()) => Next::Act(place),
                    Err(why) => Next::BackTo(Self::Row, why),
                })
            }
            Self::Ship { listed } => match (choice(entry, listed)?, view.seat) {
                (Some(id), Some(seat)) => {
                    Ok(Next::Ask(Self::Verb { ship: *view.ready_ship(seat, id)? }))
                }
                _ => Ok(Next::Act(Action::End)),
            },
            Self::Verb { ship } => match choice(entry, &Verb::available_to(ship.kind))? {
                Some(verb) => follow_up(view, *ship, verb),
                None => Ok(Next::Ask(Self::ships(view))),
            },
            Self::Target { ship, listed } => {
                let attack = Action::Attack(ship.id, final_choice(entry, listed)?.id);
                // Targets vanish when their team resigns, and that may leave nothing to choose.
                match NavalWar::check(view, &attack) {
                    Err(why) if view.targets(ship).next().is_none() => {
                        Ok(Next::BackTo(Self::Verb { ship: *ship }, why))
                    }
                    checked => checked.map(|()| Next::Act(attack)),
                }
            }
            Self::Destination { ship, listed } => {
                Ok(Next::Act(Action::Move(ship.id, final_choice(entry, listed)?)))
            }
        }
    }
}

/// The next step after choosing `verb` for `ship`.
fn follow_up(view: &View, ship: Ship, verb: Verb) -> Result<Next, Illegal> {
    let lacks = |what| Err(Illegal::new(format!("{} has {what}", ShipRef::from(&ship))));
    match verb {
        Verb::Move => match view.destinations(&ship).iter().collect::<Vec<_>>() {
            listed if listed.is_empty() => {
                view.check_not_held(&ship)?;
                lacks("no free cell to move to")
            }
            listed => Ok(Next::Ask(Question::Destination { ship, listed })),
        },
        Verb::Attack => match view.targets(&ship).copied().collect::<Vec<_>>() {
            listed if listed.is_empty() => lacks("no enemy in range"),
            listed => Ok(Next::Ask(Question::Target { ship, listed })),
        },
        Verb::Fish => Ok(Next::Act(Action::Fish(ship.id))),
        Verb::Repair => Ok(Next::Act(Action::Repair(ship.id))),
    }
}

fn located(ship: &Ship) -> String {
    let name = ShipRef::from(ship);
    ship.cell.map_or_else(|| name.to_string(), |cell| format!("{name} at {cell}"))
}

fn number(entry: &str, what: &str) -> Result<usize, Illegal> {
    let mut words = Words::new(entry);
    let number = words.number(what)?;
    words.finish().map(|()| number)
}

fn coordinate(view: &View, entry: &str, what: &str) -> Result<u8, Illegal> {
    let (number, last) = (number(entry, what)?, view.size.saturating_sub(1));
    let on_the_sea = u8::try_from(number).ok().filter(|&number| number <= last);
    on_the_sea.ok_or_else(|| Illegal::new(format!("{what} is from 0 to {last}, not {number}")))
}

/// The item of a menu that `entry` names, or none for 0.
fn choice<T: Copy>(entry: &str, listed: &[T]) -> Result<Option<T>, Illegal> {
    match number(entry, "a choice")? {
        0 => Ok(None),
        number => listed.get(number - 1).copied().map(Some).ok_or_else(|| {
            Illegal::new(format!("{number} is not in the menu, which ends at {}", listed.len()))
        }),
    }
}

/// The item that `entry` names, in a menu with no way back.
fn final_choice<T: Copy>(entry: &str, listed: &[T]) -> Result<T, Illegal> {
    choice(entry, listed)?
        .ok_or_else(|| Illegal::new("you cannot go back here; choose a number from the menu"))
}
