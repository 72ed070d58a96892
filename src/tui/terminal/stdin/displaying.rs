//! The full screen: whose picture it shows, and who gets the keys.

use std::io;
use std::time::Instant;

use actix::{AsyncContext, Context, Recipient, SpawnHandle, StreamHandler};
use crossterm::event::Event;
use ratatui::text::Line;

use super::{HAND_OVER_PAUSE, Stdin};
use crate::text::Text;
use crate::tui::screen::{Canvas, Card, EventLog, Input, Key, KeyHint, Page, lines_of, theme};
use crate::tui::terminal::focus::Focus;
use crate::tui::terminal::{FromTerminal, Next};
use crate::tui::window::{Happening, Window};

/// How many of the latest public lines are told on a covered screen.
const NEWS_LINES: usize = 2;

pub struct Display {
    window: Window,
    /// Whose picture is shown, unless it is covered.
    pub person: Option<Recipient<FromTerminal>>,
    /// Who owes a picture. One is asked for at a time, so a slow terminal skips some.
    drawing: Option<Recipient<FromTerminal>>,
    pub is_stale: bool,
    expiry: Option<SpawnHandle>,
    pub news: EventLog,
    /// The key that has just confirmed a hand-over, and when. Its repeats must not play a move.
    confirmed: Option<(Input, Instant)>,
}

impl Display {
    pub fn open(context: &mut Context<Stdin>) -> io::Result<Self> {
        let (window, events) = Window::open()?;
        context.add_stream(events);
        let news = EventLog::default();
        Ok(Self {
            window,
            person: None,
            drawing: None,
            is_stale: true,
            expiry: None,
            news,
            confirmed: None,
        })
    }

    fn show(&mut self, canvas: Canvas, context: &mut Context<Stdin>) -> io::Result<()> {
        self.expiry.take().map(|timer| context.cancel_future(timer));
        self.expiry = canvas.expires.map(|time| {
            context.run_later(time.saturating_duration_since(Instant::now()), Stdin::refresh)
        });
        self.window.show(canvas)
    }
}

impl StreamHandler<io::Result<Event>> for Stdin {
    fn handle(&mut self, event: io::Result<Event>, context: &mut Context<Self>) {
        let Some(display) = &mut self.display else { return };
        match event.and_then(|event| display.window.read(event)) {
            Ok(Happening::Nothing) => return,
            Ok(Happening::Stale) => {}
            Ok(Happening::Input(input)) => self.press(input, context),
            Err(_) => self.grant(Next::Leave, context),
        }
        self.refresh(context);
    }
}

impl Stdin {
    /// Draws the picture again, and does whatever else has become possible.
    pub(super) fn refresh(&mut self, context: &mut Context<Self>) {
        self.display.iter_mut().for_each(|display| display.is_stale = true);
        self.settle(context);
    }

    fn press(&mut self, input: Input, context: &mut Context<Self>) {
        let is_covered = self.cover().is_some();
        let Some(display) = &mut self.display else { return };
        let now = Instant::now();
        let is_repeat = matches!(input, Input::Press(_))
            && display
                .confirmed
                .take()
                .is_some_and(|(key, at)| key == input && now < at + HAND_OVER_PAUSE);
        match (display.person.as_ref().filter(|_| !is_covered), &self.focus) {
            _ if is_repeat => display.confirmed = Some((input, now)),
            (Some(person), _) => person.do_send(FromTerminal::Input(input)),
            _ if input.is_quit() => self.grant(Next::Leave, context),
            (_, Focus::Covered(_)) if input.is_confirm_or_click() => self.pause_hand_over(context),
            (_, &Focus::HandOver(seat)) if input.is_confirm() => {
                display.confirmed = Some((input, now));
                self.focus = Focus::Held(seat);
            }
            _ => {}
        }
    }

    /// What is shown in place of a person's picture: before the start, and between secrets.
    fn cover(&self) -> Option<Card> {
        let mut card = Card { title: String::new(), lines: Vec::new(), keys: Vec::new() };
        if self.progress.is_none() {
            card.title = "Waiting to start".into();
            card.lines = lines_of(&self.invitation);
        } else if self.privacy.is_some() && self.focus.holder().is_none() && !self.is_over() {
            card.title = "Hand over".into();
            card.lines.extend(self.display.as_ref()?.news.latest(NEWS_LINES));
            card.lines.push(Line::default());
            let next = self.focus.seat().and_then(|seat| self.people.get(&seat));
            card.lines.push(next.map_or("Another player is to act.".into(), |person| {
                Line::styled(format!("Pass the terminal to {}.", person.name), theme::STRONG)
            }));
            let is_ready = matches!(self.focus, Focus::HandOver(_));
            card.lines.push(
                if is_ready { "Press Enter when nobody else is looking." } else { "" }.into(),
            );
            card.keys.extend(is_ready.then(|| KeyHint::new(Key::Enter, "show my screen")));
        } else {
            return None;
        }
        if let Some(status) = &self.status {
            card.lines.push(Line::default());
            card.lines.extend(lines_of(&Text::from(status.as_str())));
        }
        Some(card)
    }

    pub(super) fn repaint(&mut self, context: &mut Context<Self>) -> io::Result<()> {
        let cover = self.cover();
        let Some(display) = &mut self.display else { return Ok(()) };
        if !display.is_stale || (cover.is_none() && display.drawing.is_some()) {
            return Ok(());
        }
        display.is_stale = false;
        match (display.window.canvas(), cover) {
            (Err(too_small), _) => display.show(*too_small, context),
            (Ok(mut canvas), Some(mut card)) => {
                card.draw(&mut canvas);
                display.show(canvas, context)
            }
            (Ok(canvas), None) => {
                display.drawing.clone_from(&display.person);
                if let Some(person) = &display.person {
                    person.do_send(FromTerminal::Draw(Box::new(canvas)));
                }
                Ok(())
            }
        }
    }

    /// Shows a person's picture, unless the terminal has passed on since it was asked for.
    pub(super) fn take_picture(&mut self, canvas: Canvas, context: &mut Context<Self>) {
        let is_covered = self.cover().is_some();
        let Some(display) = &mut self.display else { return };
        let is_wanted = display.drawing.take() == display.person && !is_covered;
        if is_wanted && display.show(canvas, context).is_err() {
            self.grant(Next::Leave, context);
        }
    }
}
