use std::collections::BTreeMap;

use super::choice::lookup_key;
use super::{Located, Node};

/// A table's entries, in the order in which they were written.
#[derive(Clone, Debug, Default)]
pub(super) struct Table {
    entries: Vec<Entry>,
    /// The position of each normalized key, made by the first search. It is kept, so that any number
    /// of merges costs no more than their size.
    positions: Option<BTreeMap<String, usize>>,
}

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub key: Located<String>,
    pub node: Node,
}

impl Table {
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn into_entries(self) -> Vec<Entry> {
        self.entries
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = (&str, &mut Node)> {
        self.entries.iter_mut().map(|Entry { key, node }| (key.value.as_str(), node))
    }

    /// Adds `entry`, unless its key is there in any spelling. Then it returns the old entry and
    /// the new one.
    pub fn insert_new(&mut self, entry: Entry) -> Option<(&mut Entry, Entry)> {
        let name = |entry: &Entry| lookup_key(&entry.key.value);
        let positions = self.positions.get_or_insert_with(|| {
            let mut positions = BTreeMap::new();
            for (position, entry) in self.entries.iter().enumerate() {
                positions.entry(name(entry)).or_insert(position);
            }
            positions
        });
        let position = *positions.entry(name(&entry)).or_insert(self.entries.len());
        if position < self.entries.len() {
            return Some((&mut self.entries[position], entry));
        }
        self.entries.push(entry);
        None
    }
}

impl FromIterator<Entry> for Table {
    fn from_iter<I: IntoIterator<Item = Entry>>(entries: I) -> Self {
        Self { entries: entries.into_iter().collect(), positions: None }
    }
}
