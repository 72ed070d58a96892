use std::fmt::{Debug, Display};
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Illegal, Ranking, Rng, Seat, Seats, SetupError, Standings, Step, Viewer};

/// A value that crosses threads, the wire and the journal. Maps in it have string keys.
///
/// Derive it with serde 1 and schemars 1. Doc comments on fields show in `list` and `schema`.
pub trait Data:
    Clone + Debug + Serialize + DeserializeOwned + JsonSchema + Send + Sync + 'static
{
}

impl<T: Clone + Debug + Serialize + DeserializeOwned + JsonSchema + Send + Sync + 'static> Data
    for T
{
}

/// The rules of a game, as a pure state machine.
///
/// The options, the [`Rng`] and the actions decide a match on every platform, so the rules use no
/// floats and no hash order. Every match must end, whatever is played.
/// [`conformance::check`](crate::conformance::check) tests these contracts.
pub trait Game: Clone + Send + 'static {
    /// The name that commands, configs and journals use: lower-case letters and digits, with `-`
    /// between words.
    const NAME: &'static str;

    /// The version of the rules. Journals name it, and only replay under the same one.
    const RULES: u32;

    /// Whether one seat's view holds something that another seat must not see. People who share a
    /// terminal then hand it over behind a cleared screen.
    const SECRETS: bool = true;

    /// How an arena compares the scores of matches with one seat.
    const SCORE_RANKING: Ranking = Ranking::Unranked;

    /// The time between [`tick`](Self::tick)s, for a game in real time.
    const TICK: Option<Duration> = None;

    /// Everything that can be chosen about a match. It is public, so it holds no secret and no
    /// path. What a user gives is laid over the default, key by key. A null leaves the default as it
    /// is, so the default of an `Option` must be `None`.
    type Options: Data + Default;

    /// One move. Its text is the notation of the console, the wire and the journal; parsing
    /// ignores letter case and spacing, and spellings of the same move parse equal.
    type Action: Clone + Debug + PartialEq + Display + FromStr<Err: Display> + Send + 'static;

    /// Something that happened. It serializes as a map with a `type`.
    type Event: Data;

    /// All that one viewer may know. An agent needs no history beside it.
    type View: Data;

    /// How many seats a match may have, within 1 to [`Seat::LIMIT`].
    fn seats() -> RangeInclusive<usize>;

    /// Sets up a match for a number of seats within [`seats`](Self::seats).
    fn new(options: &Self::Options, seats: usize, rng: Rng) -> Result<Self, SetupError>;

    /// The seats that may act now; none once the match is decided. A seat stays here, with
    /// something legal to do, until it acts or retires or the match ends.
    fn to_act(&self) -> Seats;

    /// Plays an action. A refused one changes nothing. In real time it only stores the seat's
    /// input, which holds until the next, and tells no event.
    fn apply(&mut self, seat: Seat, action: &Self::Action) -> Result<Step<Self::Event>, Illegal>;

    /// Takes a seat that resigned or forfeited out of an undecided match. It may come at any
    /// moment, also for a seat that the rules have already eliminated, but only once for a seat.
    fn retire(&mut self, seat: Seat) -> Step<Self::Event>;

    /// The seats that are out of an undecided match for good, and will never act again. Their
    /// players become spectators: they may leave without a forfeit, and cannot claim a win.
    fn eliminated(&self) -> Seats {
        Seats::NONE
    }

    /// Advances an undecided match in real time, with each seat's latest input.
    fn tick(&mut self) -> Step<Self::Event> {
        Step::default()
    }

    /// What `viewer` may know. A spectator sees only what every seat knows.
    fn view(&self, viewer: Viewer) -> Self::View;

    /// Each action that [`apply`](Self::apply) would accept from the view's owner, once.
    fn legal(view: &Self::View) -> Vec<Self::Action>;

    /// Whether `action` is among the [`legal`](Self::legal) ones. Override it to say why not.
    fn check(view: &Self::View, action: &Self::Action) -> Result<(), Illegal> {
        if Self::legal(view).contains(action) {
            Ok(())
        } else {
            Err(Illegal::new(format!("`{action}` is not possible now")))
        }
    }

    /// Whether the next step, or listing the legal actions now, may take a millisecond or more. A
    /// host then does both on another thread, so that its other matches do not wait.
    fn is_slow(&self) -> bool {
        false
    }

    /// The result, once the match is decided. The step that decides it ends the turn.
    fn standings(&self) -> Option<Standings>;

    /// Asked of a new match: the scores that a seat can end with, under these options and with any
    /// seed. An arena keeps its intervals within them.
    fn score_range(&self) -> RangeInclusive<i64> {
        i64::MIN..=i64::MAX
    }
}
