use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use super::parsed::read_header;
use super::{Header, JournalError, Record};

/// Longer than any `over` line.
const TAIL_BYTES: u64 = 4096;

/// A journal's header and whether it has finished: enough to list thousands without parsing them.
#[derive(Debug)]
pub struct JournalSummary {
    pub header: Header,
    pub is_finished: bool,
}

impl JournalSummary {
    pub fn read(path: &Path) -> Result<Self, JournalError> {
        let mut file = File::open(path).map_err(JournalError::reading(path))?;
        let header = read_header(path, &file)?;
        let tail = tail(&mut file).map_err(JournalError::reading(path))?;
        let last_line = tail.strip_suffix(b"\n").and_then(|all| all.rsplit(|&b| b == b'\n').next());
        let last = last_line.and_then(|line| serde_json::from_slice::<Record>(line).ok());
        Ok(Self { header, is_finished: matches!(last, Some(Record::Over { .. })) })
    }
}

fn tail(file: &mut File) -> io::Result<Vec<u8>> {
    let length = file.seek(SeekFrom::End(0))?;
    file.seek(SeekFrom::Start(length.saturating_sub(TAIL_BYTES)))?;
    let mut tail = Vec::new();
    file.take(TAIL_BYTES).read_to_end(&mut tail)?;
    Ok(tail)
}
