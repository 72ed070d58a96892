use std::collections::BTreeMap;
use std::sync::Arc;

use crate::wire::from_host::Listed;

/// What a list of matches may take of a frame's 4 MiB, counting each match generously.
const LIST_BYTES: usize = 3 << 20;
const BYTES_BESIDE_NAMES: usize = 128;
const KEYS_PER_PAGE: u64 = 64;

type Page = BTreeMap<u64, Listed>;

/// The entries of `list`, by a key that orders them. A clone shares their pages until those change,
/// so the lobby can hand thousands of entries to another thread in microseconds.
#[derive(Clone, Default)]
pub struct PublicMatches(BTreeMap<u64, Arc<Page>>);

impl PublicMatches {
    pub fn insert(&mut self, key: u64, listed: Listed) {
        Arc::make_mut(self.0.entry(key / KEYS_PER_PAGE).or_default()).insert(key, listed);
    }

    pub fn remove(&mut self, key: u64) {
        let page = self.0.get_mut(&(key / KEYS_PER_PAGE)).filter(|page| page.contains_key(&key));
        if let Some(page) = page.map(Arc::make_mut) {
            page.remove(&key);
            if page.is_empty() {
                self.0.remove(&(key / KEYS_PER_PAGE));
            }
        }
    }

    pub fn first_key(&self) -> Option<&u64> {
        self.0.values().next()?.keys().next()
    }

    pub fn fitting_a_frame(&self) -> Vec<Listed> {
        let mut bytes = 0;
        let fits = |Listed { players, .. }: &&Listed| {
            let names = players.seats().filter_map(|seat| players.get(seat));
            bytes += BYTES_BESIDE_NAMES + names.map(|name| name.as_str().len()).sum::<usize>();
            bytes <= LIST_BYTES
        };
        self.0.values().flat_map(|page| page.values()).take_while(fits).cloned().collect()
    }
}
