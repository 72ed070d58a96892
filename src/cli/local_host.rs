//! What `play` and `resume` share: hosting a match for the people at this terminal.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tokio::sync::oneshot;
use tokio_util::sync::CancellationToken;

use super::access::Access;
use super::flags::HostFlags;
use super::listeners::Listeners;
use super::match_output::MatchOutput;
use super::rematch::{Agreement, HostSide};
use super::signals::Signals;
use super::{Failure, address, output, pages, record_text};
use crate::engine::{GameEntry, PreparedMatch, Role, Timeline, records};
use crate::journal::{
    Durability, Hosting, Journal, LogFolder, MatchId, Mode, ParsedJournal, PlayedMatch, Syncer,
};
use crate::model::{Seat, Viewer};
use crate::registry::Catalog;
use crate::runtime::{Absence, End, Lockstep, MatchPolicy, Order, Report};
use crate::server::{
    self, LocalMatch, LocalMatches, Matches, ServerError, ServerEvent, ServerOptions,
};
use crate::text::{Series, Text, shell_quoted};
use crate::tui::replay::recap;
use crate::tui::{DisplayMode, Network, Next, SessionOptions};

/// Hosts a match, and as many more of its kind as its players ask for.
pub struct LocalHost<'a> {
    pub catalog: &'a Catalog,
    pub folder: Option<LogFolder>,
    pub flags: &'a HostFlags,
    pub signals: &'a mut Signals,
}

/// One match of the series.
struct Round {
    prepared: PreparedMatch,
    /// It already holds the header and the seats.
    journal: Option<Journal>,
    earlier: EarlierPlay,
    rematch_of: Option<MatchId>,
    /// How others join or watch. It is empty if they cannot, or if they are here already.
    invitation: String,
}

/// What a full screen shows of the play before a resume. [`SessionOptions`] explains the fields.
#[derive(Default)]
struct EarlierPlay {
    recaps: Vec<(Viewer, Text)>,
    times: Vec<(Seat, Duration)>,
}

enum NextRound {
    /// The same remote players, each in the next seat.
    Rematch,
    /// The same seats, with the remote ones free.
    Open,
}

/// A match whose address is bound, if it needs one.
pub struct BoundMatch {
    pub prepared: PreparedMatch,
    pub hosting: Hosting,
    listeners: Listeners,
}

impl BoundMatch {
    /// Listens if a seat is remote or an address was named. A self-signed certificate is kept in
    /// `folder`.
    pub fn bind(
        prepared: PreparedMatch,
        mut access: Access,
        folder: &LogFolder,
        lockstep: bool,
    ) -> Result<Self, Failure> {
        let has_remote = !prepared.seats_of(Role::Remote).is_empty();
        access.address = access.address.or(has_remote.then_some(address::DEFAULT));
        // The screen belongs to the match, so a new certificate is only in the diagnostics.
        let listeners = Listeners::bind(&mut access, folder, Box::new(|_| {}))?;
        Ok(Self { prepared, hosting: access.hosting(Mode::Play, lockstep), listeners })
    }
}

