use std::fmt::{self, Display};
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::Deserialize;
use serde_json::Value;

use super::{Game, Rng, Seat};

/// A computer player of one seat in one match.
///
/// It should limit its search by work done, not by time, so that the same seed gives the same
/// match. A panic or an illegal action forfeits its seat.
pub trait Agent<G: Game>: Send + 'static {
    /// Chooses an action. It is only called with a view that has a legal one.
    fn act(&mut self, view: &G::View, context: &mut Context) -> G::Action;
}

/// Gives the options of a match.
pub type OptionsReader = Arc<dyn Fn() -> Value + Send + Sync>;

struct Seating {
    seat: Seat,
    /// It only reads, and [`Context`] is released as unwind safe.
    options: AssertUnwindSafe<OptionsReader>,
}

impl fmt::Debug for Seating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.seat, f)
    }
}

/// An agent's random generator, stop signal and note.
#[derive(Debug)]
pub struct Context {
    seating: Option<Seating>,
    rng: Rng,
    stop: Arc<AtomicBool>,
    wants_note: bool,
    note: Option<String>,
}

impl Context {
    /// A context that draws from `rng`.
    pub fn new(rng: Rng) -> Self {
        Self { seating: None, rng, stop: Arc::default(), wants_note: false, note: None }
    }

    /// The agent's own random generator, which reveals nothing about the game's.
    pub fn rng(&mut self) -> &mut Rng {
        &mut self.rng
    }

    /// Whether the answer is no longer wanted. A long search should then return any action.
    pub fn should_stop(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    /// Says why the agent chose this action, in place of any earlier note on it. A replay shows the
    /// note beside the action. It is formatted only if it is kept, so pass `format_args!`.
    pub fn note(&mut self, note: impl Display) {
        if self.wants_note {
            self.note = Some(note.to_string());
        }
    }

    pub(crate) fn set_seating(&mut self, seat: Seat, options: OptionsReader) {
        self.seating = Some(Seating { seat, options: AssertUnwindSafe(options) });
    }

    /// The agent's seat, and the options of its match.
    pub(crate) fn seating<G: Game>(&self) -> Option<(Seat, G::Options)> {
        let Seating { seat, options } = self.seating.as_ref()?;
        Some((*seat, G::Options::deserialize(&options.0()).ok()?))
    }

    pub(crate) fn set_wants_note(&mut self, wants_note: bool) {
        self.wants_note = wants_note;
    }

    pub(crate) fn take_note(&mut self) -> Option<String> {
        self.note.take()
    }

    pub(crate) fn stop_flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.stop)
    }
}

/// Picks a legal action uniformly at random. It is the `random` agent of games that define none.
pub struct Uniform;

impl<G: Game> Agent<G> for Uniform {
    fn act(&mut self, view: &G::View, context: &mut Context) -> G::Action {
        let mut legal = G::legal(view);
        legal.swap_remove(context.rng().below(legal.len()))
    }
}
