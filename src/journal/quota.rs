use std::{fmt, io};

/// Is asked before each write to a journal, with its length, and may refuse it.
pub struct WriteQuota(Box<dyn FnMut(usize) -> io::Result<()> + Send>);

impl WriteQuota {
    pub fn new(charge: impl FnMut(usize) -> io::Result<()> + Send + 'static) -> Self {
        Self(Box::new(charge))
    }

    pub(super) fn charge(&mut self, bytes: usize) -> io::Result<()> {
        (self.0)(bytes)
    }
}

impl fmt::Debug for WriteQuota {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("WriteQuota")
    }
}
