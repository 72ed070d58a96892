use actix::{Actor, ActorContext, Context, Handler};
use tokio::sync::mpsc::UnboundedSender;
use tokio_util::task::task_tracker::TaskTrackerToken;

use crate::runtime::{CoordinatorHandle, Prompt, Request, ToPlayer, Update};
use crate::text::Text;

/// What the terminal's thread receives.
pub enum ToTerminal {
    /// A message of the match for the person with this index.
    Player(usize, ToPlayer),
    /// What the other players want, for the result's screen.
    RematchStatus(String),
    /// A rematch is agreed with no need for anyone here to ask.
    PlayAgain,
    /// The match has ended, and no more of its messages follow.
    Close { results: Text, may_ask: bool },
}

impl ToTerminal {
    pub const CLOSE: Self = Self::Close { results: Text::EMPTY, may_ask: false };
}

/// The actor by which one person joins a match. It forwards every message to the terminal's thread.
pub struct Human {
    index: usize,
    terminal: UnboundedSender<ToTerminal>,
    coordinator: Option<CoordinatorHandle>,
    _running: TaskTrackerToken,
}

impl Human {
    pub fn new(
        index: usize,
        terminal: UnboundedSender<ToTerminal>,
        token: TaskTrackerToken,
    ) -> Self {
        Self { index, terminal, coordinator: None, _running: token }
    }
}

impl Actor for Human {
    type Context = Context<Self>;
}

impl Handler<ToPlayer> for Human {
    type Result = ();

    fn handle(&mut self, message: ToPlayer, context: &mut Context<Self>) {
        match &message {
            ToPlayer::InputAccepted => return,
            ToPlayer::Seated(seated) => self.coordinator = Some(seated.coordinator.clone()),
            // The clock runs only once the person is shown the prompt.
            ToPlayer::Update(Update {
                prompt: Some(Prompt { time_left: Some(_), .. }), ..
            }) => {
                if let Some(coordinator) = &self.coordinator {
                    coordinator.send(Request::HoldClock);
                }
            }
            ToPlayer::Over(_) | ToPlayer::Removed(_) => context.stop(),
            _ => {}
        }
        self.terminal.send(ToTerminal::Player(self.index, message)).ok();
    }
}
