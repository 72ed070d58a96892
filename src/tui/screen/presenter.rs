use std::time::{Duration, Instant};

use itertools::Itertools;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::any_screen::AnyContext;
use super::{
    AnyScreen, Canvas, EventLog, Frame, Input, Key, KeyHint, Popup, Response, lines_of, minutes,
    rules, theme,
};
use crate::erased::AnyAction;
use crate::model::{Outcome, Seat};
use crate::text::{Narrator, ScoreText, Text, headline, summary};

/// A clock with less than this left is highlighted.
const LOW_TIME: Duration = Duration::from_secs(10);
/// The fewest rows that [`Screen::draw`](super::Screen::draw) is given.
const MIN_GAME_HEIGHT: u16 = 20;

/// Draws a game's screen with the parts that all games share, live or in a replay. It does nothing
/// before the narrator's first update.
pub struct Presenter {
    screen: Box<dyn AnyScreen>,
    score_text: ScoreText,
    pub log: EventLog,
    /// Shown in place of the screen's status line, until the next key or event.
    pub notice: Text,
    rules: Option<Popup>,
}

/// Who is looking at a match, and when.
#[derive(Clone, Copy)]
pub struct Viewpoint<'a> {
    pub narrator: &'a Narrator,
    /// See [`ScreenContext`](super::ScreenContext) for these three.
    pub player: Option<Seat>,
    pub now: Option<Instant>,
    pub played: Option<Duration>,
}

/// What is drawn around the game.
#[derive(Default)]
pub struct Chrome<'a> {
    pub outcome: Option<&'a Outcome>,
    /// When the player's clock runs out.
    pub deadline: Option<Instant>,
    pub is_paused: bool,
    /// Shown in the top right corner, if no clock runs.
    pub corner: String,
    /// A row of its own under the game.
    pub status: Option<Line<'a>>,
    /// The clickable columns of the `status` row, each with its input.
    pub status_hotspots: Vec<(u16, Input)>,
    /// Shown before the screen's own keys.
    pub keys: Vec<KeyHint>,
    /// Listed only beside the rules.
    pub rare_keys: Vec<KeyHint>,
}

impl<'a> Viewpoint<'a> {
    fn context(self, log: &'a EventLog) -> Option<AnyContext<'a>> {
        let Self { narrator, player, now, played } = self;
        Some(AnyContext { scene: narrator.scene()?, log, player, now, played })
    }
}

impl Presenter {
    pub fn new(screen: Box<dyn AnyScreen>, score_text: ScoreText) -> Self {
        Self { screen, score_text, log: EventLog::default(), notice: Text::new(), rules: None }
    }

    /// Takes the narrator's latest update, and its `narration` of it.
    pub fn update(&mut self, viewpoint: Viewpoint<'_>, narration: &Text) {
        if !narration.is_empty() {
            self.notice = Text::new();
        }
        self.log.add(narration);
        if let Some(context) = viewpoint.context(&self.log) {
            self.screen.update(context);
        }
    }

    /// Whether the rules cover the game, and take all input.
    pub fn shows_rules(&self) -> bool {
        self.rules.is_some()
    }

    pub fn shows_hint(&self) -> bool {
        self.screen.shows_hint()
    }

    pub fn handle_input(&mut self, viewpoint: Viewpoint<'_>, input: Input) -> Response<AnyAction> {
        let Some(context) = viewpoint.context(&self.log) else { return Response::Ignored };
        if input.is_deliberate() {
            self.notice = Text::new();
        }
        if self.rules.is_some() && input.is_deliberate() {
            self.rules.take_if(|popup| !popup.handle_input(input));
        } else if input == Input::Press(Key::Char('?')) {
            self.rules = Some(Popup::default());
        } else {
            return self.screen.handle_input(context, input);
        }
        Response::Handled
    }

    pub fn auto_action(&mut self, viewpoint: Viewpoint<'_>) -> Option<AnyAction> {
        self.screen.auto_action(viewpoint.context(&self.log)?)
    }

