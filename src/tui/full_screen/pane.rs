use std::collections::VecDeque;
use std::time::{Duration, Instant};

use itertools::Itertools;
use ratatui::text::Line;

use super::backlog::Backlog;
use super::held_input::HeldInput;
use super::match_result::MatchResult;
use super::output_panel::OutputPanel;
use super::shortcuts::{Confirmation, Shortcut, Shortcuts};
use crate::erased::AnyAction;
use crate::model::{Rng, Seat, Seats};
use crate::runtime::{Request, ToPlayer, Update};
use crate::text::Text;
use crate::tui::people::{Next, Pending, Person, PersonEvent, SessionOptions, Step};
use crate::tui::screen::{
    Canvas, Chrome, Input, Key, KeyHint, Presenter, QuitQuestion, Response, Viewpoint, theme,
};

/// A client cannot hold its clock, so with less time than this it skips the others' slow turns.
const SHORT_CLOCK: Duration = Duration::from_secs(30);
/// How many inputs wait for the action before them to be confirmed.
const MAX_QUEUED_INPUTS: usize = 32;
const CLAIM_HINT: &str = "quit, or press C to make them forfeit";

/// One person's side of the full screen: it draws their view, and turns their input into requests.
pub struct Pane {
    pub person: Person,
    pub result: MatchResult,
    presenter: Presenter,
    output: Option<OutputPanel>,
    backlog: Backlog,
    held_input: HeldInput,
    queued_inputs: VecDeque<Input>,
    confirmation: Option<Confirmation>,
    is_paused: bool,
    can_restart: bool,
    can_play_again: bool,
    events: VecDeque<PaneEvent>,
}

/// An event of one pane that affects everyone at the terminal.
pub enum PaneEvent {
    Seated(Seat),
    Step(Step),
    /// The person skips the delays between the others' actions.
    Skip,
    AskToQuit(QuitQuestion),
    Choice(Next),
}

fn viewpoint(person: &Person) -> Viewpoint<'_> {
    let now = Instant::now();
    Viewpoint {
        narrator: &person.narrator,
        player: person.seat(),
        now: Some(now),
        played: person.timer(now),
    }
}

impl Pane {
    /// None if the game has no full screen.
    pub fn new(options: &SessionOptions, seat: Option<Seat>, rng: Rng) -> Option<Self> {
        let SessionOptions { frontend, network, can_restart, can_play_again, .. } = options;
        let local_seats: Seats = options.players.iter().map(|(seat, _)| *seat).collect();
        let is_already_paced =
            frontend.spec.is_real_time() || (local_seats.is_empty() && network.is_none());
        let mut presenter = frontend.presenter(rng.clone())?;
        let mut narrator = frontend.narrator(rng);
        if let Some((_, recap)) = options.recaps.iter().find(|(viewer, _)| viewer.seat() == seat) {
            presenter.log.add(recap);
            narrator.skip_introduction();
        }
        let mut person = Person::new(narrator, seat.is_some(), *network, CLAIM_HINT);
        person.played =
            options.times.iter().find(|(it, _)| Some(*it) == seat).map(|(_, time)| *time);
        Some(Self {
            presenter,
            person,
            backlog: Backlog::new(
                if is_already_paced { Duration::ZERO } else { frontend.pace },
                local_seats,
            ),
            output: options.shows_output.then(OutputPanel::default),
            result: MatchResult::new(options.series.clone()),
            held_input: HeldInput::default(),
            queued_inputs: VecDeque::new(),
            confirmation: None,
            is_paused: false,
            can_restart: *can_restart,
            can_play_again: *can_play_again,
            events: VecDeque::new(),
        })
    }

    /// Queues a message for [`advance`](Self::advance).
    pub fn push(&mut self, message: ToPlayer) {
        let is_short = |left| self.person.is_client() && left < SHORT_CLOCK;
        let is_urgent = matches!(&message, ToPlayer::Update(Update { prompt: Some(prompt), .. })
            if prompt.time_left.is_some_and(is_short));
        self.backlog.push(message, Instant::now());
        if is_urgent {
            self.skip();
        }
    }

    pub fn skip(&mut self) {
        self.backlog.skip();
    }

    pub fn next_event(&mut self) -> Option<PaneEvent> {
        self.events.pop_front()
    }

    /// When [`advance`](Self::advance) must be called again.
    pub fn deadline(&self) -> Option<Instant> {
        self.backlog.deadline().into_iter().chain(self.held_input.deadline()).min()
    }