impl LocalHost<'_> {
    pub async fn run_new(self, first: BoundMatch) -> Result<(), Failure> {
        let journal = self.create_journal(&first.prepared, &first.hosting)?;
        self.run(first, journal, EarlierPlay::default()).await
    }

    /// `journal` is `saved`, open for writing, with any new seats added.
    pub async fn run_saved(
        self,
        first: BoundMatch,
        journal: Option<Journal>,
        saved: ParsedJournal,
    ) -> Result<(), Failure> {
        let (game, humans) = (&first.prepared.game, first.prepared.seats_of(Role::Human));
        let (frontend, mut earlier) = (self.catalog.frontend(game), EarlierPlay::default());
        if self.flags.output.display_for(frontend) == DisplayMode::FullScreen {
            let (timeline, names) = (Timeline::load(game, &saved)?, saved.names()?);
            let viewers = humans
                .iter()
                .map(Viewer::Seat)
                .chain(humans.is_empty().then_some(Viewer::Spectator));
            let seats = PlayedMatch::read(&saved.path).into_iter().flat_map(|played| played.seats);
            earlier.times.extend(seats.filter_map(|seat| Some((seat.record.seat, seat.time?))));
            earlier.recaps.extend(
                viewers.filter_map(|it| Some((it, recap(frontend, &timeline, it, names.clone())?))),
            );
        }
        drop(saved);
        self.run(first, journal, earlier).await
    }

    async fn run(
        mut self,
        first: BoundMatch,
        journal: Option<Journal>,
        earlier: EarlierPlay,
    ) -> Result<(), Failure> {
        let BoundMatch { prepared, hosting, listeners } = first;
        let Listeners { link: listener, pages, invitation } = listeners;
        let (on_open, opened) = oneshot::channel();
        let pages = pages.map(|pages| pages.serve(self.catalog, self.folder.clone(), opened));
        let has_display = Arc::new(AtomicBool::new(false));
        let on_event = {
            let has_display = Arc::clone(&has_display);
            // Each match's report says all else that matters.
            move |event| {
                has_display
                    .fetch_or(matches!(event, ServerEvent::DisplayConnected), Ordering::Relaxed);
            }
        };
        let (on_start, started) = oneshot::channel();
        let options = ServerOptions {
            password: hosting.password.clone(),
            matches: Matches::Local { game: prepared.game.name(), on_start },
            on_event: Arc::new(on_event),
            on_open,
        };
        let stop = CancellationToken::new();
        let play = async {
            let _stop_server = stop.drop_guard_ref();
            let Ok(mut server) = started.await else { return Ok(()) };
            let mut round = Round {
                prepared,
                journal,
                earlier,
                rematch_of: None,
                invitation: invitation.clone(),
            };
            let mut series = Series::default();
            loop {
                let (id, template) = (round.prepared.id.clone(), round.prepared.template());
                let (template, rematch_of) =
                    match self.play(round, &mut series, &hosting, &mut server, &has_display).await?
                    {
                        Some(NextRound::Rematch) => (template.rotated(), Some(id)),
                        Some(NextRound::Open) => (template, None),
                        None => return Ok(()),
                    };
                let prepared = template.prepare()?;
                let journal = self.create_journal(&prepared, &hosting)?;
                let invitation =
                    if rematch_of.is_none() { invitation.clone() } else { String::new() };
                round = Round {
                    prepared,
                    journal,
                    earlier: EarlierPlay::default(),
                    rematch_of,
                    invitation,
                };
            }
        };
        let host = async { tokio::join!(server::run(listener, options, stop.cancelled()), play) };
        let (served, played) = pages::beside(host, pages).await?;
        served.map_err(Failure::from).and(played)
    }

    fn create_journal(
        &self,
        prepared: &PreparedMatch,
        hosting: &Hosting,
    ) -> Result<Option<Journal>, Failure> {
        let create =
            |folder| Journal::create(folder, prepared.header(hosting.clone()), &prepared.seats);
        Ok(self.folder.as_ref().map(create).transpose()?)
    }

    /// What the match of this `journal` means for the records that `stats` would show.
    async fn record_lines(&self, game: Arc<GameEntry>, journal: PathBuf) -> Vec<String> {
        let (defaults, own) = (LogFolder::defaults(), Vec::from_iter(self.folder.clone()));
        let is_default = defaults.first().map(LogFolder::path) == own.first().map(LogFolder::path);
        let folders = if is_default { defaults } else { own };
        let read = move || records::progress(&folders, &game, &journal);
        let progress = tokio::task::spawn_blocking(read).await.unwrap_or_default();
        progress.iter().map(record_text::progress).collect()
    }

    /// Runs one match until it ends or is saved, and finds out what follows it.
    async fn play(
        &mut self,
        round: Round,
        series: &mut Series,
        hosting: &Hosting,
        server: &mut LocalMatches,
        has_display: &AtomicBool,
    ) -> Result<Option<NextRound>, Failure> {
        let Round {
            prepared,
            journal,
            earlier: EarlierPlay { recaps, times },
            rematch_of,
            invitation,
        } = round;
        let game = Arc::clone(&prepared.game);
        let frontend = self.catalog.frontend(&prepared.game);
        let display = self.flags.output.display_for(frontend);
        let (humans, remote) = (prepared.seats_of(Role::Human), prepared.seats_of(Role::Remote));
        let has_people = !humans.is_empty() || !remote.is_empty();
        let is_watched = !self.flags.output.json && io::stdout().is_terminal();
        let is_typed = !humans.is_empty() && display == DisplayMode::Console;
        // Lines that are only printed must not slow the match, as a spectator would.
        let is_printed = !self.flags.output.json || self.flags.agent_output;
        let is_piped = is_printed && !has_people && !is_watched;
        let policy = MatchPolicy {
            lockstep: Lockstep::of(hosting.lockstep || is_typed || is_piped, has_people),
            order: if has_people { Order::Arrival } else { Order::Seat },
            absence: Absence::Claimable,
            pace: (!has_people && is_watched).then_some(frontend.pace),
            fill_timeout: None,
        };
        let waits_for_disk = has_people && !frontend.spec.is_real_time();
        let durability = if waits_for_disk { Durability::Disk } else { Durability::System };
        let syncer = Syncer::start(None, |_| {})?;
        let journal = journal.map(|journal| journal.with_syncer(syncer, durability));
        let sync = journal.as_ref().map(Journal::final_sync);

        if !invitation.is_empty() {
            output::note(&invitation);
        }
        let mut output = MatchOutput::new(self.flags.output.json);
        let session = SessionOptions {
            frontend: frontend.clone(),
            players: humans.iter().map(|seat| (seat, prepared.seed.player_rng(seat))).collect(),
            network: (!remote.is_empty()).then_some(Network::Host(remote)),
            can_restart: !humans.is_empty() && frontend.spec.is_single_player(),
            can_play_again: !self.flags.output.json,
            recaps,
            times,
            // Anyone may take a seat that is free again.
            series: series.score().filter(|_| remote.is_empty() || rematch_of.is_some()),
            shows_output: self.flags.agent_output,
            invitation: invitation.into(),
        };
        let people = output.open(display, session);
        let (mut handle, rematch) =
            server.launch(LocalMatch { prepared, policy, journal, people, rematch_of }).await?;
        let report =
            handle.run_until(output.shutdown(self.signals)).await.ok_or(ServerError::Stopped)?;
        let synced = sync.map_or(Ok(()), |sync| sync());
        if let Some(journal) =
            report.journal.clone().filter(|_| !humans.is_empty() && report.end.outcome().is_some())
        {
            output.records = self.record_lines(game, journal).await;
        }

        let has_rematch = !remote.is_empty() && report.end.outcome().is_some();
        let (mut rematch, names) = (HostSide::new(rematch), report.names.clone());
        let shown =
            output.rematch_display().filter(|_| has_rematch && display == DisplayMode::FullScreen);
        let is_unattended = shown.is_none() && humans.is_empty();
        let next = tokio::select! {
            next = output.finish(report, series, self.signals, resume_hint) => next?,
            never = rematch.follow(shown, &names, !humans.is_empty()) => match never {},
        };
        synced?;
        if has_rematch && is_unattended && !self.signals.was_caught {
            self.signals
                .or(rematch.wait_for_remote_players(has_display.load(Ordering::Relaxed)))
                .await;
        }
        let is_agreed = rematch.state == Agreement::Agreed;
        if self.signals.was_caught || (next == Next::Leave && !is_agreed) {
            return Ok(None);
        }
        let agreement = if has_rematch && !is_agreed {
            self.signals.or(rematch.offer()).await.flatten()
        } else {
            Some(rematch.state)
        };
        Ok(agreement
            .map(|it| if it == Agreement::Agreed { NextRound::Rematch } else { NextRound::Open }))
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
