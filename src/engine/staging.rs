//! A match is checked whole before anything is written, bound or started.

use std::sync::Arc;
use std::time::SystemTime;

use serde_json::{Value, json};

use super::cast::{PlayerKind, ResolvedPlayer};
use super::{JoinEndpoint, Lineup, Match, Registration, Role};
use crate::config::{ConfigError, Node};
use crate::journal::{
    FORMAT, Header, Hosting, Journal, JournalError, MatchId, ParsedJournal, Save, SeatRecord,
};
use crate::model::{BadSave, Game, Rng, Seat, Seats, Seed};
use crate::players::{Child, Network, Part, Pool};
use crate::runtime::{
    Coordinator, JoinKind, JoinMatch, MatchPolicy, MatchState, OnIllegal, Owner, SeatPlan, Setup,
    Subscription,
};
use crate::tui::terminal::Terminal;

/// A match that is ready to start.
pub struct PreparedMatch {
    pub id: MatchId,
    pub game: &'static str,
    pub seats: Vec<SeatRecord>,
    pub has_secrets: bool,
    roles: Vec<Role>,
    rules: u32,
    seed: Seed,
    options: Value,
    save: Option<Save>,
    start: Box<Start>,
}

type Start = dyn FnOnce(LaunchOptions<'_>) -> (Match, JoinEndpoint) + Send;

/// Where and how a match runs.
pub struct LaunchOptions<'a> {
    pub policy: MatchPolicy,
    /// It already holds the header and the seats.
    pub journal: Option<Journal>,
    pub owner: Option<Owner>,
    /// Without one, agents that think do so on the match's thread.
    pub pool: Option<&'a Pool>,
    /// By seat, the programs that are running already. The others are started.
    pub children: &'a [Option<Child>],
    /// Needed by human seats. A match with none is shown on it as a spectator sees it.
    pub terminal: Option<&'a Terminal>,
}

