//! A person at the terminal, who plays a seat or watches.

mod asking;
mod backlog;
mod following;
mod presenting;
mod pressing;
mod steering;

use std::sync::Arc;
use std::time::Instant;

use actix::{Actor, ActorContext, Context};

pub use self::presenting::TuiState;
use self::steering::HeldInput;
use super::Network;
use super::status_line::StatusLine;
use crate::model::{Game, Names, Seats, Viewer};
use crate::runtime::{CoordinatorHandle, Prompt, Request, catch_panic};
use crate::text::{Dialogue, Narrator, Text};
use crate::tui::terminal::{Port, ToTerminal};

/// What a person shows beside their own questions, so that a shared terminal shows nothing twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// Only watches, and is shown the position at each turn.
    Onlooker,
    /// Plays alone at the terminal: everything.
    Sole,
    /// The first of several: the network's news and the final position.
    First,
    Other,
}

/// Shows one viewer's updates, in the console or on a full screen, and turns input into actions.
pub struct Human<G: Game> {
    narrator: Narrator<G>,
    /// None in the console.
    seeing: Option<TuiState<G>>,
    helm: HeldInput<G>,
    terminal: Port,
    part: Part,
    status: Option<StatusLine>,
    coordinator: Option<CoordinatorHandle<G>>,
    view: Option<Arc<G::View>>,
    forfeited: Seats,
    turn: Option<OpenTurn>,
    /// What the terminal waits for the coordinator to settle.
    awaited: Option<Awaited>,
}

struct OpenTurn {
    prompt: Prompt,
    /// Set once the person has the terminal, if there is a clock.
    deadline: Option<Instant>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Awaited {
    Action,
    Forfeit,
}

impl<G: Game> Human<G> {
    pub fn new(
        dialogue: Box<dyn Dialogue<G>>,
        seeing: Option<TuiState<G>>,
        terminal: Port,
        part: Part,
        network: Option<Network>,
    ) -> Self {
        let follows_network = part != Part::Other || seeing.is_some();
        Self {
            narrator: Narrator::new(dialogue, Viewer::Spectator, Names::default()),
            seeing,
            helm: HeldInput::default(),
            terminal,
            part,
            status: network.filter(|_| follows_network).map(StatusLine::new),
            coordinator: None,
            view: None,
            forfeited: Seats::NONE,
            turn: None,
            awaited: None,
        }
    }

    /// Runs work that calls the game's dialogue or screen. If that panics, the match is saved.
    fn guarded(
        &mut self,
        context: &mut Context<Self>,
        work: impl FnOnce(&mut Self, &mut Context<Self>),
    ) {
        if let Err(panic) = catch_panic(|| work(self, context)) {
            self.terminal.send(ToTerminal::Fail(format!("the game could not be shown: {panic}")));
            context.stop();
        }
    }

    fn say(&self, request: Request<G>) {
        if let Some(coordinator) = &self.coordinator {
            coordinator.say(request);
        }
    }

    fn announce(&mut self, text: impl Into<Text>) {
        let text = text.into();
        match &mut self.seeing {
            Some(seeing) => {
                seeing.presenter.log.add(&text);
                self.notify(text);
            }
            None => self.terminal.send(ToTerminal::Announce(text)),
        }
    }

    /// Lets the terminal go on.
    fn answer(&mut self, text: Text) {
        self.awaited = None;
        if self.seeing.is_some() {
            self.notify(text);
        } else if let Some(seat) = self.narrator.viewer.seat() {
            self.terminal.send(ToTerminal::Answer { seat, text });
        }
    }

    fn request(&mut self, request: Request<G>, awaited: Awaited) {
        self.say(request);
        self.awaited = Some(awaited);
        self.warn_if_stalled();
    }

    fn is_guest(&self) -> bool {
        self.status.as_ref().is_some_and(StatusLine::is_guest)
    }

    fn is_stalled(&self) -> bool {
        self.status.as_ref().is_some_and(StatusLine::is_stalled)
    }

    fn warn_if_stalled(&mut self) {
        if self.awaited.is_some() && self.is_stalled() {
            let warning = "the link is down; your action is kept, and goes out once it is back";
            self.announce(Text::warning(warning));
        }
    }
}

// Actix asks for it, and nothing here is ever pinned.
impl<G: Game> Unpin for Human<G> {}

impl<G: Game> Actor for Human<G> {
    type Context = Context<Self>;
}
