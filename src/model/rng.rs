use std::fmt;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng as _, SeedableRng};

/// The only source of randomness for games and agents: ChaCha8.
///
/// Journals depend on its exact output, so `below`, `shuffle` and `fork` are implemented here and
/// must never change.
#[derive(Clone)]
pub struct Rng(ChaCha8Rng);

impl Rng {
    /// The generator whose key is `seed` in little-endian order, padded with zeros.
    pub fn new(seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Self(ChaCha8Rng::from_seed(key))
    }

    /// An independent generator, from which this one cannot be worked out. The same `label` gives
    /// the same generator, however much has been drawn from this one.
    #[must_use]
    pub fn fork(&self, label: u32) -> Self {
        let mut source = ChaCha8Rng::from_seed(self.0.get_seed());
        source.set_stream(u64::from(label) + 1);
        let mut key = [0; 32];
        source.fill_bytes(&mut key);
        Self(ChaCha8Rng::from_seed(key))
    }

    /// Jumps to block `index` of this stream. Each block has 2³⁶ words, so it never runs out in
    /// practice.
    pub(crate) fn seek(&mut self, index: u32) {
        self.0.set_word_pos(u128::from(index) << 36);
    }

    /// 64 random bits.
    pub fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A uniform random number from 0 to `bound - 1` (Lemire's method).
    ///
    /// # Panics
    /// If `bound` is 0.
    pub fn below(&mut self, bound: usize) -> usize {
        assert!(bound > 0, "`bound` must be greater than 0");
        let bound = bound as u64;
        loop {
            let product = u128::from(self.next_u64()) * u128::from(bound);
            let fraction = product as u64;
            if fraction >= bound || fraction >= bound.wrapping_neg() % bound {
                return (product >> 64) as usize;
            }
        }
    }

    /// A uniform random element of `items`, or `None` if it is empty.
    pub fn choose<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        (!items.is_empty()).then(|| &items[self.below(items.len())])
    }

    /// A uniform random number from 0 up to 1. Rules must not use it.
    pub(crate) fn fraction(&mut self) -> f64 {
        (self.next_u64() >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// An item in proportion to its weight, with the chance that it had. Rules must not use it.
    pub(crate) fn choose_weighted<T>(
        &mut self,
        items: impl Iterator<Item = (T, f64)> + Clone,
    ) -> Option<(T, f64)> {
        let total: f64 = items.clone().map(|(_, weight)| weight).sum();
        let (mut left, mut chosen) = (self.fraction() * total, None);
        for (item, weight) in items.filter(|&(_, weight)| weight > 0.0) {
            (chosen, left) = (Some((item, weight / total)), left - weight);
            if left < 0.0 {
                break;
            }
        }
        chosen
    }

    /// Shuffles `items` uniformly (Fisher–Yates, from the end).
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// Hides the state, which is secret.
impl fmt::Debug for Rng {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Rng")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_zero_key_gives_the_published_chacha8_stream() {
        let published = [0x3e, 0x00, 0xef, 0x2f, 0x89, 0x5f, 0x40, 0xd6];
        assert_eq!(Rng::new(0).next_u64().to_le_bytes(), published);
    }

    #[test]
    fn range_shuffle_and_fork_are_pinned() {
        let mut rng = Rng::new(7);
        assert_eq!([6, 100, 1 << 31].map(|bound| rng.below(bound)), [4, 46, 12185926]);
        let mut items = [0, 1, 2, 3, 4, 5, 6, 7];
        rng.shuffle(&mut items);
        assert_eq!(items, [3, 5, 4, 0, 1, 6, 7, 2]);
        assert_eq!(rng.fork(3).next_u64(), 16_468_036_498_985_975_596);
    }

    #[test]
    fn a_fork_depends_on_its_label_and_not_on_earlier_draws() {
        let mut rng = Rng::new(1);
        let early = rng.fork(0).next_u64();
        assert_ne!(early, rng.next_u64());
        assert_eq!(early, rng.fork(0).next_u64());
        assert_ne!(early, rng.fork(1).next_u64());
    }
}
