use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::ConfigError;

const MAX_BYTES: u64 = 1 << 20;

/// Reads a text file in any supported encoding, and converts line endings to `\n`.
pub fn read(path: &Path) -> Result<String, ConfigError> {
    read_small_file(path).map(|bytes| decode_text(&bytes))
}

pub fn read_small_file(path: &Path) -> Result<Vec<u8>, ConfigError> {
    let failed = |why: &str| ConfigError::new(format!("cannot read {}: {why}", path.display()));
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| failed(&error.to_string()).help("check the path"))?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(failed("it is over 1 MiB").help("check that it is the right file"));
    }
    Ok(bytes)
}

/// Detects the encoding, decodes the text, and converts line endings to `\n`.
pub fn decode_text(bytes: &[u8]) -> String {
    // A byte order mark overrides this guess.
    let encoding: &Encoding = match bytes {
        [0, _, ..] => UTF_16BE,
        [_, 0, ..] => UTF_16LE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    encoding.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_common_encoding_gives_the_same_text() {
        let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(order).collect()
        };
        for bytes in [
            "\u{feff}Zoë\r\n".into(),
            "Zoë\r".into(),
            b"Zo\xeb\n".to_vec(),
            utf16("\u{feff}Zoë\r\n", u16::to_le_bytes),
            utf16("\u{feff}Zoë\n", u16::to_be_bytes),
            utf16("Zoë\n", u16::to_le_bytes),
            utf16("Zoë\n", u16::to_be_bytes),
        ] {
            assert_eq!(decode_text(&bytes), "Zoë\n");
        }
    }
}
