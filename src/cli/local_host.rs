//! What `play` and `resume` share: hosting a match for the people at this terminal.

use std::io::{self, IsTerminal};
use std::sync::Arc;

use super::flags::OutputFlags;
use super::listen::{self, Access};
use super::match_output::MatchOutput;
use super::signals::Signals;
use super::{Failure, address, output};
use crate::config::Node;
use crate::engine::{Lineup, PreparedMatch, Role};
use crate::journal::{Durability, Hosting, Journal, LogFolder, Mode, draw_seed};
use crate::registry::Catalog;
use crate::runtime::{Absence, End, Lockstep, MatchPolicy, Order, Report};
use crate::server::{self, Matches, ServerError, ServerOptions, SingleMatch};
use crate::text::shell_quoted;
use crate::tui::{DisplayMode, Network, Next, SessionOptions};
use crate::wire::Listener;

/// Hosts a match, and as many more of its kind as its players ask for.
pub struct LocalHost<'a> {
    pub catalog: &'a Catalog,
    pub lineup: Lineup,
    pub folder: Option<LogFolder>,
    pub output: &'a OutputFlags,
    pub signals: &'a mut Signals,
}

/// A match whose address is bound, if it needs one.
pub struct BoundMatch {
    pub prepared: PreparedMatch,
    pub hosting: Hosting,
    listener: Option<Listener>,
}

impl BoundMatch {
    /// Listens if a seat is remote or an address was named.
    pub fn bind(prepared: PreparedMatch, access: Access, lockstep: bool) -> Result<Self, Failure> {
        let has_remote = !prepared.seats_of(Role::Remote).is_empty();
        let wanted = access.address.or(has_remote.then_some(address::DEFAULT));
        let listener = wanted.map(listen::bind).transpose()?;
        let listen = listener.as_ref().map(Listener::address);
        let hosting = Hosting { mode: Mode::Play, listen, password: access.password, lockstep };
        Ok(Self { prepared, hosting, listener })
    }
}

impl LocalHost<'_> {
    pub async fn run_new(self, first: BoundMatch) -> Result<(), Failure> {
        let journal = self.create_journal(&first)?;
        self.run(first, journal).await
    }

    /// `journal` already holds the first match's header and seats.
    pub async fn run(
        mut self,
        mut bound: BoundMatch,
        mut journal: Option<Journal>,
    ) -> Result<(), Failure> {
        let (game, options) =
            (Arc::clone(&bound.prepared.game), Node::from(bound.prepared.options()));
        let lineup = self.lineup.for_rematch(&bound.prepared.seats);
        let Hosting { listen, password, lockstep, .. } = bound.hosting.clone();
        while self.host(bound, journal).await? == Next::PlayAgain {
            let prepared = PreparedMatch::new(&game, &options, draw_seed(), &lineup)?;
            let access = Access { address: listen, password: password.clone() };
            bound = BoundMatch::bind(prepared, access, lockstep)?;
            journal = self.create_journal(&bound)?;
        }
        Ok(())
    }

    fn create_journal(
        &self,
        BoundMatch { prepared, hosting, .. }: &BoundMatch,
    ) -> Result<Option<Journal>, Failure> {
        let create =
            |folder| Journal::create(folder, prepared.header(hosting.clone()), &prepared.seats);
        Ok(self.folder.as_ref().map(create).transpose()?)
    }

    /// Runs one match until it ends or is saved.
    async fn host(&mut self, bound: BoundMatch, journal: Option<Journal>) -> Result<Next, Failure> {
        let BoundMatch { prepared, hosting, listener } = bound;
        let frontend = self.catalog.frontend(&prepared.game);
        let display = self.output.display_for(frontend);
        let (humans, remote) = (prepared.seats_of(Role::Human), prepared.seats_of(Role::Remote));
        let has_people = !humans.is_empty() || !remote.is_empty();
        let is_watched = !self.output.json && io::stdout().is_terminal();
        let is_typed = !humans.is_empty() && display == DisplayMode::Console;
        let is_piped = !(has_people || is_watched || self.output.json);
        let policy = MatchPolicy {
            lockstep: Lockstep::of(hosting.lockstep || is_typed || is_piped, has_people),
            order: if has_people { Order::Arrival } else { Order::Seat },
            absence: Absence::Claimable,
            pace: (!has_people && is_watched).then_some(frontend.pace),
            fill_timeout: None,
        };
        let waits_for_disk = has_people && !frontend.spec.is_real_time();
        let durability = if waits_for_disk { Durability::Disk } else { Durability::System };
        let journal = journal.map(|journal| journal.with_durability(durability));
        let sync = journal.as_ref().map(Journal::final_sync);

        let invitation = hosting.listen.map(|at| listen::announce(at, hosting.password.is_some()));
        let mut output = MatchOutput::new(self.output.json);
        let session = SessionOptions {
            frontend: frontend.clone(),
            players: humans.iter().map(|seat| (seat, prepared.seed.player_rng(seat))).collect(),
            network: (!remote.is_empty()).then_some(Network::Host(remote)),
            can_restart: !humans.is_empty() && frontend.spec.is_single_player(),
            can_play_again: !self.output.json,
            invitation: invitation.unwrap_or_default().into(),
        };
        let people = output.open(display, session);
        let options = ServerOptions {
            password: hosting.password,
            matches: Matches::One(Box::new(SingleMatch { prepared, policy, journal, people })),
            // The report says all that matters.
            on_event: Arc::new(drop),
        };
        let report = server::run(listener, options, output.shutdown(self.signals)).await?;
        let synced = sync.map_or(Ok(()), |sync| sync());
        let report = report.ok_or(ServerError::Stopped)?;
        let next = output.finish(report, self.signals, resume_hint).await?;
        Ok(synced.map(|()| next)?)
    }
}

fn resume_hint(report: &Report) -> String {
    let Some(path) = &report.journal else {
        return "Stopped. Nothing is saved, because of --no-log.".into();
    };
    let saved = match report.end {
        End::Interrupted(_) => "The confirmed moves are saved",
        _ => "Saved",
    };
    format!("{saved}. Resume with: {} resume {}", output::command_name(), shell_quoted(path))
}