    pub fn draw(&mut self, viewpoint: Viewpoint<'_>, chrome: Chrome<'_>, canvas: &mut Canvas) {
        let Some(context) = viewpoint.context(&self.log) else { return };
        let narrator = viewpoint.narrator;
        let Frame { heading, mut body, notice } = Frame::draw(canvas, narrator.spec.name);
        let corner = chrome.deadline.map_or(chrome.corner.into(), |end| clock(canvas, end));
        let rest =
            Rect { width: heading.width.saturating_sub(corner.width() as u16 + 1), ..heading };
        canvas.line(heading, corner.right_aligned());
        canvas.line(rest, whose_turn(viewpoint, chrome.outcome));

        let result = chrome.outcome.map(|it| result(it, narrator, self.score_text, notice.width));
        let mut result = result.unwrap_or_default();
        let last_of_result = result.pop();
        let footer = chrome.status.into_iter().chain(result).collect_vec();
        let footer_height = footer.len() as u16;
        // Where the terminal has no row to spare, the footer covers the bottom of the game.
        body.height = body.height.saturating_sub(footer_height).max(MIN_GAME_HEIGHT);
        self.screen.draw(context, canvas, body);
        let footer_top = notice.y.saturating_sub(footer_height);
        for (x, input) in chrome.status_hotspots {
            canvas.hotspot(Rect::new(x, footer_top, 1, 1), input);
        }
        for (y, line) in (footer_top..).zip(footer) {
            canvas.clear(Rect { y, height: 1, ..body });
            canvas.line(Rect { y, ..notice }, line);
        }

        let warning = lines_of(&self.notice).into_iter().next();
        let pause = format!("{:^1$}", "Paused. Press p to resume.", notice.width.into());
        let pause = chrome.is_paused.then(|| Line::styled(pause, theme::WARNING.bold().reversed()));
        let line = warning.or(last_of_result).or(pause);
        canvas.line(notice, line.unwrap_or_else(|| self.screen.status_line(context)));
        let keys = [chrome.keys, self.screen.keys(context)].concat();
        let always =
            [KeyHint::letter('?', "rules"), KeyHint::new(self.screen.quit_key(context), "quit")];
        KeyHint::draw_row(canvas, &keys, &always);
        if let Some(popup) = &mut self.rules {
            let all = [keys, chrome.rare_keys, always[1..].into()].concat();
            rules::draw(popup, canvas, body, &narrator.rules(), &all);
        }
    }
}

fn whose_turn(viewpoint: Viewpoint<'_>, outcome: Option<&Outcome>) -> Line<'static> {
    let Viewpoint { narrator, player, .. } = viewpoint;
    let (names, to_act) = (&narrator.names, narrator.to_act());
    let mut acting = to_act.iter().map(|seat| names.of(seat));
    if let Some(outcome) = outcome {
        Line::styled(headline(outcome, names), theme::STRONG)
    } else if to_act.is_empty() {
        "The match is over".into()
    } else if narrator.spec.is_real_time() {
        acting.join(", ").into()
    } else if let Some(seat) = player.filter(|&seat| to_act.contains(seat)) {
        Line::styled(format!("Your turn, {}", names.of(seat)), theme::GOOD.bold())
    } else {
        format!("{} to play", acting.join(" and ")).into()
    }
}

fn clock(canvas: &mut Canvas, deadline: Instant) -> Line<'static> {
    let left = deadline.saturating_duration_since(canvas.now);
    let shown = Duration::from_secs(left.as_secs_f64().ceil() as u64);
    if let Some(next) = shown.checked_sub(Duration::from_secs(1)) {
        canvas.expire_at(deadline - next);
    }
    let style = if left < LOW_TIME { theme::BAD.bold().reversed() } else { theme::STRONG };
    Line::styled(format!(" {} left ", minutes(shown)), style)
}

/// The headline and the scores, in rows of `width` that break between two scores.
fn result(
    outcome: &Outcome,
    narrator: &Narrator,
    score_text: ScoreText,
    width: u16,
) -> Vec<Line<'static>> {
    let (headline, others) =
        summary(outcome, &narrator.names, narrator.spec.score_ranking, score_text);
    let mut rows = Vec::new();
    let mut row = Line::from(Span::styled(format!(" {headline} "), theme::SELECTED));
    for (index, score) in others.into_iter().enumerate() {
        let separator = if index == 0 { "  " } else { "; " };
        if row.width() + separator.len() + score.width() <= width.into() {
            row.push_span(separator);
        } else {
            rows.push(std::mem::take(&mut row));
        }
        row.push_span(score);
    }
    rows.push(row);
    rows
}
