//! The full screen during a match: whose pane it shows, and who gets the keys.

mod backlog;
mod cover;
mod held_input;
mod match_result;
mod output_panel;
mod pane;
mod shortcuts;

use std::io;
use std::time::Instant;

use crossterm::event::Event;
pub use output_panel::OutputPanel;
use pane::{Pane, PaneEvent};
use tokio::sync::mpsc::UnboundedReceiver;

use super::people::{Exit, Focus, HAND_OVER_PAUSE, HotSeat, Next, SessionOptions, ToTerminal};
use super::screen::{Card, EventLog, Input, Key, Page, QuitQuestion};
use super::terminal::mode::{self, Stream};
use super::terminal::{Events, Window, WindowEvent, sleep_until};
use crate::runtime::catch_panic;
use crate::text::Text;

pub struct FullScreen {
    window: Window,
    events: Events,
    /// One for each person.
    panes: Vec<Pane>,
    /// The pane that is drawn and gets the input, unless it is covered.
    active: usize,
    hot_seat: HotSeat,
    exit: Exit,
    invitation: Text,
    /// What everyone may know, for the cover between two players.
    public_log: EventLog,
    /// The key that has just confirmed a hand-over. Its repeats must not play a move.
    confirmed: Option<Input>,
    needs_paint: bool,
}

enum Wakeup {
    Terminal(io::Result<Event>),
    Message(ToTerminal),
    Timer,
    Idle,
}

impl FullScreen {
    pub fn open(options: SessionOptions, exit: Exit) -> Result<Self, String> {
        let failed = |why: &str| format!("cannot open the full screen: {why}; use --console");
        let (window, events) = Window::open().map_err(|error| failed(&error.to_string()))?;
        let panes = options.viewers().map(|(seat, rng)| Pane::new(&options, seat, rng));
        Ok(Self {
            window,
            events,
            panes: panes.collect::<Option<_>>().ok_or_else(|| failed("the game has none"))?,
            active: 0,
            hot_seat: HotSeat::new(options.has_secrets().then_some(HAND_OVER_PAUSE)),
            exit,
            invitation: options.invitation,
            public_log: EventLog::default(),
            confirmed: None,
            needs_paint: true,
        })
    }

    /// It paints only when nothing else is waiting, so a slow terminal skips frames.
    pub async fn run(mut self, mut inbox: UnboundedReceiver<ToTerminal>) -> Result<Next, String> {
        loop {
            let deadline = self.deadline();
            let wakeup = tokio::select! {
                biased;
                event = self.events.next(), if !self.exit.is_quitting() => Wakeup::Terminal(event),
                message = inbox.recv() => Wakeup::Message(message.unwrap_or(ToTerminal::CLOSE)),
                () = async {}, if self.needs_paint => Wakeup::Idle,
                () = sleep_until(deadline) => Wakeup::Timer,
            };
            let handled = catch_panic(|| self.handle(wakeup));
            self.exit.fail_on_panic(handled);
            if let Some(result) = self.exit.result() {
                return result;
            }
        }
    }

    fn deadline(&self) -> Option<Instant> {
        let hand_over = self.hot_seat.deadline().filter(|_| self.exit.is_playing());
        let panes = self.panes.iter().map(Pane::deadline);
        let earliest = panes.chain([hand_over, self.window.expires()]).flatten().min();
        earliest.filter(|_| !self.exit.has_failed())
    }

