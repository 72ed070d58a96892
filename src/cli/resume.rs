use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use tracing::level_filters::LevelFilter;

use super::flags::{LineupFlags, LogFlags, OutputFlags, names_a_file};
use super::hosting::{BoundListener, Host, Opened};
use super::listen::ListenFlags;
use super::programs::Programs;
use super::signals::Signals;
use super::{Failure, asking, diagnostics, output, replay, saved};
use crate::config::{Located, Program, SeatConfig, read_small_file};
use crate::engine::{AnyGame, Catalog, ImportError, Lineup, PreparedMatch};
use crate::journal::{
    Journal, JournalError, JournalSummary, LogFolder, ParsedJournal, Record, SeatRecord, draw_seed,
};
use crate::model::printable;
use crate::server::Workers;
use crate::tui::screen::Item;
use crate::tui::terminal::Face;

const EXAMPLES: &str = "Examples:
  playhouse resume
  playhouse resume battleship --seat Ana=human --seat expert
  playhouse resume sauv.dat";

/// Go on with a saved match
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Resume {
    /// A journal, a game's own save such as sauv.dat, or a game whose newest unfinished match to
    /// take [default: the newest of any]
    #[arg(value_name = "GAME|FILE")]
    pub what: Option<PathBuf>,
    #[command(flatten)]
    pub lineup: LineupFlags,
    #[command(flatten)]
    pub network: ListenFlags,
    #[command(flatten)]
    pub logs: LogFlags,
    #[command(flatten)]
    pub output: OutputFlags,
}

impl Resume {
    pub async fn run(self, catalog: &Catalog, workers: Workers) -> Result<(), Failure> {
        let signals = &mut Signals::catch()?;
        let mut lineup = self.lineup.over(Lineup::default())?;
        let (folder, output) = (self.logs.folder(None), &self.output);
        diagnostics::start(folder.clone(), LevelFilter::INFO);
        let mut programs = Programs::new(catalog, signals);
        programs.resolve_all(&mut lineup.seats).await?;

        if let Some(path) = self.file().filter(|path| is_foreign(path)) {
            let (game, prepared) = import(catalog, path, &lineup)?;
            let lockstep = self.lineup.lockstep;
            let host = Host { game, lineup, lockstep, folder, output, signals, workers };
            let opened = host.open(prepared, self.network.over((None, None))?)?;
            return host.run(opened).await;
        }
        let (mut journal, contents) = self.open(catalog)?;
        if contents.is_finished() {
            output::note("That match is over.");
            return replay::summarize(catalog, &contents, self.output.json);
        }
        if lineup.seats.is_empty() {
            lineup.allowed = ask_for_programs(&contents, &mut programs, output.face()).await?;
        }
        let game = replay::game_of(catalog, &contents)?;
        let prepared = game.clone().restore(&contents, &lineup)?;
        let before = contents.hosting();
        let access = self.network.over((before.listen, before.password.clone()))?;
        let lockstep = self.lineup.lockstep || before.lockstep;
        let premises = BoundListener::open(&prepared, access, lockstep)?;

        if premises.hosting != *before {
            journal.add(&Record::<&str>::Host(premises.hosting.clone()));
        }
        let saved = contents.seats()?;
        journal.add_seats(prepared.seats.iter().filter(|seat| *seat != saved[seat.seat.index()].1));
        let journal = folder.as_ref().map(|_| journal.commit().map(|()| journal)).transpose()?;
        let host = Host { game, lineup, lockstep, folder, output, signals, workers };
        host.run(Opened { prepared, premises, journal }).await
    }

    fn file(&self) -> Option<&Path> {
        self.what.as_deref().filter(|what| names_a_file(&what.to_string_lossy()))
    }

