//! The line console's terminal, which any number of people may share.

mod floor;
mod input;
mod messages;
mod privacy;
mod screen;
mod stdin;

use actix::{Addr, Context, System};
pub use input::read_line;
pub use messages::{Command, FromTerminal, Question, Step, ToTerminal, Turn};
use stdin::Stdin;
use tokio::sync::oneshot;
use tokio_util::task::TaskTracker;
use tokio_util::task::task_tracker::TaskTrackerToken;

use super::Text;

/// Who is at the terminal.
#[derive(Clone, Copy, Debug)]
pub struct Gathering {
    /// How many seats play at it. With none, it only shows a match and reads nothing.
    pub people: usize,
    /// Whether they must not see each other's screens.
    pub has_secrets: bool,
    /// Whether they may have to wait for someone far away.
    pub is_networked: bool,
    /// Whether the one person plays against nobody, and so may start afresh at any time.
    pub is_solitaire: bool,
}

/// What follows a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// Another match of the same kind.
    Again,
    Leave,
}

/// Why the terminal asks for the match to be saved.
#[derive(Debug)]
pub enum Quit {
    /// A person typed `quit`, or the input or the output has closed.
    Asked,
    /// The game's dialogue failed, for this reason.
    Failed(String),
}

/// The owner's hold on the [`Stdin`] actor.
pub struct Terminal {
    stdin: Addr<Stdin>,
    ports: TaskTracker,
    quit: Option<oneshot::Receiver<Quit>>,
}

impl Terminal {
    /// The actor gets a thread of its own, so that a paused terminal delays no heartbeat.
    pub fn open(gathering: Gathering) -> Self {
        let (on_quit, quit) = oneshot::channel();
        let (sender, mailbox) = actix::dev::channel::channel(0);
        std::thread::spawn(move || {
            let stdin = Context::with_receiver(mailbox).into_future(Stdin::new(gathering, on_quit));
            System::new().block_on(stdin);
        });
        let stdin = Addr::new(sender);
        Self { stdin, ports: TaskTracker::new(), quit: Some(quit) }
    }

    pub fn port(&self) -> Port {
        Port { stdin: self.stdin.clone(), _in_use: self.ports.token() }
    }

    /// Resolves at most once.
    pub async fn quit(&mut self) -> Quit {
        let Some(quit) = &mut self.quit else { return std::future::pending().await };
        let quit = quit.await.unwrap_or_else(|_| Quit::Failed("the terminal stopped".into()));
        self.quit = None;
        quit
    }

    /// Waits until every port has been dropped and its text is shown, then shows `farewell`.
    pub async fn close(self, farewell: Text, offers_again: bool) -> Next {
        self.ports.close();
        self.ports.wait().await;
        let (next, chosen) = oneshot::channel();
        self.stdin.do_send(ToTerminal::Close { farewell, offers_again, next });
        chosen.await.unwrap_or(Next::Leave)
    }
}

/// One person's or spectator's way to the terminal.
pub struct Port {
    stdin: Addr<Stdin>,
    _in_use: TaskTrackerToken,
}

impl Port {
    pub fn send(&self, message: ToTerminal) {
        self.stdin.do_send(message);
    }
}
