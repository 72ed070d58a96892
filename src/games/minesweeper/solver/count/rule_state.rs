//! The state of the counting algorithm: how many mines each partly processed rule still needs.

use std::ops::Range;

use smallvec::SmallVec;

use super::component::{Component, Group};

const SLOT_BITS: u32 = 4;
const SLOT_MASK: u128 = (1 << SLOT_BITS) - 1;

/// The mines that each partly processed rule still needs, packed in one 4-bit slot per rule.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct RuleState(u128);

/// How placing the mines of one group changes [`RuleState`].
#[derive(Default)]
pub struct Step {
    size: usize,
    /// The needs of the rules that start with this group.
    opened: u128,
    /// A one in the slot of each rule of the group.
    ones: u128,
    rules: SmallVec<[Progress; 8]>,
}

#[derive(Clone, Copy)]
struct Progress {
    /// Where the slot of the rule starts.
    shift: u32,
    /// Its spots in later groups.
    room: usize,
}

impl Step {
    /// The numbers of mines that the group can have, and the needs after each.
    pub fn choices(&self, state: RuleState) -> impl Iterator<Item = (usize, RuleState)> {
        let state = state.0 + self.opened;
        let mut allowed: Range<usize> = 0..self.size + 1;
        for rule in &self.rules {
            let need = ((state >> rule.shift) & SLOT_MASK) as usize;
            allowed = allowed.start.max(need.saturating_sub(rule.room))..allowed.end.min(need + 1);
        }
        allowed.map(move |mines| (mines, RuleState(state - self.ones * mines as u128)))
    }
}

/// Allocates the slots while the groups of a component are processed in order.
pub struct Slots<'a> {
    component: &'a Component,
    /// A bit for each slot that is free.
    free: u32,
    progress: Vec<Option<Progress>>,
}

impl<'a> Slots<'a> {
    pub fn new(component: &'a Component) -> Self {
        Self { component, free: u32::MAX, progress: vec![None; component.rules.len()] }
    }

    /// The step for the next group, unless the slots run out.
    pub fn step(&mut self, group: &Group) -> Option<Step> {
        let mut step = Step { size: group.spots.len(), ..Step::default() };
        let mut freed = 0;
        for &index in &group.rules {
            let progress = match &mut self.progress[index] {
                Some(progress) => progress,
                unopened => {
                    let rule = &self.component.rules[index];
                    let slot = self.free.checked_ilog2()?;
                    self.free ^= 1 << slot;
                    step.opened += (rule.mines as u128) << (slot * SLOT_BITS);
                    unopened.insert(Progress { shift: slot * SLOT_BITS, room: rule.spots.len() })
                }
            };
            progress.room -= step.size;
            if progress.room == 0 {
                freed |= 1 << (progress.shift / SLOT_BITS);
            }
            step.ones += 1 << progress.shift;
            step.rules.push(*progress);
        }
        self.free |= freed;
        Some(step)
    }
}
