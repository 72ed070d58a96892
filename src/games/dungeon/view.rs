use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Hero, Room, Shot, Site};
use crate::model::Seat;

/// All that is known of a run, which is everything but the rooms ahead and the dashes to come.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct View {
    /// The viewer's seat; null for a spectator, who sees the same.
    pub seat: Option<Seat>,
    /// How far the run has come.
    pub phase: Phase,
    /// How many ticks have passed.
    pub tick: u32,
    /// How many more may pass.
    pub ticks_left: u32,
    /// The heroes, in seat order.
    pub heroes: Vec<Hero>,
    /// The room that they are in.
    pub room: Room,
    /// Its place in the chain, from 0.
    pub depth: usize,
    /// All that are in the air.
    pub shots: Vec<Shot>,
    /// The ticks for which the monsters will hold still, and do no harm.
    pub pause: u16,
    /// The ticks for which the heroes have been in this room with its doors open.
    pub quiet: u32,
    /// The rooms that they have been in, in the order of the chain.
    pub chart: Vec<Site>,
    /// How many rooms the chain has.
    pub rooms: usize,
    /// How many they have cleared of monsters, which is the score.
    pub cleared: usize,
}

/// How far a run has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Phase {
    /// The boss lives, and a hero stands.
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

    /// Whether the viewer has a hero in a run that goes on.
    pub(super) fn can_steer(&self) -> bool {
        self.phase == Phase::Playing && self.hero().is_some_and(|hero| !hero.has_left)
    }
}
