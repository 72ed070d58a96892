use std::fs::File;
use std::path::Path;

use super::lines::{Lines, ends_with_over};
use super::parsed::read_header;
use super::{Header, JournalError};

/// A journal's header and whether it has finished: enough to list thousands without parsing them.
/// The header's `host` may be out of date; [`LatestSetup`](super::LatestSetup) has the one that counts.
#[derive(Debug)]
pub struct JournalSummary {
    pub header: Header,
    pub is_finished: bool,
}

impl JournalSummary {
    pub fn read(path: &Path) -> Result<Self, JournalError> {
        let file = File::open(path).map_err(JournalError::reading(path))?;
        let header = read_header(&mut Lines::new(path, &file))?;
        Ok(Self {
            header,
            is_finished: ends_with_over(&file).map_err(JournalError::reading(path))?,
        })
    }
}
