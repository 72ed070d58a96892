//! The line console, in which each command runs for a few ticks.

mod render;

use super::{Action, Dungeon, Event, Harm, MonsterKind, RoomKind};
use crate::model::{Illegal, Words};
use crate::text::{Color, Dialogue, Reply, Style, Text};

type Scene<'a> = crate::text::Scene<'a, Dungeon>;

/// The time to walk one tile, or to fire one shot.
const DEFAULT_TICKS: u32 = 11;
const MAX_TICKS: u32 = 400;

#[derive(Default)]
pub(super) struct Console {
    command: Option<Command>,
}

/// The command that is running.
#[derive(Clone, Copy)]
struct Command {
    action: Action,
    until: u32,
    /// The room and health at its start. It stops early if the room changes or the hero is hurt.
    depth: usize,
    health: u16,
}

impl Dialogue<Dungeon> for Console {
    fn rules(&self, _scene: Scene<'_>) -> Text {
        Text::from(
            "Clear each room to open its doors, and kill the boss in the last one.\n\
             Spiders and the boss rest, show where they will dash, then dash. Flies shoot.\n\
             Shots go in four directions. Rocks break after a few, and spikes hurt.\n\
             After a hit you are safe for a moment. Walk onto an item to take or buy it.\n\
             All heroes go through a door together. Fallen heroes revive in a clear room.\n",
        )
    }

    fn help(&self, _scene: Scene<'_>) -> Text {
        let mut text =
            Text::from("MOVE is n, ne, e, se, s, sw, w, nw or -. FIRE is n, e, s, w or -.\n");
        text.entries(&[
            ("e", "walk one tile east"),
            ("ne w", "walk north-east while firing west; also `steer ne w`"),
            ("- n 33", "stand and fire north, for 33 ticks instead of 11"),
            ("-", "wait"),
        ]);
        text.plain("A command stops early at a door or a hit. Stopping takes one more tick.\n");
        text.append(render::LEGEND.into());
        text
    }

    fn introduce(&self, scene: Scene<'_>) -> Text {
        format!("The boss is in room {}.", scene.view.rooms).into()
    }

    fn draw(&self, scene: Scene<'_>) -> Text {
        render::room(scene)
    }

    fn tell(&self, scene: Scene<'_>, event: &Event) -> Text {
        match *event {
            Event::Entered { depth, kind } => {
                let what = match kind {
                    RoomKind::Start => ", the start",
                    RoomKind::Monsters => "",
                    RoomKind::Shop => ", the shop",
                    RoomKind::Boss => ", the boss's lair",
                };
                Text::of(Style::BOLD, format_args!("Room {}{what}.", depth + 1))
            }
            Event::Struck { seat, monster } if monster.health == 0 => {
                format!("{} kills {}.", scene.name(seat), with_article(monster.kind)).into()
            }
            Event::Struck { .. } | Event::Broke { .. } => Text::new(),
            Event::Hurt { seat, by, health } => {
                let harm = match by {
                    Harm::Shot => "a shot".into(),
                    Harm::Spikes => "spikes".into(),
                    Harm::Touch(kind) => with_article(kind),
                };
                let verb = if health == 0 { "is knocked out" } else { "is hurt" };
                Text::of(
                    Style::of(Color::Red),
                    format_args!("{} {verb} by {harm}.", scene.name(seat)),
                )
            }
            Event::Cleared => Text::of(Style::of(Color::Green), "The room is clear."),
            Event::Revived { seat } => format!("{} is revived.", scene.name(seat)).into(),
            Event::Took { seat, item } if item.price == 0 => {
                format!("{} takes {item}.", scene.name(seat)).into()
            }
            Event::Took { seat, item } => format!("{} buys {item}.", scene.name(seat)).into(),
            Event::OutOfTime => "Time has run out.".into(),
        }
    }

    fn begin(&mut self, scene: Scene<'_>) -> Reply<Action> {
        let view = scene.view;
        let health = view.hero().map_or(0, |hero| hero.health);
        match self.command {
            Some(command)
                if view.tick < command.until
                    && view.depth == command.depth
                    && health >= command.health =>
            {
                Reply::Act(command.action)
            }
            // Release the input: it would stay in effect, and a host that is not in lockstep keeps
            // running during the next prompt.
            Some(command) if command.action != Action::default() => {
                self.command = None;
                Reply::Act(Action::default())
            }
            _ => {
                self.command = None;
                Reply::ask(self.draw(scene), "MOVE FIRE, such as `ne w`")
            }
        }
    }

    fn answer(&mut self, scene: Scene<'_>, entry: &str) -> Result<Reply<Action>, Illegal> {
        let (action, ticks) = read(entry)?;
        let (view, health) = (scene.view, scene.view.hero().map_or(0, |hero| hero.health));
        self.command =
            Some(Command { action, until: view.tick + ticks, depth: view.depth, health });
        Ok(Reply::Act(action))
    }
}

/// `[steer] MOVE [FIRE] [TICKS]`.
fn read(entry: &str) -> Result<(Action, u32), Illegal> {
    let mut words = Words::new(entry);
    words.accept("steer");
    let walk = Action::read_walk(words.word("the direction to move")?)?;
    let has_fire = words.peek().is_some_and(|word| !word.is_number());
    let fire =
        if has_fire { Action::read_fire(words.word("the direction to fire")?)? } else { None };
    let ticks = if words.peek().is_some() { words.number("the ticks")? } else { DEFAULT_TICKS };
    if !(1..=MAX_TICKS).contains(&ticks) {
        return Err(Illegal::new(format!(
            "a command runs for 1 to {MAX_TICKS} ticks, not {ticks}"
        )));
    }
    words.finish().map(|()| (Action::steer(walk, fire), ticks))
}

fn with_article(kind: MonsterKind) -> String {
    format!("{} {}", if kind == MonsterKind::Boss { "the" } else { "a" }, kind.spec().name)
}
