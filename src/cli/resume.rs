use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use itertools::Itertools;
use tracing::level_filters::LevelFilter;

use super::access::Access;
use super::flags::{HostFlags, LineupFlags, names_a_file};
use super::listen::PasswordFlag;
use super::local_host::{BoundMatch, LocalHost};
use super::signals::Signals;
use super::{Failure, diagnostics, output, questions, replay};
use crate::config::{Located, Program, ProgramPolicy, SeatConfig, read_small_file};
use crate::engine::{Games, Import, Lineup, PreparedMatch, Programs, Restrictions, saved_matches};
use crate::journal::{
    Journal, JournalError, JournalSummary, LogFolder, ParsedJournal, Record, draw_seed,
};
use crate::model::printable;
use crate::registry::Catalog;
use crate::text::shell_quoted;

const EXAMPLES: &str = "Examples:
  playhouse resume
  playhouse resume battleship --seat Ana=human --seat expert
  playhouse resume sauv.dat";

/// Resume a saved match
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Resume {
    /// A journal, a game's own save such as sauv.dat, or a game, to resume its newest
    /// unfinished match [default: the newest of any game]
    #[arg(value_name = "GAME|FILE")]
    pub what: Option<PathBuf>,
    #[command(flatten)]
    pub lineup: LineupFlags,
    #[command(flatten)]
    pub host: HostFlags,
}

impl Resume {
    pub fn of_journal(path: PathBuf) -> Self {
        let mut host = HostFlags::default();
        host.network.password = PasswordFlag::from_environment();
        Self { what: Some(path), lineup: LineupFlags::default(), host }
    }

    pub async fn run(self, catalog: &Catalog) -> Result<(), Failure> {
        // It may be a pipe, and a signal must end the wait for it.
        let save = self.file().filter(|path| is_other_format(path));
        let save = save.map(|path| import(&catalog.games, path)).transpose()?;
        let signals = &mut Signals::catch()?;
        let flags @ HostFlags { network, logs, output, .. } = &self.host;
        let mut lineup = self.lineup.apply_to(Lineup::default())?;
        let folder = logs.folder(None);
        diagnostics::start(folder.clone(), LevelFilter::INFO);

        if let Some(save) = save {
            let mut programs = self.programs(&catalog.games, None)?;
            signals.unless_stopped(programs.resolve_all(&mut lineup.seats)).await??;
            let prepared = PreparedMatch::import(save, draw_seed(), &lineup)?;
            let access = network.apply_to(Access::default())?;
            let bound = BoundMatch::bind(
                prepared,
                access,
                &logs.certificate_folder(None),
                self.lineup.lockstep,
            )?;
            return LocalHost { catalog, folder, flags, signals }.run_new(bound).await;
        }
        let (mut journal, saved) = self.open(&catalog.games)?;
        if saved.is_finished() {
            output::note("That match is over.");
            return replay::print_summary(&catalog.games, &saved, output.json);
        }
        if let Some(line) = saved.incomplete_line {
            output::note(format_args!(
                "Line {line} has no newline, so it counts as cut short, and is dropped."
            ));
        }
        let mut programs = self.programs(&catalog.games, Some(&saved))?;
        if lineup.seats.is_empty() {
            lineup.allowed =
                signals.unless_stopped(self.ask_for_programs(&saved, &mut programs)).await??;
        }
        signals.unless_stopped(programs.resolve_all(&mut lineup.seats)).await??;
        let prepared = PreparedMatch::resume(catalog.games.of_journal(&saved)?, &saved, &lineup)?;
        let before = saved.hosting();
        let tls = before.tls.clone().filter(|_| !network.tls);
        let access = network.apply_to(Access { tls, ..before.clone().into() })?;
        // The guests know the certificate that lies beside the journal.
        let beside = LogFolder::new(saved.path.with_file_name("."));
        let lockstep = self.lineup.lockstep || before.lockstep;
        let bound = BoundMatch::bind(prepared, access, &beside, lockstep)?;

        if bound.hosting != *before {
            journal.add(&Record::<&str>::Host(bound.hosting.clone()));
        }
        let old_seats = saved.seats()?;
        journal.add_seats(
            bound.prepared.seats.iter().filter(|it| *it != old_seats[it.seat.index()].1),
        );
        let journal = folder.as_ref().map(|_| journal.commit().map(|()| journal)).transpose()?;
        LocalHost { catalog, folder, flags, signals }.run_saved(bound, journal, saved).await
    }

