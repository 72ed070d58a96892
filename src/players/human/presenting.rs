//! A person at the full screen: the picture, and what keys do.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use actix::{AsyncContext, Context, SpawnHandle};
use ratatui::text::Line;

use super::backlog::Backlog;
use super::{Awaited, Human, Part};
use crate::model::{Game, Outcome, Seat, Seats};
use crate::runtime::{Request, ToPlayer, Update};
use crate::ui::Text;
use crate::ui::screen::{
    Canvas, Chrome, Input, Key, KeyHint, Moment, Presenter, Reaction, Screen, theme,
};
use crate::ui::terminal::{Next, ToTerminal};

/// How many inputs wait for the action before them to be confirmed.
const MOST_QUEUED: usize = 32;
/// A guest cannot hold its clock, so with less time than this it is spared the others' slow turns.
const SHORT_CLOCK: Duration = Duration::from_secs(30);

/// What a person has on a full screen.
pub struct Seeing<G: Game> {
    pub(super) presenter: Presenter<G>,
    backlog: Backlog<G>,
    timer: Option<SpawnHandle>,
    queued: VecDeque<Input>,
    /// What `y` would confirm.
    proposal: Option<Proposal>,
    outcome: Option<Outcome>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Proposal {
    Resign,
    StartAfresh,
}

impl<G: Game> Seeing<G> {
    /// The actions of seats that are not among `locals` are shown `pace` apart.
    pub fn new(screen: Box<dyn Screen<G>>, pace: Duration, locals: Seats) -> Self {
        Self {
            presenter: Presenter::new(screen),
            backlog: Backlog::new(pace, locals),
            timer: None,
            queued: VecDeque::new(),
            proposal: None,
            outcome: None,
        }
    }

    pub(super) fn end(&mut self, outcome: Option<Outcome>) {
        (self.outcome, self.proposal, self.presenter.notice) = (outcome, None, Text::new());
    }
}

impl<G: Game> Human<G> {
    /// The seat that this person plays.
    pub(super) fn player(&self) -> Option<Seat> {
        self.narrator.viewer.seat().filter(|_| self.part != Part::Onlooker)
    }

