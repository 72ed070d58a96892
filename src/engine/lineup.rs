//! From the seats that a user or a journal gives to named and checked players.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use super::{GameEntry, ResolvedPlayer, Role};
use crate::config::{ConfigError, Program, SeatConfig, TimeLimit};
use crate::journal::{JournalError, ParsedJournal, SeatRecord};
use crate::model::{Name, Names, Seat};
use crate::text::range_text;

/// The time for one action of a program, unless the host or its agent.toml gives another.
pub const PROGRAM_CLOCK: Duration = Duration::from_secs(10);

/// Who is to play.
#[derive(Clone, Debug, Default)]
pub struct Lineup {
    /// Empty for the game's default seats, or for those of the journal.
    pub seats: Vec<SeatConfig>,
    /// For each seat that has no clock of its own.
    pub clock: Option<TimeLimit>,
    /// The programs that a journal's seats may run. A journal cannot bring any of its own.
    pub allowed: Vec<Arc<Program>>,
}

/// Each seat's line for the journal, and its player.
pub(super) type Seating = (Vec<SeatRecord>, Vec<ResolvedPlayer>);

impl Lineup {
    pub fn of(seats: Vec<SeatConfig>) -> Self {
        Self { seats, ..Self::default() }
    }

    /// The players that `records` describe, whose programs are among `programs`.
    pub(super) fn of_records(records: &[SeatRecord], programs: &[Arc<Program>]) -> Self {
        Self::of(records.iter().map(|record| recorded_seat(record, programs)).collect())
    }

    /// The players of a new match.
    pub(super) fn resolve(&self, game: &GameEntry) -> Result<Seating, ConfigError> {
        let default_seats: Vec<_>;
        let seats = if self.seats.is_empty() {
            default_seats = game.default_seats.iter().copied().map(SeatConfig::named).collect();
            &default_seats
        } else {
            &self.seats
        };
        check_seat_count(game.name(), seats, game.spec.seats())?;
        let players = seats.iter().map(|seat| ResolvedPlayer::new(game, seat));
        let players = players.collect::<Result<Vec<_>, _>>()?;
        check_humans(game, seats, &players)?;
        Ok((records(seats, &players, self.clock), players))
    }

    /// The journal's own players.
    pub(super) fn resolve_saved(
        &self,
        game: &GameEntry,
        journal: &ParsedJournal,
    ) -> Result<Seating, JournalError> {
        let resolve = |(line, record): (usize, &SeatRecord)| {
            let player = ResolvedPlayer::new(game, &recorded_seat(record, &self.allowed));
            let player = player.map_err(|error| {
                journal.damage(line, format!("{error}; choose other players with --seat"))
            })?;
            let clock = self.clock.map_or(record.clock, |clock| clock.0);
            Ok((SeatRecord { clock, sandbox: is_confined(&player), ..record.clone() }, player))
        };
        journal.seats()?.into_iter().map(resolve).collect()
    }

    /// New players for the `saved` seats. A seat keeps its clock, and its name too if its kind of
    /// player stays. A remote seat is freed, unless it is given with the name of its holder.
    pub(super) fn resolve_replacements(
        &self,
        game: &GameEntry,
        saved: &[(usize, &SeatRecord)],
    ) -> Result<Seating, ConfigError> {
        check_seat_count("this match", &self.seats, saved.len()..=saved.len())?;
        let replace = |(seat, (_, old)): (&SeatConfig, &(usize, &SeatRecord))| {
            let new = ResolvedPlayer::new(game, seat)?;
            let name = seat.name.clone().or(old.name.clone().filter(|_| old.player == new.player));
            let clock = self.clock.or(old.clock.map(Some).map(TimeLimit));
            Ok((SeatConfig { name, clock, ..seat.clone() }, new))
        };
        let (seats, players): (Vec<_>, Vec<_>) =
            self.seats.iter().zip(saved).map(replace).collect::<Result<_, ConfigError>>()?;
        check_humans(game, &seats, &players)?;
        let mut records = records(&seats, &players, None);
        for ((record, given), (_, old)) in records.iter_mut().zip(&self.seats).zip(saved) {
            let stays = given.name == old.name && record.player == old.player;
            record.token_hash = old.token_hash.filter(|_| stays);
        }
        Ok((records, players))
    }
}

/// The seat that `record` describes. It runs a program only if that is among the `allowed` ones.
fn recorded_seat(record: &SeatRecord, allowed: &[Arc<Program>]) -> SeatConfig {
    SeatConfig {
        name: record.name.clone(),
        settings: record.settings.clone().into(),
        clock: Some(TimeLimit(record.clock)),
        program: allowed.iter().find(|program| program.player == record.player).cloned(),
        ..SeatConfig::named(&record.player)
    }
}

fn check_seat_count(
    what: &str,
    seats: &[SeatConfig],
    allowed: RangeInclusive<usize>,
) -> Result<(), ConfigError> {
    if allowed.contains(&seats.len()) {
        return Ok(());
    }
    let wanted = range_text(allowed);
    let origin = seats.last().map(|last| last.player.origin.clone()).unwrap_or_default();
    let error = ConfigError::new(format!("{what} has {wanted} seats, not {}", seats.len()));
    Err(error.help("give one player for each seat, in order").at(&origin))
}

/// People can share a terminal only by taking turns.
fn check_humans(
    game: &GameEntry,
    seats: &[SeatConfig],
    players: &[ResolvedPlayer],
) -> Result<(), ConfigError> {
    let mut humans = seats.iter().zip(players).filter(|(_, player)| player.role() == Role::Human);
    let Some((second, _)) = humans.nth(1).filter(|_| game.spec.is_real_time()) else {
        return Ok(());
    };
    let error = ConfigError::new(format!(
        "{} is played in real time, so only one human can play at a terminal",
        game.name()
    ));
    Err(error
        .help("make this seat `remote`, and join from another terminal")
        .at(&second.player.origin))
}

fn is_confined(player: &ResolvedPlayer) -> bool {
    player.program().is_some_and(|program| program.sandbox.is_some())
}

/// Gives every local player a name that no other has.
fn records(
    seats: &[SeatConfig],
    players: &[ResolvedPlayer],
    clock: Option<TimeLimit>,
) -> Vec<SeatRecord> {
    let mut names: Names = seats.iter().map(|_| None).collect();
    let record = |(seat, (config, player)): (Seat, (&SeatConfig, &ResolvedPlayer))| {
        let program = player.program();
        let name = config.name.clone().or_else(|| match player.role() {
            Role::Human => Some(Name::of_seat(seat)),
            Role::Agent => program.map(|it| it.name.clone()).or_else(|| player.player.parse().ok()),
            Role::Remote => None,
        });
        let name = name.map(|name| name.made_unique(|name| names.contains(name)));
        names.set(seat, name.clone());
        let clock = config.clock.or(clock).or(program.and_then(|program| program.clock));
        SeatRecord {
            seat,
            name,
            player: player.player.clone(),
            folder: program.map(|program| program.folder.clone()),
            sandbox: is_confined(player),
            settings: player.settings.clone(),
            clock: clock.map_or(program.and(Some(PROGRAM_CLOCK)), |clock| clock.0),
            token_hash: None,
        }
    };
    Seat::all(seats.len()).zip(seats.iter().zip(players)).map(record).collect()
}
