//! A person at the full screen: what is shown, and when.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use actix::{AsyncContext, Context, SpawnHandle};
use ratatui::text::Line;

use super::backlog::Backlog;
use super::pressing::Proposal;
use super::{Human, Part};
use crate::model::{Game, Outcome, Seat, Seats};
use crate::runtime::{Request, ToPlayer, Update};
use crate::text::Text;
use crate::tui::screen::{Canvas, Chrome, Input, KeyHint, Moment, Presenter, Screen, theme};
use crate::tui::terminal::ToTerminal;

/// A guest cannot hold its clock, so with less time than this it is spared the others' slow turns.
const SHORT_CLOCK: Duration = Duration::from_secs(30);

/// What a person has on a full screen.
pub struct TuiState<G: Game> {
    pub(super) presenter: Presenter<G>,
    pub(super) backlog: Backlog<G>,
    timer: Option<SpawnHandle>,
    pub(super) queued: VecDeque<Input>,
    /// What `y` would confirm.
    pub(super) proposal: Option<Proposal>,
    outcome: Option<Outcome>,
}

impl<G: Game> TuiState<G> {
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
        let Some(TuiState { backlog, .. }) = &mut self.seeing else { return };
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
            Some(Proposal::Leave) => Text::warning("Save and quit? Esc again does too."),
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
            Some(TuiState { proposal: Some(_), .. }) => {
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
