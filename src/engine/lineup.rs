//! From the seats that a user or a journal gives to named and checked players.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use super::cast::ResolvedPlayer;
use super::{Registration, Role};
use crate::config::{ConfigError, Program, SeatConfig, TimeLimit};
use crate::journal::{JournalError, ParsedJournal, SeatRecord};
use crate::model::{Game, Name, Names, Seat};

/// Who is to play.
#[derive(Clone, Debug, Default)]
pub struct Lineup {
    /// Empty for the game's default seats, or for those of the journal.
    pub seats: Vec<SeatConfig>,
    /// For each seat that has no clock of its own.
    pub clock: Option<TimeLimit>,
    /// The programs that a journal's seats may run. It cannot bring any of its own.
    pub allowed: Vec<Arc<Program>>,
}

impl Lineup {
    /// The players of a match that was prepared from this lineup, for another one.
    #[must_use]
    pub fn again(&self, records: &[SeatRecord]) -> Self {
        let given = self.seats.iter().filter_map(|seat| seat.program.clone());
        let programs: Vec<_> = given.chain(self.allowed.iter().cloned()).collect();
        let seats = records.iter().map(|record| recorded(record, &programs)).collect();
        Self { seats, ..Self::default() }
    }
}

/// The seat that `record` describes. It runs a program only if that is among the `allowed` ones.
fn recorded(record: &SeatRecord, allowed: &[Arc<Program>]) -> SeatConfig {
    SeatConfig {
        name: record.name.clone(),
        settings: record.settings.clone().into(),
        clock: Some(TimeLimit(record.clock)),
        program: allowed.iter().find(|program| program.player == record.player).cloned(),
        ..SeatConfig::of_player(record.player.clone().into())
    }
}

/// The time for one action of a program, unless another is given.
pub const PROGRAM_CLOCK: Duration = Duration::from_secs(10);

/// Each seat's line for the journal, and its player.
type Seating<G> = (Vec<SeatRecord>, Vec<ResolvedPlayer<G>>);

impl<G: Game> Registration<G> {
    /// The players of a new match.
    pub(super) fn seat(&self, lineup: &Lineup) -> Result<Seating<G>, ConfigError> {
        let default = |player: &&str| SeatConfig::of_player(player.to_string().into());
        let seats = match lineup.seats.as_slice() {
            [] => self.default_seats.iter().map(default).collect(),
            given => given.to_vec(),
        };
        check_seat_count(G::NAME, &seats, G::seats())?;
        let casts = seats.iter().map(|seat| self.cast(seat)).collect::<Result<Vec<_>, _>>()?;
        check_people(&seats, &casts)?;
        Ok((records(&seats, &casts, lineup.clock), casts))
    }

    /// The journal's own players.
    pub(super) fn recast(
        &self,
        journal: &ParsedJournal,
        saved: &[(usize, &SeatRecord)],
        Lineup { clock, allowed, .. }: &Lineup,
    ) -> Result<Seating<G>, JournalError> {
        let recast = |&(line, record): &(usize, &SeatRecord)| {
            let cast = self
                .cast(&recorded(record, allowed))
                .map_err(|error| journal.damage(line, format!("{error}; --seat gives others")))?;
            let clock = clock.map_or(record.clock, |clock| clock.0);
            Ok((SeatRecord { clock, ..record.clone() }, cast))
        };
        saved.iter().map(recast).collect()
    }

    /// New players. A seat keeps its clock, and its name too if its kind of player stays. A remote
    /// seat is freed, unless it is given with the name of the player who holds it.
    pub(super) fn replace(
        &self,
        saved: &[(usize, &SeatRecord)],
        lineup: &Lineup,
    ) -> Result<Seating<G>, ConfigError> {
        check_seat_count("this match", &lineup.seats, saved.len()..=saved.len())?;
        let replace = |(seat, (_, old)): (&SeatConfig, &(usize, &SeatRecord))| {
            let cast = self.cast(seat)?;
            let name = seat.name.clone().or(old.name.clone().filter(|_| old.player == cast.player));
            let clock = lineup.clock.or(old.clock.map(Some).map(TimeLimit));
            Ok((SeatConfig { name, clock, ..seat.clone() }, cast))
        };
        let (seats, casts): (Vec<_>, Vec<_>) =
            lineup.seats.iter().zip(saved).map(replace).collect::<Result<_, ConfigError>>()?;
        check_people(&seats, &casts)?;
        let mut records = records(&seats, &casts, None);
        for ((record, given), (_, old)) in records.iter_mut().zip(&lineup.seats).zip(saved) {
            let stays = given.name == old.name && record.player == old.player;
            record.token_hash = old.token_hash.filter(|_| stays);
        }
        Ok((records, casts))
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
    let (least, most) = allowed.into_inner();
    let wanted = if least == most { least.to_string() } else { format!("{least} to {most}") };
    let error = ConfigError::new(format!("{what} has {wanted} seats, not {}", seats.len()))
        .help("give one player for each seat, in order");
    Err(seats.last().into_iter().fold(error, |error, last| error.at(&last.player.origin)))
}

/// People can share a terminal only by taking turns.
fn check_people<G: Game>(
    seats: &[SeatConfig],
    casts: &[ResolvedPlayer<G>],
) -> Result<(), ConfigError> {
    let mut people = seats.iter().zip(casts).filter(|(_, cast)| cast.kind.role() == Role::Human);
    let Some((second, _)) = people.nth(1).filter(|_| G::TICK.is_some()) else { return Ok(()) };
    let error = ConfigError::new(format!(
        "{} is played in real time, so a terminal holds one human",
        G::NAME
    ));
    Err(error
        .help("make this seat `remote`, and join from another terminal")
        .at(&second.player.origin))
}

/// Gives every local player a name that no other has.
fn records<G: Game>(
    seats: &[SeatConfig],
    casts: &[ResolvedPlayer<G>],
    clock: Option<TimeLimit>,
) -> Vec<SeatRecord> {
    let mut names: Names = seats.iter().map(|_| None).collect();
    let record = |(seat, (config, cast)): (Seat, (&SeatConfig, &ResolvedPlayer<G>))| {
        let program = cast.kind.program();
        let name = config.name.clone().or_else(|| match cast.kind.role() {
            Role::Human => Some(Name::of_seat(seat)),
            Role::Agent => program.map(|it| it.name.clone()).or_else(|| cast.player.parse().ok()),
            Role::Remote => None,
        });
        let name = name.map(|name| name.made_unique(|name| names.contains(name)));
        names.set(seat, name.clone());
        SeatRecord {
            seat,
            name,
            player: cast.player.clone(),
            folder: program.map(|program| program.folder.clone()),
            settings: cast.settings.clone(),
            clock: config.clock.or(clock).map_or(program.and(Some(PROGRAM_CLOCK)), |clock| clock.0),
            token_hash: None,
        }
    };
    Seat::all(seats.len()).zip(seats.iter().zip(casts)).map(record).collect()
}
