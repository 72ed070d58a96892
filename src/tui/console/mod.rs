//! The line console: text out, and one line in for each question. A script can feed it.

mod output;
mod printer;
mod reader;

use std::time::{Duration, Instant};

use output::Output;
pub use reader::read_line;
use reader::{Line, Reader};
use tokio::sync::mpsc::UnboundedReceiver;

use super::people::{
    Exit, Focus, HAND_OVER_PAUSE, HotSeat, Next, Person, PersonEvent, PromptChange, SessionOptions,
    Step, ToTerminal,
};
use super::terminal::sleep_until;
use crate::model::Seat;
use crate::runtime::{Request, catch_panic};
use crate::text::{Reply, Style, Text};

/// How long a typed `quit` waits for the action before it to be confirmed.
const QUIT_TIMEOUT: Duration = Duration::from_secs(1);
const CLAIM_HINT: &str = "`quit`, or `claim` to make them forfeit";

pub struct Console {
    /// The first also shows what is for everyone: the network's state and the final position.
    people: Vec<Person>,
    player_count: usize,
    can_restart: bool,
    can_play_again: bool,
    hot_seat: HotSeat,
    exit: Exit,
    output: Output,
    reader: Reader,
    /// The one line that has been read and not yet used.
    line: Option<Line>,
    /// What the person at the keyboard is being asked.
    question: Option<String>,
    has_ended: bool,
    quit_at: Option<Instant>,
}

impl Console {
    pub fn new(options: &SessionOptions, exit: Exit) -> Self {
        let people = options.viewers().enumerate().map(|(index, (seat, rng))| {
            let network = options.network.filter(|_| index == 0);
            Person::new(options.frontend.narrator(rng), seat.is_some(), network, CLAIM_HINT)
        });
        let output = Output::new(options.has_secrets());
        let pause = if output.printer.is_interactive { HAND_OVER_PAUSE } else { Duration::ZERO };
        Self {
            people: people.collect(),
            player_count: options.players.len(),
            can_restart: options.can_restart,
            can_play_again: options.can_restart && options.can_play_again,
            hot_seat: HotSeat::new(options.has_secrets().then_some(pause)),
            exit,
            output,
            reader: if options.players.is_empty() { Reader::closed() } else { Reader::start() },
            line: None,
            question: None,
            has_ended: false,
            quit_at: None,
        }
    }

    pub async fn run(mut self, mut inbox: UnboundedReceiver<ToTerminal>) -> Result<Next, String> {
        loop {
            let deadline = self.hot_seat.deadline().into_iter().chain(self.quit_at).min();
            let deadline = deadline.filter(|_| self.is_playing());
            let handled = tokio::select! {
                biased;
                Some(line) = self.reader.next() => catch_panic(|| self.on_line(line)),
                message = inbox.recv() => {
                    catch_panic(|| self.on_message(message.unwrap_or(ToTerminal::CLOSE)))
                }
                () = sleep_until(deadline) => Ok(()),
            };
            let handled = handled.and_then(|()| catch_panic(|| self.advance()));
            self.exit.fail_on_panic(handled);
            if let Some(result) = self.exit.result() {
                return result;
            }
        }
    }

    fn is_playing(&self) -> bool {
        self.exit.is_playing() && !self.has_ended
    }

    /// Whether a request is unanswered. No other is made until then.
    fn is_waiting(&self) -> bool {
        self.people.iter().any(|person| person.pending.is_some())
    }

    fn on_message(&mut self, message: ToTerminal) {
        match message {
            ToTerminal::Player(..) if self.exit.has_failed() => {}
            ToTerminal::Player(index, message) => {
                self.people[index].handle(message);
                self.show_events(index);
            }
            ToTerminal::RematchStatus(_) | ToTerminal::PlayAgain => {}
            ToTerminal::Close { ending, may_ask } => {
                self.has_ended = true;
                self.release();
                self.output.printer.print(&ending.to_text());
                self.exit.close(may_ask && self.can_play_again);
            }
        }
    }

    fn show_events(&mut self, index: usize) {
        while let Some(event) = self.people[index].next_event() {
            let seat = self.people[index].seat();
            match event {
                PersonEvent::Seated { id, is_first } => {
                    if is_first && index == 0 {
                        let mut banner = Text::of(Style::BOLD, self.people[0].narrator.spec.name);
                        banner.plain(format_args!(", match {id}. ")).plain(match seat {
                            Some(_) => "Type `help` for the rules, or `quit` to save.",
                            None => "Press Ctrl-C to stop.",
                        });
                        self.output.announce(&banner);
                    }
                    if let Some(seat) = seat {
                        self.hot_seat.on_seated(index, seat);
                    }
                }
                PersonEvent::Step(step) => self.show_step(index, step),
                PersonEvent::Announcement(text) => self.output.announce(&text),
                PersonEvent::Reply(text) => self.reply(seat, text),
                PersonEvent::Ended(_) => self.has_ended = true,
            }
        }
    }

