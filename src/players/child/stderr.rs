use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use tokio::io::{AsyncRead, AsyncReadExt};

const MAX_BYTES: usize = 2048;

/// The last bytes of a process's output. The rest is read and dropped, so the process never blocks.
#[derive(Clone, Default)]
pub struct Tail(Arc<Mutex<VecDeque<u8>>>);

impl Tail {
    pub async fn drain(self, mut pipe: impl AsyncRead + Unpin) {
        let mut buffer = vec![0; 16 << 10];
        while let Ok(count @ 1..) = pipe.read(&mut buffer).await {
            let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            kept.extend(&buffer[count.saturating_sub(MAX_BYTES)..count]);
            let excess = kept.len().saturating_sub(MAX_BYTES);
            kept.drain(..excess);
        }
    }

    /// None if there is nothing but white space.
    pub fn text(&self) -> Option<String> {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let text = String::from_utf8_lossy(kept.make_contiguous());
        Some(text.trim_end().to_owned()).filter(|text| !text.is_empty())
    }
}
