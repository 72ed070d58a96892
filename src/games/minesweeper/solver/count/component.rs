//! Splits rules into sets that share no spot, which can be counted one by one.

use std::mem;

use smallvec::SmallVec;

use crate::games::minesweeper::solver::board::{Rule, Spot, Spots};

type Indices = SmallVec<[usize; 8]>;

/// Spots that are in the same rules, so that only the number of their mines matters.
#[derive(Default)]
pub struct Group {
    pub spots: Spots,
    /// Indices into [`Component::rules`].
    pub rules: Indices,
}

/// Rules that are linked by the spots that they share.
#[derive(Default)]
pub struct Component {
    pub rules: Vec<Rule>,
    /// In an order that leaves few rules half done at any point.
    pub groups: Vec<Group>,
}

impl Component {
    /// The components of `rules`, from the fewest groups to the most.
    pub fn split(rules: &[&Rule]) -> Vec<Self> {
        let mut groups = groups(rules);
        let mut unplaced = vec![Indices::new(); rules.len()];
        for (index, group) in groups.iter().enumerate() {
            group.rules.iter().for_each(|&rule| unplaced[rule].push(index));
        }

        let mut components = Vec::new();
        let mut new_index = vec![None; rules.len()];
        let mut open = Vec::new();
        for first in 0..rules.len() {
            let mut component = Self::default();
            let mut next = unplaced[first].first().copied();
            while let Some(index) = next {
                let mut group = mem::take(&mut groups[index]);
                for rule in &mut group.rules {
                    unplaced[*rule].retain(|other| *other != index);
                    *rule = *new_index[*rule].get_or_insert_with(|| {
                        open.push(*rule);
                        component.rules.push(rules[*rule].clone());
                        component.rules.len() - 1
                    });
                }
                component.groups.push(group);
                // Continue with the rule that has the fewest groups left.
                open.retain(|&rule| !unplaced[rule].is_empty());
                let closest = open.iter().min_by_key(|&&rule| unplaced[rule].len());
                next = closest.map(|&rule| unplaced[rule][0]);
            }
            if !component.groups.is_empty() {
                components.push(component);
            }
        }
        components.sort_by_key(|component| component.groups.len());
        components
    }

    pub fn spots(&self) -> impl Iterator<Item = Spot> {
        self.groups.iter().flat_map(|group| &group.spots).copied()
    }
}

fn groups(rules: &[&Rule]) -> Vec<Group> {
    let mut links = Vec::with_capacity(8 * rules.len());
    for (index, rule) in rules.iter().enumerate() {
        links.extend(rule.spots.iter().map(|&spot| (spot, index)));
    }
    links.sort_unstable();

    let mut groups: Vec<Group> = Vec::with_capacity(links.len() / 2);
    let mut by_first_rule = vec![Indices::new(); rules.len()];
    for links in links.chunk_by(|a, b| a.0 == b.0) {
        let (spot, first_rule) = links[0];
        let rules: Indices = links.iter().map(|&(_, rule)| rule).collect();
        let similar = &mut by_first_rule[first_rule];
        if let Some(&same) = similar.iter().find(|&&group| groups[group].rules == rules) {
            groups[same].spots.push(spot);
        } else {
            similar.push(groups.len());
            groups.push(Group { spots: Spots::from_slice(&[spot]), rules });
        }
    }
    groups
}
