//! What a person's keys and clicks do on the full screen.

use actix::Context;

use super::{Awaited, Human, TuiState};
use crate::model::Game;
use crate::runtime::Request;
use crate::text::Text;
use crate::tui::screen::{Input, Key, Presenter, Response};
use crate::tui::terminal::{Next, ToTerminal};

/// How many inputs wait for the action before them to be confirmed.
const MOST_QUEUED: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Proposal {
    Resign,
    StartAfresh,
    /// In real time a lone Escape may be the first part of an arrow key.
    Leave,
}

impl<G: Game> Human<G> {
    /// Input that was meant for a turn which has ended is dropped.
    pub(super) fn play_queued(&mut self, context: &mut Context<Self>) {
        while self.awaited.is_none()
            && let Some(input) = self.seeing.as_mut().and_then(|it| it.queued.pop_front())
        {
            if self.turn.is_some() || input.is_quit() {
                self.take_input(input, context);
            }
        }
    }

    /// Plays what the screen has ready for a turn that has just been granted.
    pub(super) fn play_unasked(&mut self) {
        if G::TICK.is_none()
            && self.awaited.is_none()
            && self.turn.is_some()
            && let Some(action) = self.present(Presenter::auto_action).flatten()
        {
            self.play(action);
        }
    }

    pub(super) fn take_input(&mut self, input: Input, context: &mut Context<Self>) {
        let is_settling = self.awaited == Some(Awaited::Action) && !self.is_stalled();
        let Some(seeing) = &mut self.seeing else { return };
        if is_settling && !(input.is_quit() && self.status.is_some()) {
            return seeing.queued.extend((seeing.queued.len() < MOST_QUEUED).then_some(input));
        }
        if (input.is_confirm() || input == Input::Press(Key::Char('s')))
            && !seeing.backlog.is_empty()
        {
            self.terminal.send(ToTerminal::Hurry);
            return self.hurry(context);
        }
        if let Some(proposal) = seeing.proposal.take_if(|_| input.is_deliberate()) {
            seeing.presenter.notice = Text::new();
            let is_repeated = proposal == Proposal::Leave && input.is_quit();
            return self.decide(proposal, is_repeated || input == Input::Press(Key::Char('y')));
        }
        match self.present(|presenter, moment| presenter.handle_input(moment, input)) {
            Some(Response::Act(action)) if G::TICK.is_some() => {
                self.steer(action);
                self.pause(self.helm.is_paused && !input.is_deliberate());
            }
            Some(Response::Act(action)) => self.play(action),
            Some(Response::Handled) => {}
            Some(Response::Ignored) | None => self.take_command(input),
        }
        let is_covered =
            |seeing: &TuiState<G>| seeing.proposal.is_some() || seeing.presenter.shows_rules();
        if input == Input::FocusLost || self.seeing.as_ref().is_some_and(is_covered) {
            self.interrupt();
        }
    }

    fn play(&mut self, action: G::Action) {
        let refusal = match (&self.turn, &self.view) {
            _ if self.awaited.is_some() => "your last action still waits for the link".into(),
            (Some(turn), Some(view)) => match G::check(view, &action) {
                Ok(()) => {
                    let request = Request::Act { id: turn.prompt.id, action: Ok(action) };
                    return self.request(request, Awaited::Action);
                }
                Err(why) => why.to_string(),
            },
            _ => "it is not your turn".into(),
        };
        self.notify(Text::warning(refusal));
    }

    /// The keys of every game.
    fn take_command(&mut self, input: Input) {
        let gathering = self.terminal.gathering;
        let is_playing = self.player().is_some() && !self.is_over();
        match input {
            _ if input.is_quit() && is_playing && G::TICK.is_some() && !self.helm.is_paused => {
                self.propose(Proposal::Leave)
            }
            _ if input.is_quit() => self.terminal.send(ToTerminal::Wish(Next::Leave)),
            Input::Press(Key::Char('n')) if self.is_over() && gathering.can_repeat => {
                self.terminal.send(ToTerminal::Wish(Next::Again));
            }
            Input::Press(Key::Char('n')) if is_playing && gathering.is_solitaire => {
                self.propose(Proposal::StartAfresh);
            }
            Input::Press(Key::Char('p')) => self.pause(!self.helm.is_paused),
            Input::Press(Key::Char('R')) if is_playing => self.propose(Proposal::Resign),
            Input::Press(Key::Char('C')) if is_playing => {
                self.request(Request::Claim, Awaited::Forfeit)
            }
            _ => {}
        }
    }

    fn propose(&mut self, proposal: Proposal) {
        self.seeing.iter_mut().for_each(|seeing| seeing.proposal = Some(proposal));
    }

    fn decide(&mut self, proposal: Proposal, agrees: bool) {
        match proposal {
            _ if !agrees => return,
            Proposal::Leave => return self.terminal.send(ToTerminal::Wish(Next::Leave)),
            Proposal::StartAfresh => self.terminal.send(ToTerminal::Wish(Next::Again)),
            Proposal::Resign => {}
        }
        self.request(Request::Resign, Awaited::Forfeit);
    }
}
