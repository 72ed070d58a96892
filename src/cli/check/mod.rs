mod checklist;

use std::path::{Path, PathBuf};

use clap::Args;

use super::programs::Programs;
use super::signals::Signals;
use super::{Failure, output, replay};
use crate::config::{ConfigError, Located, SeatConfig, TimeLimit};
use crate::engine::{Catalog, Rehearsal};
use crate::journal::{Explanation, ParsedJournal, Record};
use crate::model::{Seat, Verdict};
use crate::text::Text;

const EXAMPLES: &str = "Examples:
  playhouse check hunter
  playhouse check 'exec:python3 bot.py' --game battleship
  playhouse check ./my-bot --from results/journals/000017.jsonl";

/// Try an agent out, and say how to mend what fails
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Check {
    /// A folder in ./agents, the path of such a folder, or exec:COMMAND
    player: String,
    /// Only this game [default: all that it plays]
    #[arg(long, conflicts_with = "from")]
    game: Option<String>,
    /// Send it the messages of this recorded match again
    #[arg(long, value_name = "JOURNAL")]
    from: Option<PathBuf>,
    /// With --from, whose messages [default: its own seat, or else one that lost]
    #[arg(long, value_name = "NAME", requires = "from")]
    view: Option<String>,
    /// The time for one action [default: 10s]
    #[arg(long, value_name = "DURATION", conflicts_with = "from")]
    clock: Option<TimeLimit>,
}

impl Check {
    pub async fn run(self, catalog: &Catalog) -> Result<(), Failure> {
        let mut signals = Signals::catch()?;
        let mut programs = Programs::for_agents(catalog, &mut signals);
        let mut agent = SeatConfig {
            clock: self.clock,
            ..SeatConfig::of_player(Located::argument("check", &self.player))
        };
        programs.resolve(&mut agent).await?;
        let find = |game: &String| catalog.find(&Located::argument("--game", game));
        let only = self.game.as_ref().map(find).transpose()?;
        let checking = async {
            match &self.from {
                Some(journal) => self.send_again(catalog, journal, &agent).await,
                None => checklist::run(catalog, &agent, only).await,
            }
        };
        programs.unless_stopped(checking).await?
    }

    async fn send_again(
        &self,
        catalog: &Catalog,
        path: &Path,
        agent: &SeatConfig,
    ) -> Result<(), Failure> {
        let journal = ParsedJournal::read(path)?;
        let seat = match &self.view {
            Some(name) => replay::viewer_named(&journal, name)?.seat(),
            None => likely_seat(&journal, agent)?,
        };
        let seat = seat.ok_or_else(|| {
            ConfigError::new("there is no seat to play").help("name one with --view")
        })?;
        let name = journal.names()?.of(seat);
        output::print(&format!("Sending the messages that {name} got in seat {seat}.").into());

        let Rehearsal { answers, failure, stderr } =
            replay::game_of(catalog, &journal)?.rehearse(&journal, seat, agent).await?;
        let mut text = Text::new();
        for (id, (then, now)) in answers.iter().enumerate() {
            match then {
                Some(then) if then == now => text.plain(format_args!("{id:4}: {now}\n")),
                Some(then) => {
                    text.plain(format_args!("{id:4}: {now}, where the journal has {then}\n"))
                }
                None => {
                    text.plain(format_args!("{id:4}: {now}, where the journal has no action\n"))
                }
            };
        }
        let changed = answers.iter().filter(|(then, now)| then.as_ref() != Some(now)).count();
        text.plain(format_args!(
            "It answered {} prompts, {changed} of them differently.\n",
            answers.len()
        ));
        let (cause, explanation) = failure.unzip();
        let explanation = explanation.unwrap_or_default();
        text.plain(Explanation { stderr: stderr.or(explanation.stderr.clone()), ..explanation });
        output::print(&text);
        cause.map_or(Ok(()), |cause| {
            Err(Failure::because(format!("at prompt {} it {}", answers.len(), cause.phrase())))
        })
    }
}

/// The agent's own seat if it has one, and among several the one for which it went worst.
fn likely_seat(journal: &ParsedJournal, agent: &SeatConfig) -> Result<Option<Seat>, Failure> {
    let any_record =
        |is_it: &dyn Fn(&Record) -> bool| journal.records.iter().any(|(_, record)| is_it(record));
    let forfeited =
        |seat| any_record(&|it| matches!(it, Record::Forfeit(forfeit) if forfeit.seat == seat));
    let lost = |seat| {
        any_record(&|it| match it {
            Record::Over { outcome: Some(outcome) } => outcome
                .seats()
                .any(|(other, entry)| other == seat && entry.standing.result == Verdict::Loss),
            _ => false,
        })
    };
    let seats = journal.seats()?.into_iter().rev().map(|(_, record)| record);
    Ok(seats
        .max_by_key(|it| (it.player == agent.recorded_as(), forfeited(it.seat), lost(it.seat)))
        .map(|it| it.seat))
}