    /// Shows the messages that are due, and plays the input that was waiting for them.
    pub fn advance(&mut self, now: Instant) {
        while let Some((mut message, waited)) = self.backlog.pop(now) {
            if let ToPlayer::Update(Update { prompt: Some(prompt), .. }) = &mut message
                && self.person.is_client()
            {
                prompt.time_left = prompt.time_left.map(|left| left.saturating_sub(waited));
            }
            self.person.handle(message);
            self.show_events();
        }
        while self.person.pending.is_none()
            && let Some(input) = self.queued_inputs.pop_front()
        {
            // Input that was meant for a turn which has ended is dropped.
            if self.person.prompt().is_some() || input.is_quit() {
                self.on_input(input);
            }
        }
        self.held_input.resend_if_due(now, &self.person);
    }

    fn show_events(&mut self) {
        while let Some(event) = self.person.next_event() {
            match event {
                PersonEvent::Seated { .. } => {
                    self.held_input = HeldInput::default();
                    self.events.extend(self.person.seat().map(PaneEvent::Seated));
                }
                PersonEvent::Step(step) => self.show_step(step),
                PersonEvent::Announcement(text) => {
                    self.presenter.log.add(&text);
                    self.presenter.notice = text;
                }
                PersonEvent::Reply(text) if text.is_empty() => {}
                PersonEvent::Reply(text) => self.presenter.notice = text,
                PersonEvent::Ended(outcome) => {
                    (self.result.outcome, self.confirmation) = (outcome, None);
                    self.presenter.notice = Text::new();
                }
            }
        }
    }

    fn show_step(&mut self, step: Step) {
        self.presenter.update(viewpoint(&self.person), &step.narration.lines);
        if let Some(output) = &mut self.output {
            output.update(&step.output, self.person.narrator.spec.is_real_time());
        }
        // A resumed real-time match starts paused, so that the player can get ready.
        if step.is_first && self.person.prompt().is_some_and(|prompt| prompt.id > 0) {
            self.pause_for_player();
        }
        if let Some(tick) = self.person.narrator.spec.tick {
            let input = self.presenter.auto_action(viewpoint(&self.person));
            self.held_input.on_update(input, tick, &self.person);
        }
        self.events.push_back(PaneEvent::Step(step));
    }

    /// The person has the terminal and a new prompt.
    pub fn on_focus(&mut self) {
        self.person.start_clock();
        let can_act = self.person.pending.is_none() && self.person.prompt().is_some();
        if can_act
            && !self.is_real_time()
            && let Some(action) = self.presenter.auto_action(viewpoint(&self.person))
        {
            self.act(action);
        }
        self.show_events();
    }

    pub fn on_input(&mut self, input: Input) {
        let is_waiting = self.person.pending == Some(Pending::Action) && !self.person.is_offline();
        let is_skip = input.is_confirm() || input == Input::Press(Key::Char('s'));
        if is_waiting && !(input.is_quit() && self.person.is_networked()) {
            if self.queued_inputs.len() < MAX_QUEUED_INPUTS {
                self.queued_inputs.push_back(input);
            }
        } else if input == Input::Quit {
            self.events.push_back(PaneEvent::Choice(Next::Leave));
        } else if let Some(output) = self.output.as_mut().filter(|output| output.is_open())
            && input.is_deliberate()
        {
            output.handle_input(input);
        } else if is_skip && !self.backlog.is_empty() {
            self.events.push_back(PaneEvent::Skip);
        } else if let Some(confirmation) = self.confirmation.take_if(|_| input.is_deliberate()) {
            self.presenter.notice = Text::new();
            if confirmation.is_confirmed_by(input) {
                self.on_confirmed(confirmation);
            }
        } else {
            self.on_game_input(input);
        }
        self.show_events();
    }

