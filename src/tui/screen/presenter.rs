use std::time::{Duration, Instant};

use itertools::Itertools;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::rules::RulesSheet;
use super::{
    Canvas, EventLog, Frame, Input, Key, KeyHint, Response, Screen, ScreenContext, lines_of,
    minutes, theme,
};
use crate::model::{Game, Outcome, Seat};
use crate::text::{Narrator, Text};
use crate::text::{headline, scores};

/// A clock with less than this left stands out.
const LITTLE_TIME: Duration = Duration::from_secs(10);

/// Draws a game's [`Screen`] with all that goes around it, live or in a replay.
pub struct Presenter<G: Game> {
    screen: Box<dyn Screen<G>>,
    pub log: EventLog,
    /// Shown in place of the screen's advice, until the next key or event.
    pub notice: Text,
    rules: Option<RulesSheet>,
}

/// One moment of a match, as one viewer has it.
pub struct Moment<'a, G: Game> {
    pub narrator: &'a Narrator<G>,
    pub view: &'a G::View,
    /// See [`ScreenContext`] for these two.
    pub player: Option<Seat>,
    pub now: Option<Instant>,
}

/// What the referee adds to a picture.
#[derive(Default)]
pub struct Chrome<'a> {
    pub outcome: Option<&'a Outcome>,
    /// When the player's clock runs out.
    pub deadline: Option<Instant>,
    pub is_paused: bool,
    /// Said in the top right corner, if no clock runs.
    pub aside: String,
    /// A row of its own under the game.
    pub status: Option<Line<'a>>,
    /// Shown before the screen's own keys.
    pub keys: Vec<KeyHint>,
    /// Listed only beside the rules.
    pub rare_keys: Vec<KeyHint>,
}

impl<'a, G: Game> Moment<'a, G> {
    fn context(&self, log: &'a EventLog) -> ScreenContext<'a, G> {
        let Self { narrator, view, player, now } = *self;
        ScreenContext { scene: narrator.scene(view), view, log, player, now }
    }
}

impl<G: Game> Presenter<G> {
    pub fn new(screen: Box<dyn Screen<G>>) -> Self {
        Self { screen, log: EventLog::default(), notice: Text::new(), rules: None }
    }

    /// Takes an update, and what the narrator has `told` of it.
    pub fn follow(&mut self, moment: &Moment<'_, G>, events: &[G::Event], told: &Text) {
        if !told.is_empty() {
            self.notice = Text::new();
        }
        self.log.add(told);
        self.screen.update(moment.context(&self.log), events);
    }

    /// Whether the rules lie over the game, and take all input.
    pub fn shows_rules(&self) -> bool {
        self.rules.is_some()
    }

    pub fn handle_input(&mut self, moment: &Moment<'_, G>, input: Input) -> Response<G::Action> {
        if input.is_deliberate() {
            self.notice = Text::new();
        }
        if self.rules.is_some() && input.is_deliberate() {
            self.rules.take_if(|sheet| !sheet.handle_input(input));
        } else if input == Input::Press(Key::Char('?')) {
            self.rules = Some(RulesSheet::default());
        } else {
            return self.screen.handle_input(moment.context(&self.log), input);
        }
        Response::Handled
    }

    pub fn auto_action(&mut self, moment: &Moment<'_, G>) -> Option<G::Action> {
        self.screen.auto_action(moment.context(&self.log))
    }

    pub fn draw(&mut self, moment: &Moment<'_, G>, chrome: Chrome<'_>, canvas: &mut Canvas) {
        let (context, narrator) = (moment.context(&self.log), moment.narrator);
        let Frame { heading, mut body, notice } = Frame::draw(canvas, G::NAME);
        let aside = chrome.deadline.map_or(chrome.aside.into(), |end| clock(canvas, end));
        let rest =
            Rect { width: heading.width.saturating_sub(aside.width() as u16 + 1), ..heading };
        canvas.line(heading, aside.right_aligned());
        canvas.line(rest, turn(moment, chrome.outcome));
        if let Some(status) = chrome.status {
            body.height -= 1;
            canvas.line(Rect { y: body.bottom(), ..notice }, status);
        }
        self.screen.draw(context, canvas, body);

        let said = lines_of(&self.notice).into_iter().next();
        let result = chrome.outcome.map(|outcome| result(outcome, narrator));
        let pause = format!("{:^1$}", "Paused. p goes on.", notice.width.into());
        let pause = chrome.is_paused.then(|| Line::styled(pause, theme::WARNING.bold().reversed()));
        canvas.line(
            notice,
            said.or(result).or(pause).unwrap_or_else(|| self.screen.status_line(context)),
        );
        let keys = [chrome.keys, self.screen.keys(context)].concat();
        let always =
            [KeyHint::letter('?', "rules"), KeyHint::new(self.screen.quit_key(context), "quit")];
        KeyHint::draw_row(canvas, &keys, &always);
        if let Some(sheet) = &mut self.rules {
            let all = [keys, chrome.rare_keys, always[1..].into()].concat();
            sheet.draw(canvas, body, &narrator.dialogue.rules(context.scene), &all);
        }
    }
}

fn turn<G: Game>(moment: &Moment<'_, G>, outcome: Option<&Outcome>) -> Line<'static> {
    let (names, to_act) = (&moment.narrator.names, moment.narrator.to_act());
    match (outcome, moment.player) {
        (Some(outcome), _) => Line::styled(headline(outcome, names), theme::STRONG),
        _ if to_act.is_empty() => "The match is over".into(),
        _ if G::TICK.is_some() => to_act.iter().map(|seat| names.of(seat)).join(", ").into(),
        (_, Some(seat)) if to_act.contains(seat) => {
            Line::styled(format!("Your turn, {}", names.of(seat)), theme::GOOD.bold())
        }
        _ => format!("{} to play", to_act.iter().map(|seat| names.of(seat)).join(" and ")).into(),
    }
}

fn clock(canvas: &mut Canvas, deadline: Instant) -> Line<'static> {
    let left = deadline.saturating_duration_since(canvas.now);
    let shown = Duration::from_secs(left.as_secs_f64().ceil() as u64);
    if let Some(next) = shown.checked_sub(Duration::from_secs(1)) {
        canvas.expire_at(deadline - next);
    }
    let style = if left < LITTLE_TIME { theme::BAD.bold().reversed() } else { theme::STRONG };
    Line::styled(format!(" {} left ", minutes(shown)), style)
}

fn result<G: Game>(outcome: &Outcome, narrator: &Narrator<G>) -> Line<'static> {
    let names = &narrator.names;
    let banner = Span::styled(format!(" {} ", headline(outcome, names)), theme::SELECTED);
    let scores = scores(outcome, names).map(|(place, score)| format!("  {place}: {score}").into());
    [banner, Span::styled("  Score", theme::MUTED)].into_iter().chain(scores).collect()
}
