//! Identifiers and secrets. They use the operating system's randomness, never a match's seed.

use std::fmt;

use rand::RngExt;
use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};

use crate::model::Seed;

/// Identifies a match to users and peers.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct MatchId(String);

impl MatchId {
    const PRIVATE_LENGTH: usize = 26;

    /// Eight random letters and digits, without look-alike characters.
    pub fn draw() -> Self {
        Self::draw_symbols(8)
    }

    /// The id of a private match, which has over 128 random bits.
    pub fn draw_private() -> Self {
        Self::draw_symbols(Self::PRIVATE_LENGTH)
    }

    /// The id alone says so, so that a match stays private wherever its journal is resumed.
    pub fn is_private(&self) -> bool {
        self.0.len() == Self::PRIVATE_LENGTH
    }

    fn draw_symbols(length: usize) -> Self {
        const SYMBOLS: &[u8] = b"abcdefghjkmnpqrstuvwxyz23456789";
        let mut rng = rand::rng();
        Self((0..length).map(|_| char::from(SYMBOLS[rng.random_range(..SYMBOLS.len())])).collect())
    }
}

impl From<String> for MatchId {
    fn from(id: String) -> Self {
        Self(id)
    }
}

impl fmt::Display for MatchId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The secret that a remote player uses to reconnect to its seat. A host stores only its hash.
pub struct Token(String);

impl Token {
    pub fn draw() -> Self {
        Self(hex::encode(rand::random::<[u8; 16]>()))
    }

    pub fn hash(&self) -> TokenHash {
        TokenHash(Sha256::digest(&self.0).into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<String> for Token {
    fn from(token: String) -> Self {
        Self(token)
    }
}

/// The SHA-256 of a [`Token`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TokenHash(#[serde(with = "hex")] [u8; 32]);

/// A random seed from the operating system.
pub fn draw_seed() -> Seed {
    Seed(rand::random())
}