    fn open(&self, catalog: &Catalog) -> Result<(Journal, ParsedJournal), Failure> {
        if let Some(path) = self.file() {
            return Ok(Journal::reopen(path)?);
        }
        let named = self.what.as_ref().map(|it| Located::argument("resume", &it.to_string_lossy()));
        let game = named.map(|name| catalog.find(&name)).transpose()?.map(|game| game.name());
        let folders = self.logs.searched(None);
        let mut in_use = None;
        for path in
            saved::unfinished(&folders, game.map_or_else(|| catalog.names(), |game| vec![game]))
        {
            match Journal::reopen(&path) {
                Err(error @ JournalError::Locked { .. }) => in_use = in_use.or(Some(error)),
                opened => return Ok(opened?),
            }
        }
        Err(in_use.map_or_else(|| nothing_saved(&folders, game), Failure::from))
    }
}

/// Whether a file is no journal, and does not claim to be one.
fn is_foreign(path: &Path) -> bool {
    !LogFolder::names_a_journal(path)
        && matches!(JournalSummary::read(path), Err(JournalError::NotAJournal { .. }))
}

/// Stages a match of the first game that takes the file for a save of its own.
fn import<'a>(
    catalog: &'a Catalog,
    path: &Path,
    lineup: &Lineup,
) -> Result<(&'a Arc<dyn AnyGame>, PreparedMatch), Failure> {
    let file = read_small_file(path).map_err(Failure::because)?;
    let mut problem = format!("{} is not a journal", path.display());
    for game in catalog.games() {
        match game.clone().import(&file, draw_seed(), lineup) {
            Ok(prepared) => return Ok((game, prepared)),
            Err(ImportError::NoFormat) => {}
            Err(ImportError::File(bad)) => {
                problem += &format!(" or a {} save: at {bad}", game.name())
            }
            Err(ImportError::Lineup(error)) => return Err(error.into()),
        }
    }
    Err(Failure::because(format!(
        "{problem}; the file is left as it is, so mend it or give another"
    )))
}

/// A journal is data, so a command that it names runs only once the user has agreed.
async fn ask_for_programs(
    journal: &ParsedJournal,
    programs: &mut Programs<'_>,
    face: Face,
) -> Result<Vec<Arc<Program>>, Failure> {
    let seats = journal.seats()?;
    let mut allowed = Vec::new();
    for (_, record) in seats.iter().filter(|(_, record)| Program::is_named_by(&record.player)) {
        let base = record.folder.clone().unwrap_or_default();
        let what = printable(&format!("`{}` in {}", record.player, base.display())).into_owned();
        if !(io::stdin().is_terminal() && programs.unless_stopped(agrees(&what, face)).await?) {
            let flag = |(_, record): &(usize, &SeatRecord)| {
                format!("--seat {}", output::quoted(Path::new(&record.player)))
            };
            let flags: Vec<_> = seats.iter().map(flag).collect();
            return Err(Failure::because(format!(
                "this match runs {what}, which needs your consent; agree at a terminal, or give the seats again: {}",
                flags.join(" ")
            )));
        }
        let mut seat = SeatConfig { base, ..SeatConfig::of_player(record.player.clone().into()) };
        programs.resolve(&mut seat).await?;
        allowed.extend(seat.program);
    }
    Ok(allowed)
}

async fn agrees(program: &str, face: Face) -> bool {
    let question = format!("This match runs {program}. Run it?");
    if face == Face::Screen {
        let items = vec![Item::new("No", "", false), Item::new("Yes, run it", "", true)];
        return asking::choose("A program", &question, items).await == Some(true);
    }
    let answer = output::ask(format!("{question} [y/N] ")).await;
    answer.is_some_and(|answer| ["y", "yes"].contains(&answer.to_lowercase().as_str()))
}

fn nothing_saved(folders: &[LogFolder], game: Option<&str>) -> Failure {
    let places: Vec<_> = folders.iter().map(|folder| folder.path().display().to_string()).collect();
    Failure::because(format!(
        "no unfinished {} is saved in {}; start one with `playhouse play`, or name a journal or \
         its --log-dir",
        game.map_or("match".into(), |game| format!("match of {game}")),
        places.join(" or "),
    ))
}