    fn show_step(&mut self, index: usize, step: Step) {
        let is_new = self.hot_seat.on_step(&step);
        if step.prompt != PromptChange::StillOpen && self.hot_seat.holder() == Some(index) {
            self.question = None;
            self.output.printer.retract_footer();
        }
        let person = &self.people[index];
        let shows_position = match person.seat() {
            None => step.narration.is_new_turn,
            // Someone who waits alone for a remote player is shown the position meanwhile.
            Some(seat) => {
                let is_alone = self.player_count == 1 && person.is_networked();
                is_alone && (step.had_prompt || step.is_first) && !step.to_act.contains(seat)
            }
        };
        if !step.is_public && self.hot_seat.has_secrets() {
            self.output.tell(person.seat(), step.narration.lines);
        } else if is_new {
            self.output.announce(&step.narration.lines);
        }
        for (_, text) in step.output.iter().filter(|_| index == 0) {
            self.output.announce(text);
        }
        if self.hot_seat.is_turn_over() {
            self.release();
        }
        if index == 0 && (shows_position || step.to_act.is_empty()) {
            self.output.announce(&self.people[0].narrator.draw());
        }
    }

    /// Does all that the last event has made possible.
    fn advance(&mut self) {
        let now = Instant::now();
        if self.quit_at.take_if(|at| *at <= now).is_some() && self.is_playing() {
            self.exit.choose(Next::Leave);
        }
        while self.is_playing() {
            if !self.is_waiting()
                && let Some(index) = self.hot_seat.advance(now)
            {
                self.question = None;
                self.flush();
                self.people[index].start_clock();
                self.ask(index, None);
            }
            let Some(line) = self.take_line(Self::can_use) else { break };
            self.use_line(line);
        }
        if let Some(line) = self.take_line(|console, _| console.exit.is_asking()) {
            self.answer_play_again(&line);
        }
        self.output.printer.forget_echo();
        self.flush();
    }

    /// Passes an entry to a person's dialogue or, with none, starts it.
    fn ask(&mut self, index: usize, entry: Option<&str>) {
        let person = &mut self.people[index];
        let seat = person.seat();
        let reply = person.narrator.ask(entry);
        if person.narrator.has_hinted() {
            person.send(Request::UsedHint);
        }
        match reply {
            Ok(Reply::Ask { lead, question }) => {
                self.question = Some(question);
                self.output.tell(seat, lead);
            }
            Ok(Reply::Act(action)) => person.act(action),
            Err(why) if entry.is_some() => self.output.tell(seat, Text::warning(why)),
            Err(why) => self.exit.fail(format!("the game's console failed: {why}")),
        }
        self.show_events(index);
    }

    fn on_line(&mut self, line: Line) {
        if line != Line::EndOfInput {
            self.output.printer.note_typed();
        }
        if self.output.printer.is_interactive && line.is_quit() {
            self.quit_at = Some(Instant::now() + QUIT_TIMEOUT);
        }
        self.line = Some(line);
    }

    /// Takes the line that was read, if it `is_wanted`, and shows it after its question.
    fn take_line(&mut self, is_wanted: fn(&Self, &Line) -> bool) -> Option<Line> {
        self.line.as_ref().filter(|line| is_wanted(self, line))?;
        self.flush();
        self.line.take().inspect(|line| self.output.printer.echo(line.text()))
    }

    /// Whether `line` has a meaning now. If not it waits, so that each line of a script is used at
    /// its question, and its `quit` comes after its last action.
    fn can_use(&self, line: &Line) -> bool {
        let (is_typed, first) = (self.output.printer.is_interactive, &self.people[0]);
        let is_hand_over = matches!(self.hot_seat.focus, Focus::Covered(..) | Focus::HandOver(_));
        if self.hot_seat.is_over() || self.hot_seat.seated_count() < self.player_count {
            false
        } else if line.is_quit() && first.is_offline() {
            true
        } else if self.is_waiting() {
            is_typed && first.is_offline()
        } else if self.hot_seat.next_seat().is_some() {
            self.question.is_some() || is_hand_over
        } else if matches!(line, Line::Entry(_)) {
            is_typed && first.is_networked()
        } else {
            is_typed || first.is_networked()
        }
    }

