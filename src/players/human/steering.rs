//! A person at the full screen of a game in real time, and the pause.

use actix::{AsyncContext, Context, SpawnHandle};

use super::Human;
use crate::model::Game;
use crate::runtime::Request;
use crate::tui::screen::Presenter;

pub struct HeldInput<G: Game> {
    /// The input that the match was last sent.
    sent: Option<G::Action>,
    /// Runs while a prompt is unanswered.
    timer: Option<SpawnHandle>,
    pub is_paused: bool,
}

impl<G: Game> Default for HeldInput<G> {
    fn default() -> Self {
        Self { sent: None, timer: None, is_paused: false }
    }
}

impl<G: Game> Human<G> {
    /// After an update, sends the input if it has changed. A match in lockstep sends no more until
    /// it is answered, so after a tick's time of silence the same input goes out again.
    pub(super) fn keep_steering(&mut self, context: &mut Context<Self>) {
        let Some(period) = G::TICK else { return };
        self.helm.timer.take().map(|timer| context.cancel_future(timer));
        let Some(input) = self.present(Presenter::auto_action).flatten() else { return };
        self.helm.timer = Some(context.run_later(period, |this, _| {
            if let Some(input) = this.helm.sent.take() {
                this.send_input(input);
            }
        }));
        self.steer(input);
    }

    pub(super) fn steer(&mut self, input: G::Action) {
        if self.helm.sent.as_ref() != Some(&input) {
            self.send_input(input);
        }
    }

    fn send_input(&mut self, input: G::Action) {
        if let Some(turn) = &self.turn {
            self.say(Request::Act { id: turn.prompt.id, action: Ok(input.clone()) });
            self.helm.sent = Some(input);
        }
    }

    /// Nobody elsewhere is held up by it, and it holds up no turn of the person's own.
    pub(super) fn can_pause(&self) -> bool {
        let runs_by_itself = G::TICK.is_some() || self.player().is_none();
        runs_by_itself && self.seeing.is_some() && self.status.is_none() && !self.is_over()
    }

    pub(super) fn pause(&mut self, is_paused: bool) {
        if self.can_pause() && self.helm.is_paused != is_paused {
            self.helm.is_paused = is_paused;
            self.say(Request::Pause(is_paused));
        }
    }

    /// Pauses for a player who cannot follow the game just now.
    pub(super) fn interrupt(&mut self) {
        if self.player().is_some() {
            self.pause(true);
        }
    }
}