    /// Calls the presenter, once there is a view to show.
    pub(super) fn present<T>(
        &mut self,
        call: impl FnOnce(&mut Presenter<G>, &Moment<'_, G>) -> T,
    ) -> Option<T> {
        let (player, now) = (self.player(), Some(Instant::now()));
        let moment = Moment { narrator: &self.narrator, view: self.view.as_deref()?, player, now };
        Some(call(&mut self.seeing.as_mut()?.presenter, &moment))
    }

    pub(super) fn hold_back(&mut self, message: ToPlayer<G>, context: &mut Context<Self>) {
        let clock = match &message {
            ToPlayer::Update(Update { prompt: Some(prompt), .. }) => prompt.time_left,
            _ => None,
        };
        if clock.is_some() {
            self.say(Request::HoldClock);
        }
        let is_pressed = self.is_guest() && clock.is_some_and(|left| left < SHORT_CLOCK);
        let Some(Seeing { backlog, .. }) = &mut self.seeing else { return };
        backlog.push(message, Instant::now());
        if is_pressed {
            backlog.hurry();
        }
        self.catch_up(context);
    }

    pub(super) fn hurry(&mut self, context: &mut Context<Self>) {
        self.seeing.iter_mut().for_each(|seeing| seeing.backlog.hurry());
        self.catch_up(context);
    }

    /// Hears all that is due, and plays the input that was waiting for it.
    fn catch_up(&mut self, context: &mut Context<Self>) {
        while let Some((mut message, waited)) =
            self.seeing.as_mut().and_then(|seeing| seeing.backlog.pop(Instant::now()))
        {
            if let ToPlayer::Update(Update { prompt: Some(prompt), .. }) = &mut message
                && self.is_guest()
            {
                prompt.time_left = prompt.time_left.map(|left| left.saturating_sub(waited));
            }
            self.hear(message, context);
        }
        self.play_queued(context);
        let Some(seeing) = &mut self.seeing else { return };
        seeing.timer.take().map(|timer| context.cancel_future(timer));
        seeing.timer = seeing.backlog.held_until().map(|time| {
            context.run_later(time.saturating_duration_since(Instant::now()), |this, context| {
                this.guarded(context, Self::catch_up);
            })
        });
        self.terminal.send(ToTerminal::Changed(context.address().recipient()));
    }

    /// Input that was meant for a turn which has ended is dropped.
    fn play_queued(&mut self, context: &mut Context<Self>) {
        while self.awaited.is_none()
            && let Some(input) = self.seeing.as_mut().and_then(|it| it.queued.pop_front())
        {
            if self.turn.is_some() || input.leaves() {
                self.take_input(input, context);
            }
        }
    }

    /// Plays what the screen has ready for a turn that has just been granted.
    pub(super) fn play_unasked(&mut self) {
        if G::TICK.is_none()
            && self.awaited.is_none()
            && self.turn.is_some()
            && let Some(action) = self.present(Presenter::unasked).flatten()
        {
            self.play(action);
        }
    }

    pub(super) fn take_input(&mut self, input: Input, context: &mut Context<Self>) {
        let is_settling = self.awaited == Some(Awaited::Action) && !self.is_stalled();
        let Some(seeing) = &mut self.seeing else { return };
        if is_settling && !(input.leaves() && self.status.is_some()) {
            return seeing.queued.extend((seeing.queued.len() < MOST_QUEUED).then_some(input));
        }
        if (input.confirms() || input == Input::Press(Key::Char('s'))) && !seeing.backlog.is_empty()
        {
            self.terminal.send(ToTerminal::Hurry);
            return self.hurry(context);
        }
        if let Some(proposal) = seeing.proposal.take_if(|_| input.is_deliberate()) {
            seeing.presenter.notice = Text::new();
            return self.decide(proposal, input == Input::Press(Key::Char('y')));
        }
        match self.present(|presenter, moment| presenter.react(moment, input)) {
            Some(Reaction::Act(action)) if G::TICK.is_some() => {
                self.steer(action);
                self.pause(self.helm.is_paused && !input.is_deliberate());
            }
            Some(Reaction::Act(action)) => self.play(action),
            Some(Reaction::Handled) => {}
            Some(Reaction::Ignored) | None => self.take_command(input),
        }
        let is_covered =
            |seeing: &Seeing<G>| seeing.proposal.is_some() || seeing.presenter.shows_rules();
        if input == Input::Away || self.seeing.as_ref().is_some_and(is_covered) {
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
            _ if input.leaves() => self.terminal.send(ToTerminal::Wish(Next::Leave)),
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
        if agrees && proposal == Proposal::StartAfresh {
            self.terminal.send(ToTerminal::Wish(Next::Again));
        }
        if agrees {
            self.request(Request::Resign, Awaited::Forfeit);
        }
    }

    pub(super) fn notify(&mut self, notice: Text) {
        if let Some(seeing) = self.seeing.as_mut().filter(|_| !notice.is_empty()) {
            seeing.presenter.notice = notice;
        }
    }

    pub(super) fn is_over(&self) -> bool {
        self.view.is_some() && self.narrator.to_act().is_empty()
    }

    pub(super) fn draw(&mut self, mut canvas: Box<Canvas>) {
        let Some(seeing) = &self.seeing else { return };
        let outcome = seeing.outcome.clone();
        self.notify(match seeing.proposal {
            Some(Proposal::Resign) => Text::warning("Resign?"),
            Some(Proposal::StartAfresh) => Text::warning("Give up this game for a new one?"),
            None => Text::new(),
        });
        let style = if self.is_stalled() { theme::BAD.bold() } else { theme::MUTED };
        let status = self.status_line().filter(|_| !self.is_over());
        let (keys, rare_keys) = self.keys();
        let chrome = Chrome {
            outcome: outcome.as_ref(),
            deadline: self.turn.as_ref().and_then(|turn| turn.deadline),
            is_paused: self.helm.is_paused && !self.is_over(),
            aside: if self.player().is_none() { "watching" } else { "" }.into(),
            status: status.map(|line| Line::styled(line, style)),
            keys,
            rare_keys,
        };
        self.present(|presenter, moment| presenter.draw(moment, chrome, &mut canvas));
        self.terminal.send(ToTerminal::Drawn(canvas));
    }

    /// The keys that every game has now: the pressing ones, and the rare ones.
    fn keys(&self) -> (Vec<KeyHint>, Vec<KeyHint>) {
        let (gathering, mut keys, mut rare) = (self.terminal.gathering, Vec::new(), Vec::new());
        match &self.seeing {
            Some(Seeing { proposal: Some(_), .. }) => {
                keys.extend([KeyHint::letter('y', "yes"), KeyHint::letter('n', "no")]);
            }
            Some(seeing) if !seeing.backlog.is_empty() => keys.push(KeyHint::letter('s', "skip")),
            _ if self.is_over() && gathering.can_repeat => {
                keys.push(KeyHint::letter('n', "play again"))
            }
            _ if self.can_pause() => {
                keys.push(KeyHint::letter(
                    'p',
                    if self.helm.is_paused { "go on" } else { "pause" },
                ));
            }
            _ => {}
        }
        if self.player().is_some() && !self.is_over() {
            rare.extend(gathering.is_solitaire.then(|| KeyHint::letter('n', "start afresh")));
            rare.push(KeyHint::letter('R', "resign"));
            rare.extend(
                gathering.is_networked.then(|| KeyHint::letter('C', "make the absent forfeit")),
            );
        }
        (keys, rare)
    }
}
