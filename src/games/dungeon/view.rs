use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Hero, Room, Shot, Site};
use crate::model::Seat;

/// The visible state of a run: everything except unvisited rooms and dashes that are not yet
/// planned.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct View {
    /// The viewer's seat; null for a spectator, who sees the same.
    pub seat: Option<Seat>,
    /// The current phase.
    pub phase: Phase,
    /// How many ticks have passed.
    pub tick: u32,
    /// The ticks left before the time limit.
    pub ticks_left: u32,
    /// The heroes, in seat order.
    pub heroes: Vec<Hero>,
    /// The current room.
    pub room: Room,
    /// The current room's index in the chain, from 0.
    pub depth: usize,
    /// All shots in flight.
    pub shots: Vec<Shot>,
    /// The ticks left in which the monsters are frozen and deal no damage.
    pub pause: u16,
    /// The ticks for which the heroes have been in this room with its doors open.
    pub quiet: u32,
    /// The visited rooms, in the order of the chain.
    pub chart: Vec<Site>,
    /// How many rooms the chain has.
    pub rooms: usize,
    /// The number of rooms cleared of monsters, which is the score.
    pub cleared: usize,
}

/// The phase of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Phase {
    /// The boss and at least one hero are alive.
    Playing,
    /// The boss is dead.
    Won,
    /// Every hero has fallen or left, or time has run out.
    Lost,
}

impl View {
    /// The viewer's own hero.
    pub fn hero(&self) -> Option<&Hero> {
        self.heroes.get(self.seat?.index())
    }

    /// Whether the run is in progress and the viewer has a hero in it.
    pub(super) fn can_steer(&self) -> bool {
        self.phase == Phase::Playing && self.hero().is_some_and(|hero| !hero.has_left)
    }
}
