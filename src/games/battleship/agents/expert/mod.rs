//! The strongest agent: [`placement`] places its fleet, [`hit_analysis`] targets the ships that it
//! has hit, and [`density`] searches for the others.

mod density;
mod hit_analysis;
mod placement;

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{fire, greedy, target};
use crate::games::battleship::layout::CellSet;
use crate::games::battleship::{Action, Battleship, Berth, Mark, View};
use crate::model::{Agent, Cell, Context, Seat, SetupError};
use density::DensityMap;

/// Hits are followed up while the chance that one belongs to a ship afloat is above this.
const FOLLOW_UP_THRESHOLD: f32 = 0.3;
/// The weight given to the chance that a follow-up shot hits a different, undamaged ship.
const DISCOVERY_WEIGHT: f32 = 0.8;

/// Settings of the `expert` agent.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Settings {
    /// Number of candidate shots to simulate before firing, 0 to 64. 0 turns lookahead off.
    pub lookahead: u8,
    /// Work limit per shot, in thousands of steps, 1 to 100000.
    pub work: u32,
    /// Random positions tried per ship, 1 to 64. The best hidden one is used.
    pub stealth: u8,
}

impl Default for Settings {
    fn default() -> Self {
        Self { lookahead: 6, work: 1000, stealth: 4 }
    }
}

/// Counts the possible placements of the opponent's fleet, and looks ahead.
pub struct Expert(Settings);

impl Expert {
    pub fn new(settings: Settings) -> Result<Self, SetupError> {
        SetupError::check_range("lookahead", settings.lookahead, 0..=64)?;
        SetupError::check_range("work", settings.work, 1..=100_000)?;
        SetupError::check_range("stealth", settings.stealth, 1..=64)?;
        Ok(Self(settings))
    }

    /// Returns `None` if the budget runs out before any placement that explains the hits is found.
    fn aim(&self, view: &View, target: Seat, context: &mut Context) -> Option<Cell> {
        let board = view.board(target);
        let grid = board.extent();
        let mut cells: Vec<_> = board.cells_with(Mark::Unexplored).collect();
        // Break ties at random, so that an opponent cannot place its fleet to exploit the order.
        context.rng().shuffle(&mut cells);

        let mut budget = Budget { steps: self.0.work as usize * 1000, context };
        let classes = ShipClass::afloat(view, target, &cells.iter().copied().collect());
        let odds = hit_analysis::odds(view, target, &classes, &mut budget)?;
        let density = DensityMap::new(grid, &cells, &classes, &odds.undamaged);
        if odds.any_damaged > FOLLOW_UP_THRESHOLD {
            let score =
                |(cell, hit_chance)| odds.chances[grid.index(cell)] + DISCOVERY_WEIGHT * hit_chance;
            let best = density.hit_chances().max_by(|&a, &b| score(a).total_cmp(&score(b)));
            let (cell, hit_chance) = best?;
            let chance = percent(odds.chances[grid.index(cell)] + hit_chance);
            context.note(format_args!("following up a hit; about {chance:.0}% to hit"));
            return Some(cell);
        }
        let cell = density.best_start(self.0.lookahead.into(), &mut budget)?;
        context.note(fmt::from_fn(|f| {
            let chance = density.hit_chances().find(|&(it, _)| it == cell).map_or(0.0, |it| it.1);
            write!(f, "searching; about {:.0}% to hit", percent(chance))
        }));
        Some(cell)
    }
}

/// An estimate may be over 1.
fn percent(chance: f32) -> f32 {
    100.0 * chance.min(1.0)
}

impl Agent<Battleship> for Expert {
    fn act(&mut self, view: &View, context: &mut Context) -> Action {
        let Some(target) = target(view) else {
            return placement::next_ship(view, self.0.stealth, context.rng())
                .unwrap_or(Action::PlaceAuto);
        };
        fire(self.aim(view, target, context).or_else(|| greedy::aim(view, target, context.rng())))
    }
}

/// The ships of one length that are afloat.
struct ShipClass {
    length: u8,
    ships: u8,
    /// The possible berths of an undamaged ship of this length.
    berths: Vec<Berth>,
}

impl ShipClass {
    /// Longest first.
    fn afloat(view: &View, target: Seat, unexplored: &CellSet) -> Vec<Self> {
        let lengths: Vec<_> = view.afloat(target).map(|ship| ship.length()).collect();
        let class = |same_length: &[u8]| Self {
            length: same_length[0],
            ships: same_length.len() as u8,
            berths: unexplored.berths_of_length(same_length[0]).iter().collect(),
        };
        lengths.chunk_by(PartialEq::eq).map(class).collect()
    }
}

/// The remaining work for one shot. A step is about one check of a cell or a berth.
struct Budget<'a> {
    steps: usize,
    context: &'a Context,
}

impl Budget<'_> {
    /// Spends `steps`. Returns false if too few are left or the agent was told to stop.
    fn spend(&mut self, steps: usize) -> bool {
        let allowed = steps <= self.steps && !self.context.should_stop();
        self.steps = if allowed { self.steps - steps } else { 0 };
        allowed
    }
}