    fn handle(&mut self, wakeup: Wakeup) {
        let needed_paint = std::mem::replace(&mut self.needs_paint, !self.exit.has_failed());
        match wakeup {
            Wakeup::Message(ToTerminal::Close { ending, may_ask }) => {
                self.hot_seat.focus = Focus::Free;
                mode::print(Stream::Out, format!("{:#}", ending.to_text()));
                for pane in &mut self.panes {
                    pane.result.close(&ending);
                }
                return self.exit.close(may_ask && self.exit.is_playing());
            }
            _ if self.exit.has_failed() => return,
            Wakeup::Idle => return self.paint(),
            Wakeup::Timer => {}
            Wakeup::Message(ToTerminal::PlayAgain) => self.exit.choose(Next::PlayAgain),
            Wakeup::Message(ToTerminal::RematchStatus(status)) => {
                for pane in &mut self.panes {
                    pane.result.rematch_status = Some(status.clone());
                }
            }
            Wakeup::Message(ToTerminal::Player(index, message)) => self.panes[index].push(message),
            Wakeup::Terminal(event) => match event.and_then(|event| self.window.read(event)) {
                Ok(WindowEvent::Nothing | WindowEvent::Paste(_)) => self.needs_paint = needed_paint,
                Ok(WindowEvent::Redraw) => {}
                Ok(WindowEvent::Input(input)) => self.on_input(input),
                Err(_) => self.exit.choose(Next::Leave),
            },
        }
        self.advance();
    }

    /// Shows the messages that are due, and passes the terminal on.
    fn advance(&mut self) {
        let now = Instant::now();
        self.take_events(self.active);
        for index in 0..self.panes.len() {
            self.panes[index].advance(now);
            self.take_events(index);
        }
        if self.exit.is_playing()
            && let Some(index) = self.hot_seat.advance(now)
        {
            self.active = index;
            self.panes[index].on_focus();
        }
    }

    fn take_events(&mut self, index: usize) {
        while let Some(event) = self.panes[index].next_event() {
            match event {
                PaneEvent::Seated(seat) => self.hot_seat.on_seated(index, seat),
                PaneEvent::Step(step) => {
                    if self.hot_seat.on_step(&step) && step.is_public {
                        self.public_log.add(&step.narration.lines);
                    }
                    if self.hot_seat.is_turn_over() {
                        self.hot_seat.focus = Focus::Free;
                    }
                }
                PaneEvent::Skip => self.panes.iter_mut().for_each(Pane::skip),
                PaneEvent::AskToQuit(question) => self.window.ask(question),
                PaneEvent::Choice(next) => self.exit.choose(next),
            }
        }
    }

    fn on_input(&mut self, input: Input) {
        let now = Instant::now();
        if matches!(input, Input::Press(_))
            && self.confirmed.take() == Some(input)
            && self.hot_seat.is_repeat(now)
        {
            self.confirmed = Some(input);
        } else if !self.is_covered() {
            self.panes[self.active].on_input(input);
        } else if input == Input::Press(Key::Esc) {
            let is_playing = self.hot_seat.has_started();
            self.window.ask(if is_playing {
                QuitQuestion::SaveAndQuit
            } else {
                QuitQuestion::Leave
            });
        } else if input.is_quit() {
            self.exit.choose(Next::Leave);
        } else if input.is_confirm() && self.hot_seat.confirm(now) {
            self.confirmed = Some(input);
        }
    }

    /// No pane is shown before the start, nor between two players with secrets.
    fn is_covered(&self) -> bool {
        let hot_seat = &self.hot_seat;
        !hot_seat.has_started()
            || (hot_seat.has_secrets() && hot_seat.holder().is_none() && !hot_seat.is_over())
    }

    fn cover(&self) -> Card {
        let status = self.panes[self.active].person.plain_status().filter(|it| !it.is_empty());
        if !self.hot_seat.has_started() {
            return cover::waiting(&self.invitation, status);
        }
        let next = self.hot_seat.focused_person().and_then(|index| self.panes[index].person.name());
        cover::hand_over(&self.public_log, next, self.hot_seat.focus, status)
    }

    fn paint(&mut self) {
        self.needs_paint = false;
        // A match that nobody has to join starts at once, so its cover would only flash.
        if !self.hot_seat.has_started() && self.invitation.is_empty() {
            return;
        }
        let (cover, pane) = (self.is_covered().then(|| self.cover()), &mut self.panes[self.active]);
        let painted = self.window.paint(|canvas| match cover {
            Some(mut card) => card.draw(canvas),
            None => pane.draw(canvas),
        });
        if painted.is_err() {
            self.exit.choose(Next::Leave);
        }
    }
}
