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
    Close { ending: Ending, may_ask: bool },
}

/// What is said at the end of a match.
#[derive(Default)]
pub struct Ending {
    pub results: Text,
    /// A line for each person with records.
    pub records: Vec<String>,
    /// The score with this match, unless it is the first.
    pub series: Option<String>,
}

impl Ending {
    pub fn to_text(&self) -> Text {
        let mut text = self.results.clone();
        for line in self.series.iter().chain(&self.records) {
            text.append(line.as_str().into());
        }
        text
    }
}

impl ToTerminal {
    pub const CLOSE: Self = Self::Close {
        ending: Ending { results: Text::EMPTY, records: Vec::new(), series: None },
        may_ask: false,
    };
}

/// Whether a prompt's clock waits until the person is shown it. In real time that stops the ticks, so
/// it is done only for a clock with a limit.
pub(super) fn is_held(prompt: &Prompt, is_real_time: bool) -> bool {
    prompt.time_left.is_some() || !is_real_time
}

/// The actor by which one person joins a match. It forwards every message to the terminal's thread.
pub struct Human {
    index: usize,
    is_real_time: bool,
    terminal: UnboundedSender<ToTerminal>,
    coordinator: Option<CoordinatorHandle>,
    _running: TaskTrackerToken,
}

impl Human {
    pub fn new(
        index: usize,
        is_real_time: bool,
        terminal: UnboundedSender<ToTerminal>,
        token: TaskTrackerToken,
    ) -> Self {
        Self { index, is_real_time, terminal, coordinator: None, _running: token }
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
            ToPlayer::Update(Update { prompt: Some(prompt), .. })
                if is_held(prompt, self.is_real_time) =>
            {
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
