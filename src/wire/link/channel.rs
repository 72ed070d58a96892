//! What a link is sent for every move: frames, and the verdict on the message that it has read.
//! Through its mailbox, each would cost two allocations more.

use std::sync::Arc;
use std::task::Waker;

use parking_lot::Mutex;
use smallvec::SmallVec;

/// Clones share it, on any thread. It stays the same when its link moves.
#[derive(Clone, Default)]
pub struct Channel(Arc<Mutex<Shared>>);

#[derive(Default)]
struct Shared {
    unread: Unread,
    /// Of the link's task, once that has run.
    waker: Option<Waker>,
    is_closed: bool,
}

/// What has come since the link last looked.
#[derive(Default)]
pub struct Unread {
    pub frames: SmallVec<[Vec<u8>; 1]>,
    pub verdict: Option<Verdict>,
}

#[derive(Clone, Copy)]
pub enum Verdict {
    Accepted,
    Refused,
    Undone,
}

/// The link's end. Once it is dropped, frames are discarded.
#[derive(Default)]
pub struct Receiver(Channel);

impl Channel {
    pub fn send_frame(&self, frame: Vec<u8>) {
        self.add(|unread| unread.frames.push(frame));
    }

    pub fn send_verdict(&self, verdict: Verdict) {
        self.add(|unread| unread.verdict = Some(verdict));
    }

    fn add(&self, change: impl FnOnce(&mut Unread)) {
        let Shared { unread, waker, is_closed } = &mut *self.0.lock();
        if *is_closed {
            return;
        }
        let is_woken = !unread.frames.is_empty() || unread.verdict.is_some();
        change(unread);
        if let Some(waker) = waker.as_ref().filter(|_| !is_woken) {
            waker.wake_by_ref();
        }
    }
}

impl Receiver {
    pub fn channel(&self) -> Channel {
        self.0.clone()
    }

    /// `waker` is woken when more comes. With none, the last one stays.
    pub fn take(&self, waker: Option<&Waker>) -> Unread {
        let mut shared = self.0.0.lock();
        match (&mut shared.waker, waker) {
            (Some(old), Some(new)) => old.clone_from(new),
            (old @ None, new) => *old = new.cloned(),
            (Some(_), None) => {}
        }
        std::mem::take(&mut shared.unread)
    }
}

impl Drop for Receiver {
    fn drop(&mut self) {
        *self.0.0.lock() = Shared { is_closed: true, ..Shared::default() };
    }
}
