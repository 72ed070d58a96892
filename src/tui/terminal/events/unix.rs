//! Reads standard input while the screen is full. Crossterm's reader is not used: it blocks after
//! bytes that it does not know, takes a sequence that is split after its ESC for key presses, and
//! drops the kitty protocol's base layout key.

use std::time::Duration;
use std::{io, thread};

use crossterm::event::Event;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, ioctl_fionread, read};
use signal_hook::consts::SIGWINCH;
use signal_hook::iterator::Signals;
use tokio::sync::mpsc::{Receiver, Sender, WeakSender, channel};
use tokio::sync::{Mutex, MutexGuard};

use super::decoder::Decoder;
use crate::tui::terminal::mode;

const MAX_QUEUED_EVENTS: usize = 256;
/// How often a terminal that cannot be polled is asked for input.
const CHECK_INTERVAL: Duration = Duration::from_millis(5);

/// It lasts as long as the process, so that keys typed ahead reach the next page or match.
static QUEUE: Mutex<Option<Receiver<Event>>> = Mutex::const_new(None);

/// The terminal's events. Only one of these may exist at a time.
pub struct Events(MutexGuard<'static, Option<Receiver<Event>>>);

impl Events {
    pub fn open() -> io::Result<Self> {
        let mut queue = QUEUE.try_lock().map_err(|_| io::Error::other("the keyboard is in use"))?;
        if queue.is_none() {
            let (sender, receiver) = channel(MAX_QUEUED_EVENTS);
            let (resizes, weak) = (Signals::new([SIGWINCH])?, sender.downgrade());
            // A thread for each, so that no read delays a resize.
            thread::Builder::new().spawn(move || send_resizes(resizes, &weak))?;
            thread::Builder::new().spawn(move || send_input(&sender))?;
            *queue = Some(receiver);
        }
        Ok(Self(queue))
    }

    /// It fails if the terminal has gone. Cancelling it loses no event.
    pub async fn next(&mut self) -> io::Result<Event> {
        let event = async { self.0.as_mut()?.recv().await };
        event.await.ok_or_else(|| io::ErrorKind::UnexpectedEof.into())
    }
}

fn send_resizes(mut resizes: Signals, sender: &WeakSender<Event>) -> Option<()> {
    for _ in &mut resizes {
        let (columns, rows) = crossterm::terminal::size().unwrap_or_default();
        sender.upgrade()?.blocking_send(Event::Resize(columns, rows)).ok()?;
    }
    None
}

/// Returns at the end of the input.
fn send_input(sender: &Sender<Event>) -> Option<()> {
    let (mut decoder, mut bytes) = (Decoder::default(), [0; 1024]);
    loop {
        mode::wait_until_full();
        let events = match wait_for_input(decoder.timeout()) {
            // The input is now for the shell or the console.
            Ok(true) if !mode::is_full() => continue,
            Ok(true) => read(io::stdin(), &mut bytes).and_then(|count| match count {
                0 => Err(Errno::IO),
                _ => Ok(decoder.decode(&bytes[..count])),
            }),
            Ok(false) => Ok(decoder.on_timeout()),
            Err(error) => Err(error),
        };
        if !matches!(events, Err(Errno::INTR | Errno::AGAIN)) {
            events.ok()?.into_iter().try_for_each(|event| sender.blocking_send(event)).ok()?;
        }
    }
}

/// Returns whether a read would return at once, or false after `timeout`.
fn wait_for_input(timeout: Option<Duration>) -> Result<bool, Errno> {
    let stdin = io::stdin();
    let mut watched = [PollFd::new(&stdin, PollFlags::IN)];
    let ready = poll(&mut watched, timeout.and_then(|it| Timespec::try_from(it).ok()).as_ref())?;
    if !watched[0].revents().contains(PollFlags::NVAL) {
        return Ok(ready > 0);
    }
    // On macOS `/dev/tty` cannot be polled.
    let mut waited = Duration::ZERO;
    while ioctl_fionread(&stdin)? == 0 {
        if timeout.is_some_and(|timeout| waited >= timeout) {
            return Ok(false);
        }
        thread::sleep(CHECK_INTERVAL);
        waited += CHECK_INTERVAL;
    }
    Ok(true)
}
