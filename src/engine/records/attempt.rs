use std::time::{Duration, SystemTime};

use itertools::Itertools;
use serde::Serialize;

use crate::engine::{GameEntry, HUMAN, level};
use crate::journal::{MatchId, Mode, PlayedMatch, PlayedSeat};
use crate::model::{Seat, SeatOutcome, Verdict};

/// What records are kept by.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Challenge {
    pub game: &'static str,
    pub level: String,
    /// None unless several people shared the terminal.
    pub player: Option<String>,
    /// The opponents or companions, sorted.
    pub others: Vec<String>,
}

/// One person's part in a decided match.
pub struct Attempt {
    pub id: (MatchId, Seat),
    pub challenge: Challenge,
    pub started: Option<SystemTime>,
    pub result: Verdict,
    /// None in an older journal, and if a seat forfeited.
    pub time: Option<Duration>,
    pub no_record: Option<NoRecord>,
}

/// Why a win sets no best time and adds nothing to a streak.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoRecord {
    Hints,
    ChosenSeed,
    Imported,
    NewPlayers,
    Lockstep,
}

impl Attempt {
    /// Those of the people at the terminal. One who gave up before their first action has none, nor
    /// one who opened a save that was already decided.
    pub fn all_in(game: &GameEntry, played: &PlayedMatch) -> Vec<Self> {
        let PlayedMatch { header, seats, outcome, .. } = played;
        let Some(outcome) = outcome.as_ref().filter(|_| header.host.mode == Mode::Play) else {
            return Vec::new();
        };
        let is_human = |seat: &PlayedSeat| seat.record.player == HUMAN;
        let is_shared = seats.iter().filter(|seat| is_human(seat)).count() > 1;
        let is_played_out = outcome.seats().all(|(_, entry)| entry.forfeit.is_none());
        let attempt = |(own, (seat, entry)): (&PlayedSeat, (Seat, &SeatOutcome))| {
            let may_be_unplayed = entry.forfeit.is_some() || header.start.is_some();
            if !is_human(own) || (own.time.is_none() && may_be_unplayed) {
                return None;
            }
            let others = seats.iter().filter(|other| other.record.seat != seat);
            Some(Self {
                id: (header.id.clone(), seat),
                challenge: Challenge {
                    game: game.name(),
                    level: level::name(game, &header.options),
                    player: is_shared.then(|| level::player(game, &own.record)),
                    others: others.map(|it| level::player(game, &it.record)).sorted().collect(),
                },
                started: header.created,
                result: entry.standing.result,
                time: time_of(game, played, [own]).filter(|_| is_played_out),
                no_record: NoRecord::of(game, played, own),
            })
        };
        seats.iter().zip(outcome.seats()).filter_map(attempt).collect()
    }
}

impl NoRecord {
    fn of(game: &GameEntry, played: &PlayedMatch, seat: &PlayedSeat) -> Option<Self> {
        let causes = [
            (played.header.start.is_some(), Self::Imported),
            (played.header.chosen_seed, Self::ChosenSeed),
            (seat.has_hinted, Self::Hints),
            (played.has_new_players, Self::NewPlayers),
            (played.had_lockstep && game.spec.is_real_time(), Self::Lockstep),
        ];
        causes.into_iter().find_map(|(applies, cause)| applies.then_some(cause))
    }
}

/// The time that `seats` took together or, in real time, that of the ticks.
pub fn time_of<'a>(
    game: &GameEntry,
    played: &PlayedMatch,
    seats: impl IntoIterator<Item = &'a PlayedSeat>,
) -> Option<Duration> {
    let time = match game.spec.tick {
        Some(tick) => tick.checked_mul(played.ticks.try_into().ok()?),
        None => seats.into_iter().filter_map(|seat| seat.time).reduce(Duration::saturating_add),
    };
    time.filter(|_| played.is_timed)
}
