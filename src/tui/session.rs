use std::thread;

use actix::Actor;
use tokio::runtime::Builder;
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use tokio::sync::oneshot;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::console::Console;
use super::full_screen::FullScreen;
use super::people::{Ending, Exit, Human, Next, SessionOptions, ToTerminal};
use super::terminal::mode;
use crate::runtime::{JoinKind, JoinMatch, Subscription};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DisplayMode {
    Console,
    FullScreen,
}

/// The terminal during one match. It reads and draws on a thread of its own, so that a slow or
/// paused terminal never delays the match.
pub struct TerminalSession {
    inbox: UnboundedSender<ToTerminal>,
    humans: TaskTracker,
    /// Resolves once the thread has stopped reading the keyboard.
    exit: oneshot::Receiver<Result<Next, String>>,
}

impl TerminalSession {
    /// Returns the requests by which its people, or its spectator, join the match. `quit` is
    /// cancelled when they want to save and leave.
    pub fn open(
        display: DisplayMode,
        options: SessionOptions,
        quit: CancellationToken,
    ) -> (Self, Vec<JoinMatch>) {
        // On this thread, so that it cannot come after the command has restored the terminal.
        match display {
            DisplayMode::Console => mode::leave(),
            DisplayMode::FullScreen => drop(mode::enter()),
        }
        let (inbox, messages) = unbounded_channel();
        let humans = TaskTracker::new();
        let is_real_time = options.frontend.spec.is_real_time();
        let joins = options.viewers().enumerate().map(|(index, (seat, _))| JoinMatch {
            player: Human::new(index, is_real_time, inbox.clone(), humans.token())
                .start()
                .recipient(),
            kind: seat.map_or(JoinKind::Watch, JoinKind::Assigned),
            subscription: Subscription::All,
        });
        let joins = joins.collect();

        let (on_exit, exit) = oneshot::channel();
        thread::spawn(move || {
            // Whatever stops this thread also stops the match.
            let _quit_on_exit = quit.clone().drop_guard();
            let exit = Exit::new(quit);
            let runtime = Builder::new_current_thread().enable_time().build();
            let result =
                runtime.map_err(|error| error.to_string()).and_then(|runtime| match display {
                    DisplayMode::Console => {
                        runtime.block_on(Console::new(&options, exit).run(messages))
                    }
                    DisplayMode::FullScreen => {
                        runtime.block_on(FullScreen::open(options, exit)?.run(messages))
                    }
                });
            on_exit.send(result)
        });
        (Self { inbox, humans, exit }, joins)
    }

    pub fn rematch_display(&self) -> RematchDisplay {
        RematchDisplay(self.inbox.clone())
    }

    /// Shows `ending` once the match's last messages are shown. If it `may_ask`, the people then
    /// choose what comes next. An error says why the terminal could not show the match.
    pub async fn close(mut self, ending: Ending, may_ask: bool) -> Result<Next, String> {
        self.humans.close();
        self.humans.wait().await;
        self.inbox.send(ToTerminal::Close { ending, may_ask }).ok();
        (&mut self.exit).await.unwrap_or_else(|_| Err("the terminal stopped unexpectedly".into()))
    }
}

/// Tells the result's screen what the other players want. The console shows none of it.
pub struct RematchDisplay(UnboundedSender<ToTerminal>);

impl RematchDisplay {
    pub fn show(&self, status: String) {
        self.0.send(ToTerminal::RematchStatus(status)).ok();
    }

    /// Closes the screen as if someone had asked to play again.
    pub fn play_again(&self) {
        self.0.send(ToTerminal::PlayAgain).ok();
    }
}

impl Drop for TerminalSession {
    fn drop(&mut self) {
        self.inbox.send(ToTerminal::CLOSE).ok();
    }
}