    /// A journal can turn the sandbox on, but only the user can trust an agent.
    fn programs<'a>(
        &self,
        games: &'a Games,
        saved: Option<&ParsedJournal>,
    ) -> Result<Programs<'a>, Failure> {
        let seats = saved.map(ParsedJournal::seats).transpose()?.unwrap_or_default();
        let sandbox = seats.iter().any(|(_, record)| record.sandbox);
        let policy = self.host.programs.apply_to(ProgramPolicy { sandbox, ..Default::default() });
        let beside = saved.and_then(|saved| saved.path.parent()).map(Path::to_owned);
        let restrictions = Restrictions::new(policy, self.host.logs.paths(None).chain(beside))?;
        Ok(Programs::new(games).restricted(restrictions))
    }

    fn file(&self) -> Option<&Path> {
        self.what.as_deref().filter(|what| names_a_file(&what.to_string_lossy()))
    }

    fn open(&self, games: &Games) -> Result<(Journal, ParsedJournal), Failure> {
        if let Some(path) = self.file() {
            return Ok(Journal::reopen(path)?);
        }
        let named = self.what.as_ref().map(|it| Located::argument("resume", &it.to_string_lossy()));
        let game = named.map(|name| games.find(&name)).transpose()?.map(|game| game.name());
        let folders = self.host.logs.searched(None);
        let mut in_use = None;
        let names = game.map_or_else(|| games.names(), |it| vec![it]);
        for found in saved_matches::list(&folders, names, |summary| !summary.is_finished) {
            match found {
                Err(error) => {
                    output::note(format_args!("skipped: {}", printable(&error.to_string())))
                }
                Ok(saved) => match Journal::reopen(&saved.path) {
                    Err(error @ JournalError::Locked { .. }) => in_use = in_use.or(Some(error)),
                    opened => return Ok(opened?),
                },
            }
        }
        Err(in_use.map_or_else(|| nothing_saved(&folders, game), Failure::from))
    }

    /// A journal is data, so a command that it names runs only once the user has agreed.
    async fn ask_for_programs(
        &self,
        journal: &ParsedJournal,
        programs: &mut Programs<'_>,
    ) -> Result<Vec<Arc<Program>>, Failure> {
        let seats = journal.seats()?;
        let mut allowed = Vec::new();
        for (_, record) in seats.iter().filter(|(_, record)| Program::is_named_by(&record.player)) {
            let base = record.folder.clone().unwrap_or_default();
            let what =
                printable(&format!("`{}` in {}", record.player, base.display())).into_owned();
            if !(io::stdin().is_terminal()
                && questions::may_run(&what, self.host.output.display()).await)
            {
                let mut flags = seats
                    .iter()
                    .map(|(_, it)| format!("--seat {}", shell_quoted(Path::new(&it.player))));
                return Err(Failure::because(format!(
                    "this match runs {what}, which needs your consent; agree at a terminal, or give the seats again: {}",
                    flags.join(" ")
                )));
            }
            let mut seat = SeatConfig { base, ..SeatConfig::named(&record.player) };
            programs.resolve(&mut seat).await?;
            allowed.extend(seat.program);
        }
        Ok(allowed)
    }
}

/// Whether a file is not a journal, and is not named like one. A pipe can be read only once, and
/// not appended to, so it can only hold a save.
fn is_other_format(path: &Path) -> bool {
    !LogFolder::names_a_journal(path)
        && (is_stream(path)
            || matches!(JournalSummary::read(path), Err(JournalError::NotAJournal { .. })))
}

fn is_stream(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| !file.is_file() && !file.is_dir())
}

/// A save is known by its contents. Its name only explains a failure.
fn import(games: &Games, path: &Path) -> Result<Import, Failure> {
    let codecs = || games.iter().filter_map(|game| Some((game.name(), game.save_codec.as_ref()?)));
    let saves = codecs().map(|(game, codec)| format!(" and {game}'s {}", codec.name)).join("");
    let (shown, formats) = (path.display(), format!("`resume` reads journals (.jsonl){saves}"));
    let read = read_small_file(path).map_err(Failure::because).and_then(|file| {
        Import::read(games, &file).map_err(|errors| {
            let plain = if is_stream(path) { " in a plain file" } else { "" };
            let saves =
                errors.iter().map(|(game, bad)| format!(" or a {game} save: at {bad}")).join("");
            Failure::because(format!(
                "{shown} is not a journal{plain}{saves}; the file is unchanged, so fix it or give \
                 another; {formats}"
            ))
        })
    });
    read.map_err(|failure| {
        let unsupported = codecs().find_map(|(_, codec)| codec.unsupported_extension(path));
        unsupported.map_or(failure, |extension| {
            Failure::because(format!(
                "cannot read {shown}: .{extension} is not supported; {formats}"
            ))
        })
    })
}

fn nothing_saved(folders: &[LogFolder], game: Option<&str>) -> Failure {
    Failure::because(format!(
        "no unfinished {} is saved in {}; start one with `playhouse play`, or name a journal or \
         its --log-dir",
        game.map_or("match".into(), |game| format!("match of {game}")),
        folders.iter().map(|folder| folder.path().display()).join(" or "),
    ))
}
