//! The test that every game must pass, and one for each of its optional traits.

mod encoding;
mod sampling;
mod walk;

use std::ops::RangeInclusive;

pub use encoding::check_encoding;
pub use sampling::check_sampling;
use serde_json::{Value, json};

use super::{Data, Game, Rng, Seat, Seats, Seed, Step, Viewer};

/// Reserved console commands. An action with one of these names could not be typed.
pub(crate) const CONSOLE_WORDS: [&str; 8] =
    ["help", "?", "quit", "exit", "save", "resign", "claim", "new"];
/// Far more steps than any real match takes.
const MAX_STEPS: usize = 1_000_000;
/// How many legal and how many refused actions are tried for each seat at each step.
const PROBES: usize = 4;
/// How many actions from earlier positions are kept, to check that they are refused when illegal.
const MAX_OLD_ACTIONS: usize = 256;
/// The maximum number of ticks simulated after each action of a real-time game.
const MAX_TICKS: usize = 200;

/// A contract of [`Game`], or of an optional trait, that a game broke.
#[derive(Debug, thiserror::Error)]
#[error("{game} with {seats} seats and seed {seed}, at step {step}: {broken}")]
pub struct Violation {
    game: &'static str,
    seats: usize,
    seed: u64,
    step: usize,
    broken: String,
}

impl Violation {
    pub(crate) fn at_setup<G: Game>(seats: usize, seed: u64, broken: String) -> Self {
        Self { game: G::NAME, seats, seed, step: 0, broken }
    }

    pub(crate) fn with_preset(self, name: &str) -> Self {
        Self { broken: format!("with the preset `{name}`, {}", self.broken), ..self }
    }
}

/// Plays one match at random, with retirements if `seed` is odd, and checks at each step that:
///
/// - `legal`, `check` and `apply` agree, and a refused action changes nothing;
/// - a seat stays in `to_act`, with something legal to do, until it acts or retires;
/// - the same options, seed and actions give the same views and events;
/// - actions survive printing and parsing, and options, views and events survive the wire;
/// - the match ends, with a step that ends the turn, and with scores in its `score_range`.
pub fn check<G: Game>(options: &G::Options, seats: usize, seed: u64) -> Result<(), Violation> {
    let mut step = 0;
    let mut play = || {
        let mut trial = Trial::<G>::new(options, seats, seed)?;
        let scores = trial.game.score_range();
        while trial.game.standings().is_none() {
            trial.step()?;
            step += 1;
            ensure(step < MAX_STEPS, || "the match does not end".into())?;
        }
        trial.check_end(&scores)
    };
    play().map_err(|broken| Violation { game: G::NAME, seats, seed, step, broken })
}

type Checked<T = ()> = Result<T, String>;

fn ensure(holds: bool, broken: impl FnOnce() -> String) -> Checked {
    if holds { Ok(()) } else { Err(broken()) }
}

struct Trial<G: Game> {
    /// Also receives illegal actions, which it must refuse.
    game: G,
    /// Receives only the accepted actions, as when replaying a journal.
    replica: G,
    seats: usize,
    retired: Seats,
    retires: bool,
    old_actions: Vec<G::Action>,
    rng: Rng,
}

impl<G: Game> Trial<G> {
    fn new(options: &G::Options, seats: usize, seed: u64) -> Checked<Self> {
        let start = |options| {
            G::new(options, seats, Seed(seed).game_rng()).map_err(|error| error.to_string())
        };
        Ok(Self {
            game: start(options)?,
            replica: start(&round_trip(options)?)?,
            seats,
            retired: Seats::NONE,
            retires: seed % 2 == 1,
            old_actions: Vec::new(),
            rng: Rng::new(seed),
        })
    }

    fn step(&mut self) -> Checked {
        let to_act = self.game.to_act();
        let mut choices = Vec::new();
        for viewer in Viewer::all(self.seats) {
            choices.extend(self.probe(viewer)?);
        }
        let (seat, action) = self.rng.choose(&choices).ok_or("no seat can act")?.clone();
        let retiring_seat = Seat::new(self.rng.below(self.seats));
        let leaves =
            self.retires && !self.retired.contains(retiring_seat) && self.rng.below(40) == 0;
        let (mover, step, replica_step) = if leaves {
            self.retired = self.retired.with(retiring_seat);
            (retiring_seat, self.game.retire(retiring_seat), self.replica.retire(retiring_seat))
        } else {
            let refused = |why| format!("`{action}` is legal but refused: {why}");
            let step = self.game.apply(seat, &action).map_err(refused)?;
            (seat, step, self.replica.apply(seat, &action).map_err(refused)?)
        };
        self.compare(&step, &replica_step)?;
        let step = if G::TICK.is_some() && !leaves { self.tick(&step)? } else { step };

        if self.game.standings().is_some() {
            return ensure(step.ends_turn(), || "the deciding step does not end the turn".into());
        }
        let now = self.game.to_act();
        let stay = to_act.without(mover).iter().all(|seat| now.contains(seat));
        ensure(stay, || format!("`to_act` went from {to_act:?} to {now:?} when {mover} moved"))?;
        let eliminated = self.game.eliminated();
        ensure(now.iter().all(|seat| !eliminated.contains(seat)), || {
            "an eliminated seat is still in `to_act`".into()
        })?;
        ensure(now.iter().all(|seat| !self.retired.contains(seat)), || {
            "a retired seat is still in `to_act`".into()
        })
    }

