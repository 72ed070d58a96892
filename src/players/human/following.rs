//! What a person hears from the match.

use actix::{ActorContext, AsyncContext, Context, Handler, Recipient};

use super::{Awaited, HeldInput, Human, OpenTurn, Part};
use crate::model::{Game, Name, Outcome, Presence, Seat, Seats};
use crate::runtime::{LinkStatus, RejectReason, Rejected, Request, Seated, ToPlayer, Update};
use crate::text::{Style, Text};
use crate::tui::terminal::{FromTerminal, Step, ToTerminal, Turn};

impl<G: Game> Handler<ToPlayer<G>> for Human<G> {
    type Result = ();

    fn handle(&mut self, message: ToPlayer<G>, context: &mut Context<Self>) {
        self.guarded(context, |this, context| match this.seeing {
            _ if matches!(message, ToPlayer::InputAccepted) => {}
            Some(_) => this.hold_back(message, context),
            None => this.hear(message, context),
        });
    }
}

impl<G: Game> Human<G> {
    pub(super) fn hear(&mut self, message: ToPlayer<G>, context: &mut Context<Self>) {
        match message {
            ToPlayer::Seated(seated) => self.sit(seated, context.address().recipient()),
            ToPlayer::Presence { seat, name, state } => self.note_presence(seat, name, state),
            ToPlayer::Update(update) => {
                self.update(update);
                self.keep_steering(context);
            }
            ToPlayer::InputAccepted => {}
            ToPlayer::Rejected(rejected) => self.note_rejection(rejected),
            ToPlayer::Declined(reason) => self.answer(Text::warning(reason)),
            ToPlayer::Link(link) => self.note_link(link),
            ToPlayer::Over(over) => return self.rise(over.outcome, context),
            ToPlayer::Removed(_) => return self.rise(None, context),
        }
        if let Some(line) = self.status_line() {
            self.terminal.send(ToTerminal::Status { line, is_stalled: self.is_stalled() });
        }
    }

    /// On a full screen the person stays, to look at the end.
    fn rise(&mut self, outcome: Option<Outcome>, context: &mut Context<Self>) {
        if self.awaited.take() == Some(Awaited::Action) {
            let warning =
                Text::warning("your last action was not confirmed, and may be asked again");
            self.terminal.send(ToTerminal::Announce(warning));
        }
        match &mut self.seeing {
            Some(seeing) => seeing.end(outcome),
            None => context.stop(),
        }
    }

    fn sit(&mut self, seated: Seated<G>, mailbox: Recipient<FromTerminal>) {
        let Seated { id, viewer, names, coordinator, .. } = seated;
        if self.coordinator.replace(coordinator).is_none()
            && self.part != Part::Other
            && self.seeing.is_none()
        {
            let mut banner = Text::of(Style::BOLD, G::NAME);
            banner.plain(format_args!(", match {id}. "));
            banner.plain(match self.part {
                Part::Onlooker => "Ctrl-C stops.",
                _ => "Type `help` for the rules, or `quit` to save.",
            });
            self.announce(banner);
        }
        if let Some(seat) = viewer.seat().filter(|_| self.part != Part::Onlooker) {
            self.terminal.send(ToTerminal::Attend { seat, name: names.of(seat), mailbox });
        }
        (self.narrator.viewer, self.narrator.names) = (viewer, names);
        self.helm = HeldInput::default();
        // A returning guest is told again of those who are still away.
        self.status.iter_mut().for_each(|status| status.forget_presence());
    }

