use std::sync::{Arc, OnceLock};

use argon2::{Algorithm, Argon2, Params, Version};
use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};
use subtle::ConstantTimeEq;

type Digest = [u8; 32];

/// Argon2id's costs are part of the journal's format, so a journal cannot ask for higher ones.
const MEMORY_KIB: u32 = 19 * 1024;
const PASSES: u32 = 2;

/// Checks a host's password without keeping it. What is stored is slow to guess at.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PasswordHash {
    #[serde(with = "hex")]
    salt: [u8; 16],
    #[serde(flatten)]
    stored: Stored,
    /// A fast hash of the password, once this process has seen it. It is never written.
    #[serde(skip)]
    known: Arc<OnceLock<Digest>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Stored {
    Argon2id(#[serde(with = "hex")] Digest),
    /// It is only read, from older journals.
    Sha256(#[serde(with = "hex")] Digest),
}

impl PasswordHash {
    /// Returns `None` for an empty password.
    pub fn unless_empty(password: &str) -> Option<Self> {
        let salt = rand::random();
        let stored = Stored::Argon2id(argon2id(&salt, Some(password).filter(|it| !it.is_empty())?));
        Some(Self { salt, stored, known: Arc::new(sha256(&salt, password).into()) })
    }

    /// None if the answer needs the slow [`verify`](Self::verify).
    pub fn verify_quickly(&self, password: &str) -> Option<bool> {
        let expected = match &self.stored {
            Stored::Sha256(digest) => digest,
            Stored::Argon2id(_) => self.known.get()?,
        };
        Some(sha256(&self.salt, password).ct_eq(expected).into())
    }

    /// It takes tens of milliseconds, until it has once been given the right password.
    pub fn verify(&self, password: &str) -> bool {
        if let (Stored::Argon2id(digest), None) = (&self.stored, self.known.get())
            && argon2id(&self.salt, password).ct_eq(digest).into()
        {
            self.known.set(sha256(&self.salt, password)).ok();
        }
        self.verify_quickly(password) == Some(true)
    }
}

impl PartialEq for PasswordHash {
    fn eq(&self, other: &Self) -> bool {
        (self.salt, &self.stored) == (other.salt, &other.stored)
    }
}

impl Eq for PasswordHash {}

fn sha256(salt: &[u8; 16], password: &str) -> Digest {
    Sha256::new_with_prefix(salt).chain_update(password).finalize().into()
}

fn argon2id(salt: &[u8; 16], password: &str) -> Digest {
    let params = Params::new(MEMORY_KIB, PASSES, 1, None).expect("the costs are in range");
    let mut digest = Digest::default();
    Argon2::new(Algorithm::Argon2id, Version::V0x13, params)
        .hash_password_into(password.as_bytes(), salt, &mut digest)
        .expect("the lengths are in range");
    digest
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_stored_hash_is_slow_only_until_the_password_is_seen() {
        let stored = json!(PasswordHash::unless_empty("sesame").unwrap());
        assert_eq!(stored.as_object().unwrap().keys().collect::<Vec<_>>(), ["salt", "argon2id"]);
        let hash: PasswordHash = serde_json::from_value(stored).unwrap();
        assert!(!hash.verify("barley") && hash.verify_quickly("sesame").is_none());
        assert!(hash.verify("sesame"));
        assert_eq!(
            ["sesame", "barley"].map(|it| hash.verify_quickly(it)),
            [Some(true), Some(false)]
        );
    }

    #[test]
    fn the_hash_in_an_older_journal_still_opens() {
        let salt = "00".repeat(16);
        let sha256 = "f818f82c25b3b157eafbff87104812b17bf46afef36059108c58b6b7b9ab3c0e";
        let hash: PasswordHash =
            serde_json::from_value(json!({"salt": salt, "sha256": sha256})).unwrap();
        assert!(hash.verify("sesame") && !hash.verify("barley"));
    }
}