    /// Runs a random number of ticks after an `input`, and returns the last tick's step.
    fn tick(&mut self, input: &Step<G::Event>) -> Checked<Step<G::Event>> {
        let is_quiet = !input.has_events() && self.game.standings().is_none();
        ensure(is_quiet, || "in real time an action does more than store input".into())?;
        let mut left = self.rng.below(MAX_TICKS);
        loop {
            let (step, replica_step) = (self.game.tick(), self.replica.tick());
            if left == 0 || step.has_events() || self.game.standings().is_some() {
                return self.compare(&step, &replica_step).map(|()| step);
            }
            left -= 1;
        }
    }

    /// Tries legal and refused actions for one viewer, and returns a legal one if it is to act.
    fn probe(&mut self, viewer: Viewer) -> Checked<Option<(Seat, G::Action)>> {
        let view = round_trip(&self.game.view(viewer))?;
        let legal = G::legal(&view);
        let is_to_act = viewer.seat().is_some_and(|seat| self.game.to_act().contains(seat));
        ensure(is_to_act != legal.is_empty(), || {
            format!("{viewer:?} has {} legal actions, which contradicts `to_act`", legal.len())
        })?;
        let Some(seat) = viewer.seat() else { return Ok(None) };

        legal.iter().try_for_each(check_notation::<G>)?;
        for _ in 0..PROBES {
            if let Some(action) = self.rng.choose(&legal) {
                let once = legal.iter().filter(|other| *other == action).count() == 1;
                ensure(once, || format!("`{action}` is listed twice"))?;
                G::check(&view, action)
                    .and_then(|()| self.game.clone().apply(seat, action))
                    .map_err(|why| format!("`{action}` is legal but refused: {why}"))?;
                self.remember(action.clone());
            }
            if let Some(old_action) =
                self.rng.choose(&self.old_actions).filter(|a| !legal.contains(a))
            {
                let refused = G::check(&view, old_action).is_err()
                    && self.game.apply(seat, old_action).is_err();
                ensure(refused, || {
                    format!("`{old_action}` is accepted from {seat} but not legal")
                })?;
            }
        }
        Ok(self.rng.choose(&legal).map(|action| (seat, action.clone())))
    }

    fn remember(&mut self, action: G::Action) {
        if self.old_actions.len() == MAX_OLD_ACTIONS {
            self.old_actions.swap_remove(self.rng.below(MAX_OLD_ACTIONS));
        }
        self.old_actions.push(action);
    }

    fn compare(&self, step: &Step<G::Event>, replica_step: &Step<G::Event>) -> Checked {
        for viewer in Viewer::all(self.seats) {
            let seen = |game: &G, step: &Step<G::Event>| {
                json!([game.view(viewer), step.events_for(viewer).collect::<Vec<_>>()])
            };
            ensure(seen(&self.game, step) == seen(&self.replica, replica_step), || {
                "a refused action changed something, or the game is not deterministic".into()
            })?;
            for event in step.events_for(viewer) {
                let event = json!(round_trip(event)?);
                ensure(event["type"].is_string(), || format!("the event {event} has no `type`"))?;
            }
        }
        Ok(())
    }

    fn check_end(&mut self, scores: &RangeInclusive<i64>) -> Checked {
        let standings = self.game.standings();
        ensure(self.game.to_act().is_empty(), || {
            "`to_act` is not empty after the match has ended".into()
        })?;
        ensure(standings == self.replica.standings(), || {
            "the same seed and actions give different standings".into()
        })?;
        let mut entries = standings.iter().flat_map(|all| all.as_slice());
        ensure(entries.all(|entry| scores.contains(&entry.score)), || {
            "a score is outside `score_range`".into()
        })?;
        ensure(standings.is_some_and(|all| all.as_slice().len() == self.seats), || {
            "the standings do not have one entry per seat".into()
        })?;
        Viewer::all(self.seats).try_for_each(|viewer| self.probe(viewer).map(drop))
    }
}

fn check_notation<G: Game>(action: &G::Action) -> Checked {
    let printed = action.to_string();
    let is_taken = CONSOLE_WORDS.iter().any(|word| word.eq_ignore_ascii_case(&printed));
    ensure(!is_taken, || format!("`{printed}` is a reserved console command"))?;
    [printed.to_uppercase().replace(' ', "  "), printed].into_iter().try_for_each(|text| {
        let parsed = text.parse::<G::Action>().map_err(|why| format!("`{text}`: {why}"))?;
        ensure(parsed == *action, || format!("`{text}` parses as {parsed:?}, not {action:?}"))
    })
}

/// Serializes and deserializes `value` as the protocol does, and checks that it is unchanged.
fn round_trip<T: Data>(value: &T) -> Checked<T> {
    let bytes = rmp_serde::to_vec_named(value).map_err(|error| error.to_string())?;
    let sent: Value = rmp_serde::from_slice(&bytes).map_err(|error| error.to_string())?;
    let read =
        T::deserialize(&sent).map_err(|error| format!("{sent} cannot be deserialized: {error}"))?;
    ensure(json!(read) == sent, || format!("{sent} is deserialized as {}", json!(read)))?;
    Ok(read)
}