    fn update(&mut self, update: Update<G>) {
        let Update { view, events, is_public, forfeit, to_act, actions, accepted, prompt } = update;
        let viewer = self.narrator.viewer;
        let is_to_act = viewer.seat().is_some_and(|seat| to_act.contains(seat));
        let had_turn = self.turn.is_some();
        self.turn.take_if(|turn| !is_to_act || (G::TICK.is_none() && accepted > turn.prompt.id));
        let turn = match prompt {
            Some(prompt) => {
                self.turn = Some(OpenTurn { prompt, deadline: None });
                if prompt.time_left.is_some() {
                    self.say(Request::HoldClock);
                }
                Turn::Opens
            }
            None if self.turn.is_some() => Turn::Continues,
            None => Turn::None,
        };

        let told = self.narrator.tell(&view, &events, forfeit, to_act);
        self.forfeited = forfeit.map_or(self.forfeited, |(seat, _)| self.forfeited.with(seat));
        let number = actions + self.forfeited.len() as u64;
        let is_first = self.view.replace(view.clone()).is_none();
        self.present(|presenter, moment| presenter.follow(moment, &events, &told.lines));
        // Whoever resumes a match in real time is not yet ready for it.
        if is_first && prompt.is_some_and(|prompt| prompt.id > 0) {
            self.interrupt();
        }
        self.terminal.send(ToTerminal::Step(Step {
            viewer,
            number,
            told: told.lines,
            is_public,
            to_act,
            turn,
        }));

        // Someone who waits for a far player is shown the position meanwhile.
        let waits = self.status.is_some() && (had_turn || is_first);
        let is_shown = match self.part {
            Part::Onlooker => to_act.is_empty() || told.is_new_turn,
            Part::Sole => to_act.is_empty() || (waits && !is_to_act),
            Part::First => to_act.is_empty(),
            Part::Other => false,
        };
        if is_shown && self.seeing.is_none() {
            self.announce(self.narrator.draw(&view));
        }

        match self.awaited {
            Some(Awaited::Action) if turn != Turn::Continues => self.answer(Text::new()),
            Some(Awaited::Forfeit) if forfeit.is_some() || events.is_empty() => {
                self.answer(Text::new())
            }
            _ => {}
        }
    }

    fn note_rejection(&mut self, Rejected { refusal, message, .. }: Rejected) {
        match refusal {
            // A new prompt follows, and ends the wait.
            RejectReason::Stale => self.announce(Text::warning(message)),
            RejectReason::Illegal | RejectReason::NotYourTurn => {
                self.answer(Text::warning(message))
            }
        }
    }

    fn note_presence(&mut self, seat: Seat, name: Name, state: Presence) {
        let is_new = self.narrator.names.get(seat) != Some(&name);
        let has_started = self.view.is_some();
        self.narrator.names.set(seat, Some(name.clone()));
        let Some(status) = self.status.as_mut().filter(|status| status.is_remote(seat)) else {
            return;
        };
        let can_claim =
            self.part != Part::Onlooker && has_started && !self.forfeited.contains(seat);
        match (status.set_presence(seat, state), state) {
            (_, Presence::Connected) if is_new => self.announce(format!("{name} has joined.")),
            (Some(Presence::Gone), Presence::Connected) => {
                self.announce(format!("{name} is back."))
            }
            (_, Presence::Gone) if can_claim => {
                let choices = match self.seeing {
                    Some(_) => "quit, or press C to make them forfeit",
                    None => "`quit`, or `claim` to make them forfeit",
                };
                self.announce(Text::warning(format!("{name} is gone; you can wait, {choices}")));
            }
            _ => {}
        }
    }

    fn note_link(&mut self, link: LinkStatus) {
        let Some(status) = &mut self.status else { return };
        let was_stalled = status.is_stalled();
        status.link = link;
        if !was_stalled {
            if link.host == Presence::Gone {
                self.announce(Text::warning(
                    "the host has quit, or the link broke; retrying until it is back",
                ));
            }
            self.warn_if_stalled();
        } else if link.host == Presence::Connected {
            self.announce("The host is back.");
        }
    }

    pub(super) fn status_line(&self) -> Option<String> {
        let narrator = &self.narrator;
        let detail = |seat| narrator.dialogue.status(narrator.scene(self.view.as_deref()?), seat);
        Some(self.status.as_ref()?.render(
            narrator.viewer,
            &narrator.names,
            if G::TICK.is_some() { Seats::NONE } else { narrator.to_act() },
            detail,
        ))
    }
}
