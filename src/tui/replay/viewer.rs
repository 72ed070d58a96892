use std::time::{Duration, Instant};

use ratatui::text::{Line, Span};

use super::playback::Playback;
use crate::engine::Timeline;
use crate::model::{Names, Viewer};
use crate::text::Narrator;
use crate::tui::Frontend;
use crate::tui::screen::{Canvas, Chrome, Input, Key, KeyHint, Page, QuitQuestion, Target, theme};

/// In quarters of the game's own pace.
const SPEEDS: [(u32, &str); 7] =
    [(1, "¼×"), (2, "½×"), (4, "1×"), (8, "2×"), (16, "4×"), (32, "8×"), (64, "16×")];
const DEFAULT_SPEED: usize = 2;
/// The columns before and after the progress bar.
const BAR_MARGINS: (u16, u16) = (14, 16);
/// After a longer stall than this, playback continues from where it was and does not catch up.
const MAX_LAG: Duration = Duration::from_secs(1);

/// The page that plays a replay, with its controls.
pub struct ReplayViewer<'a> {
    frontend: &'a Frontend,
    timeline: Timeline<'a>,
    playback: Playback<'a>,
    /// When the next step is due. None while paused.
    next_step: Option<Instant>,
    speed: usize,
}

impl<'a> ReplayViewer<'a> {
    /// None if the full screen cannot show the match.
    pub fn new(
        frontend: &'a Frontend,
        timeline: Timeline<'a>,
        viewer: Viewer,
        names: Names,
    ) -> Option<Self> {
        let playback = Playback::at(0, &timeline, frontend, viewer, names)?;
        Some(Self { frontend, timeline, playback, next_step: None, speed: DEFAULT_SPEED })
    }

    fn is_at_end(&self) -> bool {
        self.playback.position == self.timeline.last_step
    }

    fn show(&mut self, position: usize, viewer: Viewer) {
        let names = self.playback.narrator.names.clone();
        if let Some(playback) = Playback::at(position, &self.timeline, self.frontend, viewer, names)
        {
            self.playback = playback;
        }
    }

    fn seek(&mut self, target: usize) {
        let target = target.min(self.timeline.last_step);
        if target == self.playback.position + 1 {
            self.playback.step_forward();
        } else if target != self.playback.position {
            self.show(target, self.playback.narrator.viewer);
        }
    }

    fn pause_at(&mut self, target: usize) {
        self.next_step = None;
        self.seek(target);
    }

    fn play_until(&mut self, now: Instant) {
        let period = self.frontend.pace * SPEEDS[DEFAULT_SPEED].0 / SPEEDS[self.speed].0;
        self.next_step = self.next_step.map(|due| if now - due > MAX_LAG { now } else { due });
        while let Some(due) = self.next_step.filter(|&due| due <= now) {
            let has_more = self.playback.step_forward().is_some() && !self.is_at_end();
            self.next_step = has_more.then(|| due + period);
        }
    }

    fn toggle_play(&mut self) {
        if self.is_at_end() {
            self.seek(0);
        }
        self.next_step = self.next_step.is_none().then(Instant::now);
    }

    /// The secrets of a match that may still be resumed are not shown at a key press.
    fn can_change_view(&self) -> bool {
        !self.frontend.spec.has_secrets || self.timeline.outcome.is_some()
    }

    fn next_viewer(&self) -> Viewer {
        let Narrator { viewer, names, .. } = &self.playback.narrator;
        let mut from_here =
            Viewer::all(names.seats().count()).cycle().skip_while(|it| it != viewer);
        from_here.nth(1).unwrap_or(*viewer)
    }

    fn progress_bar(&self, width: usize) -> Line<'static> {
        let (at, last) = (self.playback.position, self.timeline.last_step);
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

impl Page for ReplayViewer<'_> {
    type Choice = ();

    fn draw(&mut self, canvas: &mut Canvas) {
        self.play_until(canvas.now);
        if let Some(due) = self.next_step {
            canvas.expire_at(due);
        }
        let (before, after) = BAR_MARGINS;
        let bar_width = canvas.area().width - before - after;
        let hotspot = |column: u16| {
            let step = usize::from(column) * self.timeline.last_step / usize::from(bar_width - 1);
            (before + column, Input::Click(Target::Step(step)))
        };
        let Narrator { viewer, names, .. } = &self.playback.narrator;
        let whose = viewer.seat().map_or("a spectator".into(), |seat| names.of(seat).to_string());
        let keys = [
            KeyHint::letter(' ', if self.next_step.is_some() { "pause" } else { "play" }),
            KeyHint::group("←→", "step"),
            KeyHint::group("0-9", "jump"),
            KeyHint::group("+-", "speed"),
        ];
        let view_key = self.can_change_view().then(|| KeyHint::new(Key::Tab, "view"));
        let chrome = Chrome {
            outcome: self.timeline.outcome.as_ref().filter(|_| self.is_at_end()),
            corner: format!("replay, as {whose} saw it"),
            status: Some(self.progress_bar(bar_width.into())),
            status_hotspots: (0..bar_width).map(hotspot).collect(),
            keys: keys.into_iter().chain(view_key).collect(),
            rare_keys: vec![KeyHint::group("Home End", "first, last")],
            ..Chrome::default()
        };
        self.playback.draw(chrome, canvas);
    }

    fn handle_input(&mut self, input: Input) -> Option<()> {
        let (at, last) = (self.playback.position, self.timeline.last_step);
        if self.playback.has_popup() && input != Input::Quit {
            self.playback.handle_input(input);
            return None;
        }
        match input {
            _ if input.is_quit() => return Some(()),
            Input::Press(Key::Enter | Key::Char(' ')) => self.toggle_play(),
            Input::Press(Key::Left) => self.pause_at(at.saturating_sub(1)),
            Input::Press(Key::Right) => self.pause_at(at + 1),
            Input::Press(Key::Home) => self.pause_at(0),
            Input::Press(Key::End) => self.pause_at(last),
            Input::Press(Key::Char(digit @ '0'..='9')) => {
                self.seek(usize::from(digit as u8 - b'0') * last / 10);
            }
            Input::Click(Target::Step(step)) => self.seek(step),
            Input::Press(Key::Char('+' | '=')) => {
                self.speed = (self.speed + 1).min(SPEEDS.len() - 1)
            }
            Input::Press(Key::Char('-')) => self.speed = self.speed.saturating_sub(1),
            Input::Press(Key::Tab) if self.can_change_view() => self.show(at, self.next_viewer()),
            _ => self.playback.handle_input(input),
        }
        None
    }

    fn quit_question(&self) -> Option<QuitQuestion> {
        (!self.playback.has_popup()).then_some(QuitQuestion::Leave)
    }
}
