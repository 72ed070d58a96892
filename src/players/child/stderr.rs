use std::collections::VecDeque;
use std::future::poll_fn;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};

use parking_lot::Mutex;
use tokio::io::{AsyncRead, AsyncReadExt, ReadBuf};
use tokio::process::ChildStderr;
use tokio::sync::oneshot;

use crate::journal::AgentOutput;
use crate::wire::Barrier;

const FORFEIT_BYTES: usize = 2048;
/// A little more than an action keeps, so that a cut is noticed and falls between characters.
const KEPT_BYTES: usize = AgentOutput::MAX_BYTES + 64;
const READ_BYTES: usize = 16 << 10;

/// The last bytes of a process's output. The rest is read and dropped, so the process never blocks.
#[derive(Clone, Default)]
pub struct Tail {
    state: Arc<Mutex<State>>,
    /// On the process's input. It separates the output of one match from that of the next.
    pub barrier: Barrier,
}

#[derive(Default)]
struct State {
    pipe: Option<ChildStderr>,
    buffer: Vec<u8>,
    recent: Recent,
}

#[derive(Default)]
struct Recent {
    kept: VecDeque<u8>,
    /// How many bytes have come since the last action.
    new: usize,
}

impl Tail {
    /// Reads one of several pipes to its end, and returns the start of what it held.
    pub async fn drain(self, mut pipe: impl AsyncRead + Unpin) -> String {
        let (mut buffer, mut start) = (vec![0; READ_BYTES], Vec::new());
        while let Ok(count @ 1..) = pipe.read(&mut buffer).await {
            self.state.lock().recent.add(&buffer[..count]);
            start.extend(&buffer[..count.min(READ_BYTES - start.len())]);
        }
        String::from_utf8_lossy(&start).into_owned()
    }

    /// Reads an agent's standard error to its end. The other methods also see what is still in it.
    pub async fn follow(self, pipe: ChildStderr) {
        *self.state.lock() =
            State { pipe: Some(pipe), buffer: vec![0; READ_BYTES], ..State::default() };
        while poll_fn(|task| self.state.lock().poll_read(task)).await > 0 {}
        self.state.lock().pipe = None;
    }

    /// The end of it, for a forfeit. None if there is nothing but white space.
    pub fn text(&self) -> Option<String> {
        let mut state = self.state.lock();
        state.catch_up();
        trimmed(&state.recent.last(FORFEIT_BYTES))
    }

    /// Adds what has come since the last call to `output`.
    pub fn take_new(&self, output: &mut Option<Box<AgentOutput>>) {
        let mut state = self.state.lock();
        state.catch_up();
        let count = std::mem::take(&mut state.recent.new);
        let text = state.recent.last(count);
        if let Some(short) = trimmed(&text) {
            // Trimming must not hide that bytes were dropped.
            let is_hidden = count > KEPT_BYTES && short.len() <= AgentOutput::MAX_BYTES;
            output.get_or_insert_default().add_stderr(Some(if is_hidden { text } else { short }));
        }
    }

    /// Forgets all that the process has written so far.
    pub fn clear(&self) {
        self.state.lock().clear();
    }

    /// As [`clear`](Self::clear), just before the process is seated again. The receiver is told then.
    pub fn clear_when_idle(&self) -> oneshot::Receiver<()> {
        let (state, (on_idle, idle)) = (Arc::clone(&self.state), oneshot::channel());
        self.barrier.set(move || {
            state.lock().clear();
            on_idle.send(()).ok();
        });
        idle
    }
}

fn trimmed(text: &str) -> Option<String> {
    Some(text.trim_end().to_owned()).filter(|text| !text.is_empty())
}

impl State {
    /// How many bytes came. 0 at the end.
    fn poll_read(&mut self, task: &mut Context<'_>) -> Poll<usize> {
        let Some(pipe) = &mut self.pipe else { return Poll::Ready(0) };
        let mut buffer = ReadBuf::new(&mut self.buffer);
        let count = ready!(Pin::new(pipe).poll_read(task, &mut buffer))
            .map_or(0, |()| buffer.filled().len());
        self.recent.add(&self.buffer[..count]);
        Poll::Ready(count)
    }

    /// Reads what is in the pipe now. A process writes it before its `act`, but the runtime may
    /// notice the two pipes in either order.
    fn catch_up(&mut self) {
        // The largest pipe holds this much, and a process that never stops must not keep us here.
        #[cfg(unix)]
        for _ in 0..(1 << 20) / READ_BYTES {
            let Some(pipe) = &self.pipe else { return };
            let count = rustix::io::read(pipe, &mut self.buffer[..]).unwrap_or(0);
            self.recent.add(&self.buffer[..count]);
            if count < READ_BYTES {
                return;
            }
        }
    }

    fn clear(&mut self) {
        self.catch_up();
        self.recent = Recent::default();
    }
}

impl Recent {
    fn add(&mut self, bytes: &[u8]) {
        self.new = self.new.saturating_add(bytes.len());
        self.kept.extend(&bytes[bytes.len().saturating_sub(KEPT_BYTES)..]);
        self.kept.drain(..self.kept.len().saturating_sub(KEPT_BYTES));
    }

    fn last(&mut self, count: usize) -> String {
        let kept = self.kept.make_contiguous();
        String::from_utf8_lossy(&kept[kept.len().saturating_sub(count)..]).into_owned()
    }
}
