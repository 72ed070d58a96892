use std::io;

use crossterm::event::{Event, EventStream};
use futures_util::StreamExt;

/// The console's events. Only one of these may exist at a time.
pub struct Events(EventStream);

impl Events {
    pub fn open() -> io::Result<Self> {
        Ok(Self(EventStream::new()))
    }

    /// It fails if the console has gone. Cancelling it loses no event.
    pub async fn next(&mut self) -> io::Result<Event> {
        self.0.next().await.ok_or(io::ErrorKind::UnexpectedEof)?
    }
}
