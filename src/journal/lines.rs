//! A journal's lines, from its start or from its end. A byte order mark and blank lines, which
//! editors add, count for nothing.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use super::{JournalError, Record};

/// Far longer than any valid record. A longer line is treated as corrupt and is not read into
/// memory.
const MAX_LINE_BYTES: u64 = 4 << 20;
/// Enough for the last line of nearly every journal.
const TAIL_BYTES: u64 = 4096;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

pub struct Lines<'a, R> {
    pub path: &'a Path,
    source: BufReader<R>,
    line: Vec<u8>,
    /// Of the line that was read last.
    pub number: usize,
    /// The length of the file so far, not counting a line that was cut short.
    pub complete_bytes: u64,
}

impl<'a, R: Read> Lines<'a, R> {
    pub fn new(path: &'a Path, source: R) -> Self {
        let source = BufReader::new(source);
        Self { path, source, line: Vec::new(), number: 0, complete_bytes: 0 }
    }

    /// The next complete line that is not blank.
    pub fn next(&mut self) -> Result<Option<&[u8]>, JournalError> {
        loop {
            self.line.clear();
            let read = (&mut self.source).take(MAX_LINE_BYTES).read_until(b'\n', &mut self.line);
            let length = read.map_err(JournalError::reading(self.path))? as u64;
            self.number += 1;
            if self.number == 1 && self.line.starts_with(BYTE_ORDER_MARK) {
                self.line.drain(..BYTE_ORDER_MARK.len());
            }
            if !is_complete(&self.line) {
                let is_cut_short = length < MAX_LINE_BYTES;
                return if is_cut_short {
                    Ok(None)
                } else {
                    Err(self.damage("the line is over 4 MiB"))
                };
            }
            self.complete_bytes += length;
            if !is_blank(&self.line) {
                return Ok(Some(&self.line));
            }
        }
    }

    /// Once all lines are read, the number of the last one if it was cut short.
    pub fn incomplete_line(&self) -> Option<usize> {
        (!is_blank(&self.line)).then_some(self.number)
    }

    /// An error in the line that was read last.
    pub fn damage(&self, problem: impl Into<String>) -> JournalError {
        JournalError::Damaged { path: self.path.into(), line: self.number, problem: problem.into() }
    }
}

/// Whether the last line that [`Lines`] would give is `over`. It reads only the end of the file.
pub fn ends_with_over(mut file: &File) -> io::Result<bool> {
    let (length, mut wanted) = (file.seek(SeekFrom::End(0))?, TAIL_BYTES);
    loop {
        let (start, mut tail) = (length.saturating_sub(wanted), Vec::new());
        file.seek(SeekFrom::Start(start))?;
        file.take(wanted).read_to_end(&mut tail)?;
        let mut lines = tail.split_inclusive(|&byte| byte == b'\n');
        // The first is the header, or a part of a line.
        lines.next();
        let last = lines.rfind(|line| is_complete(line) && !is_blank(line));
        if last.is_some() || start == 0 || wanted > MAX_LINE_BYTES {
            return Ok(last.is_some_and(is_over));
        }
        wanted *= 2;
    }
}

/// A line with no newline was cut short by a crash. A whole `over` needs none, since nothing is
/// written after it.
fn is_complete(line: &[u8]) -> bool {
    line.ends_with(b"\n") || is_over(line)
}

fn is_over(line: &[u8]) -> bool {
    matches!(serde_json::from_slice::<Record>(line), Ok(Record::Over { .. }))
}

fn is_blank(line: &[u8]) -> bool {
    line.trim_ascii().is_empty()
}
