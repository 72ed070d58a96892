//! What `play` and `resume` share: running a match here, with a lobby if it has guests.

use std::io::{self, IsTerminal};
use std::sync::Arc;

use actix::Actor;
use tokio::sync::oneshot;

use super::flags::OutputFlags;
use super::listen::{self, Access};
use super::signals::Signals;
use super::sitting::TerminalSession;
use super::{Failure, address, output};
use crate::config::{Limits, Node, Times};
use crate::engine::{AnyGame, LaunchOptions, Lineup, PreparedMatch, Role};
use crate::journal::{Durability, Hosting, Journal, LogFolder, Mode, draw_seed};
use crate::players::{Pool, thread_count};
use crate::runtime::{Absence, ActionCounter, End, Lockstep, MatchPolicy, Order, Owner};
use crate::server::{
    self, Capacity, Enlist, Listing, Lobby, ServerState, Shutdown, WorkerId, Workers,
};
use crate::tui::terminal::{Face, Gathering, Next};
use crate::wire::{LinkLimits, Listener};

/// Players and spectators of one match, well within a process's usual limit of open files.
const MOST_LINKS: usize = 200;

/// A match's place on the network, if it needs one.
pub struct BoundListener {
    listener: Option<Listener>,
    pub hosting: Hosting,
}

impl BoundListener {
    /// Listens if a seat is remote or an address was named.
    pub fn open(
        prepared: &PreparedMatch,
        (address, password): Access,
        lockstep: bool,
    ) -> Result<Self, Failure> {
        let wanted = address.or((prepared.count(Role::Remote) > 0).then_some(address::DEFAULT));
        let listener = wanted.map(listen::bind).transpose()?;
        let listen = listener.as_ref().map(Listener::address);
        Ok(Self { listener, hosting: Hosting { mode: Mode::Play, listen, password, lockstep } })
    }
}

/// Hosts a match, and as many more of its kind as its players ask for.
pub struct Host<'a> {
    pub game: &'a Arc<dyn AnyGame>,
    pub lineup: Lineup,
    /// Whether the user has asked for it.
    pub lockstep: bool,
    pub folder: Option<LogFolder>,
    pub output: &'a OutputFlags,
    pub signals: &'a mut Signals,
    pub workers: Workers,
}

/// A match with its place and its journal, which already holds its header and seats.
pub struct Opened {
    pub prepared: PreparedMatch,
    pub premises: BoundListener,
    pub journal: Option<Journal>,
}

impl Host<'_> {
    /// Gives a new match its place and its journal.
    pub fn open(&self, prepared: PreparedMatch, access: Access) -> Result<Opened, Failure> {
        let premises = BoundListener::open(&prepared, access, self.lockstep)?;
        let header = prepared.header(premises.hosting.clone());
        let journal = self.folder.as_ref().map(|it| Journal::create(it, header, &prepared.seats));
        Ok(Opened { journal: journal.transpose()?, prepared, premises })
    }

    pub async fn run(mut self, mut opened: Opened) -> Result<(), Failure> {
        let options = Node::from(opened.prepared.options().clone());
        let lineup = self.lineup.again(&opened.prepared.seats);
        let Hosting { listen, password, .. } = opened.premises.hosting.clone();
        while self.host(opened).await? == Next::Again {
            let prepared = self.game.clone().stage(&options, draw_seed(), &lineup)?;
            opened = self.open(prepared, (listen, password.clone()))?;
        }
        Ok(())
    }

    /// Runs one match until it ends or is saved.
    async fn host(
        &mut self,
        Opened { prepared, premises, journal }: Opened,
    ) -> Result<Next, Failure> {
        let BoundListener { listener, hosting } = premises;
        let (people, guests) = (prepared.count(Role::Human), prepared.count(Role::Remote));
        let gathering = Gathering {
            face: self.output.face_for(self.game.as_ref()),
            people,
            has_secrets: prepared.has_secrets,
            is_networked: guests > 0,
            is_solitaire: people > 0 && self.game.is_solitaire(),
            can_repeat: !self.output.json,
        };
        let has_people = people + guests > 0;
        let is_watched = !self.output.json && io::stdout().is_terminal();
        let is_typed = people > 0 && gathering.face == Face::Console;
        let is_lockstep =
            self.lockstep || is_typed || !(has_people || is_watched || self.output.json);
        let policy = MatchPolicy {
            lockstep: Lockstep::of(is_lockstep, has_people),
            order: if has_people { Order::Arrival } else { Order::Seat },
            absence: Absence::Claimable,
            pace: (!has_people && is_watched).then(|| self.game.pace()),
            patience: None,
        };
        let waits_for_disk = has_people && !self.game.is_real_time();
        let durability = if waits_for_disk { Durability::Disk } else { Durability::System };
        let journal = journal.map(|journal| journal.with_durability(durability));

        let invitation = hosting.listen.map(|at| listen::announce(at, hosting.password.is_some()));
        let invitation = invitation.unwrap_or_default().into();
        let house = self.house(hosting);
        let lobby = Lobby::new(Times::default().finished, Limits::default().finished, None).start();
        let mut sitting = TerminalSession::new(
            prepared.game,
            gathering,
            invitation,
            self.output.json,
            self.signals,
        );
        let owner = Some(Owner {
            events: lobby.clone().recipient(),
            action_counter: ActionCounter::default(),
        });
        let pool = Pool::new(thread_count(0))?;
        let venue = LaunchOptions {
            policy,
            journal,
            owner,
            pool: Some(&pool),
            children: &[],
            terminal: sitting.terminal(),
        };
        let (listing, running) = Listing::start(prepared, venue, WorkerId::LOBBY);
        lobby.do_send(Enlist(listing));
        let accepting =
            listener.map(|listener| actix::spawn(server::accept(listener, house, lobby.clone())));

        let report = sitting.follow(&running).await?;
        if let Some(accepting) = accepting {
            accepting.abort();
            // The next match listens at the same address.
            accepting.await.ok();
        }
        let (on_empty, empty) = oneshot::channel();
        lobby.do_send(Shutdown(on_empty));
        let saved = match report.end {
            End::Interrupted(_) => "What was confirmed is saved",
            _ => "Saved",
        };
        let way_back = match &report.journal {
            Some(path) => {
                format!(
                    "{saved}. Go on with: {} resume {}",
                    output::program(),
                    output::quoted(path)
                )
            }
            None => "Stopped, and with --no-log nothing is saved.".into(),
        };
        tokio::join!(sitting.finish(&report, &way_back), empty).0
    }

    fn house(&self, hosting: Hosting) -> ServerState {
        let limits =
            Limits { links: MOST_LINKS, links_per_address: MOST_LINKS / 2, ..Limits::default() };
        ServerState {
            password: hosting.password,
            games: vec![self.game.name().into()],
            offer: None,
            limits: LinkLimits::default(),
            capacity: Capacity::new(&limits),
            workers: self.workers.clone(),
        }
    }
}
