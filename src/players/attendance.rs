use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

/// Counts the remote players and spectators who are in one match now.
#[derive(Clone, Default)]
pub struct Attendance(Arc<AtomicUsize>);

/// It is counted until it is dropped.
pub struct Attendee(Attendance);

impl Attendance {
    pub fn enter(&self) -> Attendee {
        self.0.fetch_add(1, Ordering::Relaxed);
        Attendee(self.clone())
    }

    pub fn is_empty(&self) -> bool {
        self.0.load(Ordering::Relaxed) == 0
    }
}

impl Drop for Attendee {
    fn drop(&mut self) {
        self.0.0.fetch_sub(1, Ordering::Relaxed);
    }
}
