use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};

const BYTES: usize = 16;

/// The first half of a SHA-256, written in hexadecimal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Fingerprint(#[serde(with = "hex")] [u8; BYTES]);

impl Fingerprint {
    /// The order of an object's keys does not count.
    pub fn of(mut value: Value) -> Self {
        value.sort_all_objects();
        Self::from(Sha256::new_with_prefix(value.to_string()))
    }

    /// Of the file's length and its first `max_bytes`.
    pub(super) fn of_file(path: &Path, max_bytes: u64) -> io::Result<Self> {
        let file = File::open(path)?;
        let mut hash = Sha256::new_with_prefix(file.metadata()?.len().to_le_bytes());
        let mut reader = BufReader::new(file.take(max_bytes));
        while let bytes @ [_, ..] = reader.fill_buf()? {
            hash.update(bytes);
            let length = bytes.len();
            reader.consume(length);
        }
        Ok(hash.into())
    }

    /// Enough of it for a person to tell versions apart.
    pub fn short(self) -> String {
        hex::encode(&self.0[..4])
    }
}

impl From<Sha256> for Fingerprint {
    fn from(hash: Sha256) -> Self {
        let digest = hash.finalize();
        Self(std::array::from_fn(|index| digest[index]))
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        hex::encode(self.0).fmt(f)
    }
}
