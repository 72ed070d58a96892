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
    /// Eight random letters and digits, without look-alike characters.
    pub fn draw() -> Self {
        const SYMBOLS: &[u8] = b"abcdefghjkmnpqrstuvwxyz23456789";
        let mut rng = rand::rng();
        Self((0..8).map(|_| char::from(SYMBOLS[rng.random_range(..SYMBOLS.len())])).collect())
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
