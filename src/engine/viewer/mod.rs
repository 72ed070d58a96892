//! A replay on the full screen.

mod reel;

use std::sync::Arc;
use std::time::{Duration, Instant};

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use reel::Timeline;

use super::Registration;
use crate::journal::{JournalError, ParsedJournal};
use crate::model::{Game, Names, Rng, Step, Viewer};
use crate::runtime::Cue;
use crate::text::{Narrator, Style, Text};
use crate::tui::screen::{
    Canvas, Chrome, Input, Key, KeyHint, Moment, Page, Presenter, Target, theme,
};

/// In quarters of the game's own pace.
const SPEEDS: [(u32, &str); 7] =
    [(1, "¼×"), (2, "½×"), (4, "1×"), (8, "2×"), (16, "4×"), (32, "8×"), (64, "16×")];
const USUAL_SPEED: usize = 2;
/// The columns before and after the timeline's bar.
const BAR_MARGINS: (u16, u16) = (14, 16);

pub type AnyViewer = Box<dyn Page<Choice = ()>>;

struct ReplayViewer<G: Game> {
    registration: Arc<Registration<G>>,
    reel: Timeline<G>,
    show: Show<G>,
    /// When the next moment is due. None while paused.
    next_step: Option<Instant>,
    speed: usize,
}

/// What one viewer has seen up to the reel's moment.
struct Show<G: Game> {
    narrator: Narrator<G>,
    presenter: Presenter<G>,
    view: G::View,
}

impl<G: Game> Registration<G> {
    /// None if the game has no screen.
    pub(super) fn open_viewer(
        self: Arc<Self>,
        journal: &ParsedJournal,
        viewer: Viewer,
    ) -> Result<Option<AnyViewer>, JournalError> {
        let reel = Timeline::load(self.opening(journal)?, journal)?;
        let show = Show::begin(&self, &reel, viewer, journal.names()?);
        let (next_step, speed) = (None, USUAL_SPEED);
        Ok(show.map(|show| {
            Box::new(ReplayViewer { registration: self, reel, show, next_step, speed }) as _
        }))
    }
}

impl<G: Game> Show<G> {
    fn begin(
        of: &Registration<G>,
        reel: &Timeline<G>,
        viewer: Viewer,
        names: Names,
    ) -> Option<Self> {
        let narrator = Narrator::new((of.dialogue)(Rng::new(0)), viewer, names);
        let presenter = Presenter::new(of.screen?(Rng::new(0)));
        let mut show = Self { narrator, presenter, view: reel.game.view(viewer) };
        show.follow(reel, &Step::default());
        Some(show)
    }

    fn follow(&mut self, reel: &Timeline<G>, step: &Step<G::Event>) {
        let viewer = self.narrator.viewer;
        let events: Vec<_> = step.events_for(viewer).cloned().collect();
        self.view = reel.game.view(viewer);
        let mut told =
            self.narrator.tell(&self.view, &events, reel.cue().forfeit(), reel.game.to_act());
        if let Cue::Forfeit(forfeit) = reel.cue() {
            told.lines.append(Text::of(Style::DIM, &forfeit.explanation));
        }
        self.present(|presenter, moment| presenter.follow(moment, &events, &told.lines));
    }

    fn present<T>(&mut self, call: impl FnOnce(&mut Presenter<G>, &Moment<'_, G>) -> T) -> T {
        let moment = Moment { narrator: &self.narrator, view: &self.view, player: None, now: None };
        call(&mut self.presenter, &moment)
    }
}

impl<G: Game> ReplayViewer<G> {
    fn go_to(&mut self, target: usize, viewer: Viewer) {
        let target = target.min(self.reel.last());
        if viewer != self.show.narrator.viewer
            || !(self.reel.at..=self.reel.at + 1).contains(&target)
        {
            self.reel.rewind_for(target);
            let names = self.show.narrator.names.clone();
            let Some(show) = Show::begin(&self.registration, &self.reel, viewer, names) else {
                return;
            };
            self.show = show;
        }
        while self.reel.at < target
            && let Some(step) = self.reel.advance()
        {
            self.show.follow(&self.reel, &step);
        }
    }

    fn seek(&mut self, target: usize) {
        self.go_to(target, self.show.narrator.viewer);
    }

    fn step_to(&mut self, target: usize) {
        self.next_step = None;
        self.seek(target);
    }

    fn pace(&self) -> Duration {
        self.registration.pace * SPEEDS[USUAL_SPEED].0 / SPEEDS[self.speed].0
    }