    fn use_line(&mut self, line: Line) {
        let holder = self.hot_seat.holder();
        if holder.is_some() {
            self.output.note_entry();
        }
        let index = holder.unwrap_or(0);
        match line {
            Line::Quit | Line::EndOfInput => return self.exit.choose(Next::Leave),
            _ if self.is_waiting() => {
                self.output.warn("your last entry has not reached the host yet")
            }
            Line::Entry(entry) => self.use_entry(&entry),
            Line::Help => self.output.announce(&help(&self.people[index])),
            Line::New if !self.can_restart => {
                self.output.warn(
                    "`new` is for a one-player game that you started; `resign` ends this match",
                );
            }
            Line::Resign if holder.is_none() && self.player_count > 1 => {
                self.output.warn("several people play here; resign on your own turn");
            }
            _ if !self.people[index].has_started() => {
                self.output.warn("the match has not started; `quit` leaves it");
            }
            Line::Resign => self.people[index].resign(),
            Line::Claim => self.people[index].claim(),
            Line::New => {
                // No line is read ahead, so that the next match's console misses none.
                self.exit.choose(Next::PlayAgain);
                return self.people[index].resign();
            }
        }
        self.show_events(index);
        self.reader.read_next();
    }

    fn use_entry(&mut self, entry: &str) {
        match (self.hot_seat.focus, self.hot_seat.holder()) {
            (Focus::HandOver(seat), _) => {
                self.hot_seat.focus = Focus::Held(seat);
                self.output.uncover(seat);
            }
            (Focus::Covered(..), _) => _ = self.hot_seat.confirm(Instant::now()),
            _ if entry.is_empty() => {}
            (_, Some(index)) if self.question.is_some() => self.ask(index, Some(entry)),
            _ => self.output.warn("it is not your turn yet"),
        }
    }

    fn answer_play_again(&mut self, line: &Line) {
        match line.text().to_lowercase().as_str() {
            "y" | "yes" | "new" => self.exit.choose(Next::PlayAgain),
            "" | "n" | "no" | "quit" => self.exit.choose(Next::Leave),
            _ => {
                self.output.warn("the game is over; answer y or n");
                self.reader.read_next();
            }
        }
    }

    fn reply(&mut self, seat: Option<Seat>, text: Text) {
        self.output.tell(seat, text);
        // The resignation for a new game was refused.
        if self.exit.is_restarting && !self.hot_seat.is_over() {
            self.exit.is_restarting = false;
            self.reader.read_next();
        }
    }

    /// Takes the terminal from whoever has it, and clears their secrets from the screen.
    fn release(&mut self) {
        (self.hot_seat.focus, self.question) = (Focus::Free, None);
        self.output.cover();
    }

    /// Writes what is pending, with the status line and the open question below it.
    fn flush(&mut self) {
        let shows_status = !self.has_ended && !self.exit.has_failed();
        let status = shows_status.then(|| self.people[0].status_line()).flatten();
        if self.output.printer.flush(status.as_deref(), self.prompt_line().as_deref()).is_err() {
            self.exit.choose(Next::Leave);
        }
    }

    fn prompt_line(&self) -> Option<String> {
        if self.exit.is_asking() {
            return Some("Play again? [y/N] ".into());
        }
        let index =
            self.hot_seat.focused_person().filter(|_| self.is_playing() && !self.is_waiting());
        let person = &self.people[index?];
        let name = person.name()?;
        if matches!(self.hot_seat.focus, Focus::HandOver(_)) {
            return Some(format!("Pass the terminal to {name}. Press Enter when ready: "));
        }
        let time_left = person.deadline.map_or_else(String::new, |deadline| {
            let seconds = deadline.saturating_duration_since(Instant::now()).as_secs_f64().round();
            format!(", {} left", humantime::format_duration(Duration::from_secs(seconds as u64)))
        });
        Some(format!("[{name}{time_left}] {}: ", self.question.as_ref()?))
    }
}

fn help(person: &Person) -> Text {
    let mut help =
        person.narrator.help().unwrap_or_else(|| "The match has not started yet.".into());
    let last = if person.narrator.spec.is_single_player() {
        "`new` (resigns, and starts a new game)"
    } else {
        "`claim` (makes disconnected players forfeit)"
    };
    help.append(format!("At any question: `help`, `quit` (saves), `resign`, and {last}.").into());
    help
}
