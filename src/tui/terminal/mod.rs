//! The terminal during a match, which any number of people may share.

mod focus;
mod messages;
mod printer;
mod privacy;
mod stdin;
mod typed;

use actix::{Addr, Context, System};
pub use messages::{Command, FromTerminal, Question, Step, ToTerminal, Turn};
use stdin::Stdin;
use tokio::sync::oneshot;
use tokio_util::task::TaskTracker;
use tokio_util::task::task_tracker::TaskTrackerToken;
pub use typed::read_line;

use super::window::mode;
use crate::text::Text;

/// How the terminal shows a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Face {
    Console,
    Screen,
}

/// Who is at the terminal.
#[derive(Clone, Copy, Debug)]
pub struct Gathering {
    pub face: Face,
    /// How many seats play at it. With none, it only shows a match.
    pub people: usize,
    /// Whether they must not see each other's screens.
    pub has_secrets: bool,
    /// Whether they may have to wait for someone far away.
    pub is_networked: bool,
    /// Whether the one person plays against nobody, and so may start afresh at any time.
    pub is_solitaire: bool,
    /// Whether another match may follow this one.
    pub can_repeat: bool,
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
    gathering: Gathering,
    ports: TaskTracker,
    /// Resolves once the actor has let go of the keyboard.
    next: oneshot::Receiver<Next>,
    quit: Option<oneshot::Receiver<Quit>>,
}

impl Terminal {
    /// The actor gets a thread of its own, so that a paused terminal delays no heartbeat.
    /// A full screen shows `invitation` until the match starts.
    pub fn open(gathering: Gathering, invitation: Text) -> Self {
        // On this thread, so that it cannot come after the command has left the screen for good.
        match gathering.face {
            Face::Console => mode::leave(),
            Face::Screen => drop(mode::enter()),
        }
        let (on_quit, quit) = oneshot::channel();
        let (on_choice, choice) = oneshot::channel();
        let (on_next, next) = oneshot::channel();
        let (sender, mailbox) = actix::dev::channel::channel(0);
        std::thread::spawn(move || {
            let stdin = Stdin::new(gathering, invitation, on_quit, on_choice);
            System::new().block_on(Context::with_receiver(mailbox).into_future(stdin));
            choice.blocking_recv().map(|choice| on_next.send(choice))
        });
        let (stdin, ports) = (Addr::new(sender), TaskTracker::new());
        Self { stdin, gathering, ports, next, quit: Some(quit) }
    }

    pub fn port(&self) -> Port {
        Port { stdin: self.stdin.clone(), gathering: self.gathering, _in_use: self.ports.token() }
    }

    /// Resolves at most once.
    pub async fn quit(&mut self) -> Quit {
        let Some(quit) = &mut self.quit else { return std::future::pending().await };
        let quit = quit.await.unwrap_or_else(|_| Quit::Failed("the terminal stopped".into()));
        self.quit = None;
        quit
    }

    /// Shows `farewell` after all else. If the terminal `lingers`, the people are then asked what
    /// they want next.
    pub async fn close(mut self, farewell: Text, lingers: bool) -> Next {
        // On a full screen the people stay, to draw the final position.
        if self.gathering.face == Face::Console {
            self.ports.close();
            self.ports.wait().await;
        }
        self.stdin.do_send(ToTerminal::Close { farewell, lingers });
        (&mut self.next).await.unwrap_or(Next::Leave)
    }
}

/// The actor's stream of keys would keep it alive, and reading.
impl Drop for Terminal {
    fn drop(&mut self) {
        self.stdin.do_send(ToTerminal::Close { farewell: Text::new(), lingers: false });
    }
}

/// One person's or spectator's way to the terminal.
pub struct Port {
    pub gathering: Gathering,
    stdin: Addr<Stdin>,
    _in_use: TaskTrackerToken,
}

impl Port {
    pub fn send(&self, message: ToTerminal) {
        self.stdin.do_send(message);
    }
}