#[derive(Debug, thiserror::Error)]
pub enum RestoreError {
    #[error(transparent)]
    Journal(#[from] JournalError),
    #[error(transparent)]
    Lineup(#[from] ConfigError),
}

#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error("the game has no save files")]
    NoFormat,
    #[error(transparent)]
    File(#[from] BadSave),
    #[error(transparent)]
    Lineup(#[from] ConfigError),
}

impl PreparedMatch {
    pub fn header(&self, host: Hosting) -> Header {
        Header {
            format: FORMAT,
            id: self.id.clone(),
            created: Some(SystemTime::now()),
            game: self.game.into(),
            rules: self.rules,
            seed: self.seed,
            seats: self.seats.len(),
            options: self.options.clone(),
            start: self.save.clone(),
            host,
        }
    }

    pub fn options(&self) -> &Value {
        &self.options
    }

    /// How many of its seats are child processes.
    pub fn programs(&self) -> usize {
        self.seats.iter().filter(|seat| seat.folder.is_some()).count()
    }

    pub fn count(&self, role: Role) -> usize {
        self.roles.iter().filter(|&&other| other == role).count()
    }

    /// Starts the match's actors on this arbiter.
    pub fn start(self, venue: LaunchOptions<'_>) -> (Match, JoinEndpoint) {
        (self.start)(venue)
    }
}

impl<G: Game> Registration<G> {
    pub(super) fn stage_new(
        self: Arc<Self>,
        options: &Node,
        seed: Seed,
        lineup: &Lineup,
    ) -> Result<PreparedMatch, ConfigError> {
        let (records, casts) = self.seat(lineup)?;
        let position = MatchState::new(options.read_over_default()?, records.len(), seed)
            .map_err(|error| options.blame(&error))?;
        Ok(self.prepared(MatchId::draw(), seed, position, records, casts))
    }

    pub(super) fn stage_imported(
        self: Arc<Self>,
        file: &[u8],
        seed: Seed,
        lineup: &Lineup,
    ) -> Result<PreparedMatch, ImportError> {
        let position = self.load(file).ok_or(ImportError::NoFormat)??;
        let (records, casts) = self.seat(lineup)?;
        let save = self.save(&position);
        Ok(PreparedMatch { save, ..self.prepared(MatchId::draw(), seed, position, records, casts) })
    }

    pub(super) fn stage_saved(
        self: Arc<Self>,
        journal: &ParsedJournal,
        lineup: &Lineup,
    ) -> Result<PreparedMatch, RestoreError> {
        let position = self.opening(journal)?.replay(journal, |_| {})?;
        let saved = journal.seats()?;
        let (records, casts) = if lineup.seats.is_empty() {
            self.recast(journal, &saved, lineup)?
        } else {
            self.replace(&saved, lineup)?
        };
        Ok(self.prepared(journal.header.id.clone(), journal.header.seed, position, records, casts))
    }

    fn prepared(
        self: Arc<Self>,
        id: MatchId,
        seed: Seed,
        position: MatchState<G>,
        seats: Vec<SeatRecord>,
        casts: Vec<ResolvedPlayer<G>>,
    ) -> PreparedMatch {
        let kinds: Vec<_> = casts.into_iter().map(|cast| cast.kind).collect();
        let plan = |(record, kind): (&SeatRecord, &PlayerKind<G>)| SeatPlan {
            record: record.clone(),
            on_illegal: match kind.role() {
                Role::Agent => OnIllegal::Forfeit,
                Role::Human | Role::Remote => OnIllegal::Reject,
            },
        };
        let plans = seats.iter().zip(&kinds).map(plan).collect();
        PreparedMatch {
            id: id.clone(),
            game: G::NAME,
            seats,
            roles: kinds.iter().map(PlayerKind::role).collect(),
            has_secrets: G::SECRETS,
            rules: G::RULES,
            seed,
            options: json!(position.options),
            save: None,
            start: Box::new(
                move |LaunchOptions { policy, journal, owner, pool, children, terminal }| {
                    let setup = Setup { id, position, seats: plans, policy, journal, owner };
                    let coordinator = Coordinator::launch(setup);
                    for arrive in self.start_players(kinds, seed, pool, children, terminal) {
                        coordinator.do_send(arrive);
                    }
                    (Match(coordinator.clone().recipient()), JoinEndpoint::to(coordinator))
                },
            ),
        }
    }

    /// Starts all but the remote players. A spectator comes first, so that it misses nothing.
    fn start_players(
        &self,
        kinds: Vec<PlayerKind<G>>,
        seed: Seed,
        pool: Option<&Pool>,
        children: &[Option<Child>],
        terminal: Option<&Terminal>,
    ) -> Vec<JoinMatch<G>> {
        let with_role = |role| -> Seats {
            Seat::all(kinds.len()).filter(|s| kinds[s.index()].role() == role).collect()
        };
        let (humans, guests) = (with_role(Role::Human), with_role(Role::Remote));
        let network = (!guests.is_empty()).then_some(Network::Guests(guests));
        let human = |rng, part, arrival| {
            let player = self.start_human(rng, terminal?, part, network, humans);
            Some(JoinMatch { player, arrival, subscription: Subscription::All })
        };

        let spectator =
            humans.is_empty().then(|| human(Rng::new(0), Part::Onlooker, JoinKind::Watch));
        let players = Seat::all(kinds.len()).zip(kinds).map(|(seat, kind)| {
            let (rng, arrival) = (seed.player_rng(seat), JoinKind::Expected(seat));
            match kind {
                PlayerKind::Remote => None,
                PlayerKind::Human if humans.len() == 1 => human(rng, Part::Sole, arrival),
                PlayerKind::Human if humans.iter().next() == Some(seat) => {
                    human(rng, Part::First, arrival)
                }
                PlayerKind::Human => human(rng, Part::Other, arrival),
                PlayerKind::Agent(machine) => {
                    let (player, subscription) =
                        machine.start(rng, pool, children.get(seat.index()).cloned().flatten());
                    Some(JoinMatch { player, arrival, subscription })
                }
            }
        });
        spectator.into_iter().chain(players).flatten().collect()
    }
}