    fn on_game_input(&mut self, input: Input) {
        match self.presenter.handle_input(viewpoint(&self.person), input) {
            Response::Act(action) if self.is_real_time() => {
                self.held_input.set(action, &self.person);
                self.set_paused(self.is_paused && !input.is_deliberate());
            }
            Response::Act(action) => self.act(action),
            Response::Refused(why) => self.presenter.notice = Text::warning(why),
            Response::Handled => {}
            Response::Ignored => match self.shortcuts().find(input) {
                Some(Shortcut::Quit) => self.events.push_back(PaneEvent::Choice(Next::Leave)),
                Some(Shortcut::AskToQuit(question)) => {
                    self.events.push_back(PaneEvent::AskToQuit(question));
                    self.pause_for_player();
                }
                Some(Shortcut::PlayAgain) => {
                    self.events.push_back(PaneEvent::Choice(Next::PlayAgain))
                }
                Some(Shortcut::TogglePause) => self.set_paused(!self.is_paused),
                Some(Shortcut::Claim) => self.person.claim(),
                Some(Shortcut::Confirm(confirmation)) => self.confirmation = Some(confirmation),
                None => {
                    if self.output.as_mut().is_some_and(|output| output.handle_input(input)) {
                        self.pause_for_player();
                    }
                }
            },
        }
        if self.presenter.shows_hint() {
            self.person.send(Request::UsedHint);
        }
        if input == Input::FocusLost || self.confirmation.is_some() || self.presenter.shows_rules()
        {
            self.pause_for_player();
        }
    }

    fn on_confirmed(&mut self, confirmation: Confirmation) {
        // The question paused the match, and other players may still be in it.
        self.set_paused(false);
        match confirmation {
            Confirmation::Resign => self.person.resign(),
            Confirmation::Restart => {
                self.events.push_back(PaneEvent::Choice(Next::PlayAgain));
                self.person.resign();
            }
        }
    }

    fn act(&mut self, action: AnyAction) {
        let person = &mut self.person;
        let checked = if person.pending.is_some() {
            Err("your last action has not reached the host yet".into())
        } else if let Some(view) = person.prompt().and(person.narrator.observation()) {
            view.check(&action).map_err(|why| why.to_string())
        } else {
            Err("it is not your turn".into())
        };
        match checked {
            Ok(()) => person.act(action),
            Err(why) => self.presenter.notice = Text::warning(why),
        }
    }

    fn is_real_time(&self) -> bool {
        self.person.narrator.spec.is_real_time()
    }

    fn shortcuts(&self) -> Shortcuts {
        let (is_over, is_player) = (self.person.is_over(), self.person.seat().is_some());
        Shortcuts {
            is_playing: is_player && !is_over,
            is_running: self.is_real_time() && !self.is_paused,
            is_paused: self.is_paused,
            // A pause must not delay a remote player, nor the person's own turn.
            can_pause: (self.is_real_time() || !is_player)
                && !self.person.is_networked()
                && !is_over,
            can_restart: self.can_restart,
            can_play_again: self.can_play_again && is_over,
            can_claim: self.person.is_networked(),
        }
    }

    fn set_paused(&mut self, is_paused: bool) {
        if self.is_paused != is_paused && self.shortcuts().can_pause {
            self.is_paused = is_paused;
            self.person.send(if is_paused { Request::Pause } else { Request::Resume });
        }
    }

    /// Pauses for a player who cannot follow the game just now.
    fn pause_for_player(&mut self) {
        if self.person.seat().is_some() {
            self.set_paused(true);
        }
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        let (person, shortcuts) = (&self.person, self.shortcuts());
        let mut keys = if let Some(confirmation) = self.confirmation {
            self.presenter.notice = Text::warning(confirmation.question());
            vec![KeyHint::letter('y', "yes"), KeyHint::letter('n', "no")]
        } else if self.backlog.is_empty() {
            shortcuts.hint().into_iter().collect()
        } else {
            vec![KeyHint::letter('s', "skip")]
        };
        keys.extend(self.output.as_ref().map(|_| OutputPanel::key_hint()));
        let style = if person.is_offline() { theme::BAD.bold() } else { theme::MUTED };
        let watching = person.seat().is_none().then_some("watching");
        let status = if person.is_over() {
            self.result.status()
        } else {
            person.plain_status().map(|line| Line::styled(line, style))
        };
        let chrome = Chrome {
            outcome: self.result.shown_outcome(),
            deadline: person.deadline,
            is_paused: self.is_paused && !person.is_over(),
            corner: self.result.series().into_iter().chain(watching).join("; "),
            status,
            status_hotspots: Vec::new(),
            keys,
            rare_keys: shortcuts.rare_hints(),
        };
        let draw_game = |canvas: &mut Canvas, summary: Option<String>| {
            let corner = summary.unwrap_or(chrome.corner);
            self.presenter.draw(viewpoint(person), Chrome { corner, ..chrome }, canvas);
        };
        match &mut self.output {
            Some(output) => output.draw(canvas, draw_game),
            None => draw_game(canvas, None),
        }
    }
}