    /// Plays the moments that are due. After a stall it goes on from where it was.
    fn play_until(&mut self, now: Instant) {
        self.next_step =
            self.next_step.map(|due| if now - due > Duration::from_secs(1) { now } else { due });
        while let Some(due) = self.next_step.filter(|&due| due <= now) {
            self.seek(self.reel.at + 1);
            self.next_step = (self.reel.at < self.reel.last()).then(|| due + self.pace());
        }
    }

    fn toggle(&mut self) {
        if self.reel.at == self.reel.last() {
            self.seek(0);
        }
        self.next_step = self.next_step.is_none().then(Instant::now);
    }

    /// The secrets of a match that may yet go on are not a key press away.
    fn may_change_view(&self) -> bool {
        !G::SECRETS || self.reel.outcome.is_some()
    }

    fn next_viewer(&self) -> Viewer {
        let Narrator { viewer, names, .. } = &self.show.narrator;
        let mut from_here =
            Viewer::all(names.seats().count()).cycle().skip_while(|it| it != viewer);
        from_here.nth(1).unwrap_or(*viewer)
    }

    fn timeline(&self, width: u16) -> Line<'static> {
        let (at, last, width) = (self.reel.at, self.reel.last(), usize::from(width));
        let state = if self.next_step.is_some() { "playing" } else { "paused" };
        let done = at * (width - 1) / last.max(1);
        Line::from(vec![
            Span::styled(format!("{state:8}{:5}", SPEEDS[self.speed].1), theme::STRONG),
            Span::styled(format!("{}●", "━".repeat(done)), theme::ACCENT),
            Span::styled("─".repeat(width - 1 - done), theme::MUTED),
            format!(" {at} / {last}").into(),
        ])
    }
}

impl<G: Game> Page for ReplayViewer<G> {
    type Choice = ();

    fn draw(&mut self, canvas: &mut Canvas) {
        self.play_until(canvas.now);
        self.next_step.inspect(|&due| canvas.expire_at(due));
        let (Rect { width, height, .. }, (before, after)) = (canvas.area(), BAR_MARGINS);
        let bar = Rect::new(before, height - 3, width - before - after, 1);
        for (index, place) in bar.columns().enumerate() {
            let moment = index * self.reel.last() / usize::from(bar.width - 1);
            canvas.hotspot(place, Input::Click(Target::Moment(moment)));
        }
        let Narrator { viewer, names, .. } = &self.show.narrator;
        let whose = viewer.seat().map_or("a spectator".into(), |seat| names.of(seat).to_string());
        let chrome = Chrome {
            outcome: self.reel.outcome.as_ref().filter(|_| self.reel.at == self.reel.last()),
            deadline: None,
            is_paused: false,
            aside: format!("replay, as {whose} saw it"),
            status: Some(self.timeline(bar.width)),
            keys: [
                KeyHint::letter(' ', if self.next_step.is_some() { "pause" } else { "play" }),
                KeyHint::group("←→", "step"),
                KeyHint::group("0-9", "jump"),
                KeyHint::group("+-", "speed"),
            ]
            .into_iter()
            .chain(self.may_change_view().then(|| KeyHint::new(Key::Tab, "view")))
            .collect(),
            rare_keys: vec![KeyHint::group("Home End", "first, last")],
        };
        self.show.present(|presenter, moment| presenter.draw(moment, chrome, canvas));
    }

    fn handle_input(&mut self, input: Input) -> Option<()> {
        let (at, last) = (self.reel.at, self.reel.last());
        match Some(input).filter(|_| !self.show.presenter.shows_rules()) {
            Some(input) if input.is_quit() => return Some(()),
            Some(input) if input.is_confirm() => self.toggle(),
            Some(Input::Press(Key::Left)) => self.step_to(at.saturating_sub(1)),
            Some(Input::Press(Key::Right)) => self.step_to(at + 1),
            Some(Input::Press(Key::Home)) => self.step_to(0),
            Some(Input::Press(Key::End)) => self.step_to(last),
            Some(Input::Press(Key::Char(digit @ '0'..='9'))) => {
                self.seek(usize::from(digit as u8 - b'0') * last / 10);
            }
            Some(Input::Click(Target::Moment(moment))) => self.seek(moment),
            Some(Input::Press(Key::Char('+' | '='))) => {
                self.speed = (self.speed + 1).min(SPEEDS.len() - 1)
            }
            Some(Input::Press(Key::Char('-'))) => self.speed = self.speed.saturating_sub(1),
            Some(Input::Press(Key::Tab)) if self.may_change_view() => {
                self.go_to(at, self.next_viewer())
            }
            _ => drop(self.show.present(|presenter, moment| presenter.handle_input(moment, input))),
        }
        None
    }
}
