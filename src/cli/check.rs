use std::fmt::Display;
use std::path::PathBuf;

use clap::{Args, value_parser};

use super::program_flags::ProgramFlags;
use super::signals::Signals;
use super::{Failure, output, replay};
use crate::arena::ArenaError;
use crate::arena::check::{CheckResult, Checklist, Rerun, RerunFailure, likely_seat};
use crate::config::{ConfigError, Located, ProgramPolicy, SeatConfig, TimeLimit};
use crate::engine::{Games, Programs, Restrictions};
use crate::journal::{Explanation, ParsedJournal};
use crate::registry::Catalog;
use crate::text::{Color, Style, Text};

const EXAMPLES: &str = "Examples:
  playhouse check hunter
  playhouse check my-bot.zip --game battleship --games 50
  playhouse check 'exec:python3 bot.py' --game battleship
  playhouse check ./my-bot --from results/journals/000017.jsonl";

/// Test an agent, and say how to fix what fails
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Check {
    /// A folder in ./agents, the path of an agent's folder, file or zip, or exec:COMMAND
    player: String,
    /// Only this game [default: all that it plays]
    #[arg(long, conflicts_with = "from")]
    game: Option<String>,
    /// How many matches of each game to try [default: two in each seat]
    #[arg(long, value_name = "N", conflicts_with = "from", value_parser = value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// Send it the messages of this recorded match again
    #[arg(long, value_name = "JOURNAL")]
    from: Option<PathBuf>,
    /// With --from, the player whose messages to send [default: its own seat, or else one that lost]
    #[arg(long, value_name = "NAME", requires = "from")]
    view: Option<String>,
    /// The time for one action [default: 10s]
    #[arg(long, value_name = "DURATION", conflicts_with = "from")]
    clock: Option<TimeLimit>,
    #[command(flatten)]
    programs: ProgramFlags,
}

impl Check {
    pub async fn run(self, catalog: &Catalog) -> Result<(), Failure> {
        let journal = self.from.as_deref().map(ParsedJournal::read).transpose()?;
        Signals::catch()?.unless_stopped(self.check(&catalog.games, journal)).await?
    }

    async fn check(&self, games: &Games, journal: Option<ParsedJournal>) -> Result<(), Failure> {
        let player = Located::argument("check", &self.player);
        let mut agent = SeatConfig { clock: self.clock, ..SeatConfig::of_player(player) };
        let restrictions = Restrictions::new(self.programs.apply_to(ProgramPolicy::default()), [])?;
        let mut programs = Programs::for_agents(games).restricted(restrictions);
        programs.find(&mut agent)?;
        programs.restrict(&mut agent)?;
        programs.build(&agent).await.map_err(ArenaError::from)?;
        programs.restrictions.check_trust()?;
        if let Some(journal) = journal {
            return self.rerun(games, journal, &agent).await;
        }
        let only = self.game.as_ref().map(|game| games.find(&Located::argument("--game", game)));
        if !Checklist::run(games, &agent, only.transpose()?, self.games, &print_result).await? {
            return Err(Failure::because("the agent would forfeit. Fix the errors above"));
        }
        output::print(&"It is ready for `playhouse arena`.".into());
        Ok(())
    }

    async fn rerun(
        &self,
        games: &Games,
        journal: ParsedJournal,
        agent: &SeatConfig,
    ) -> Result<(), Failure> {
        let seat = match &self.view {
            Some(name) => replay::viewer_named(&journal, name)?.seat(),
            None => likely_seat(&journal, agent)?,
        };
        let seat = seat.ok_or_else(|| {
            ConfigError::new("there is no seat to play").help("name one with --view")
        })?;
        let name = journal.names()?.of(seat);
        output::print(&format!("Sending the messages that {name} got in seat {seat}.").into());

        let Rerun { answers, failure, stderr } =
            Rerun::run(games.of_journal(&journal)?, &journal, seat, agent).await?;
        let (cause, explanation) = match failure {
            Some(RerunFailure::Host(why)) => return Err(Failure::because(why)),
            Some(RerunFailure::Agent(cause, explanation)) => (Some(cause), *explanation),
            None => (None, Explanation::default()),
        };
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
        text.plain(Explanation { stderr: stderr.or(explanation.stderr.clone()), ..explanation });
        output::print(&text);
        cause.map_or(Ok(()), |cause| {
            Err(Failure::because(format!("at prompt {} it {}", answers.len(), cause.phrase())))
        })
    }
}

fn print_result(result: CheckResult) {
    let print = |mark: &str, color, what: String, details: &dyn Display| {
        let mut text = Text::of(Style::of(color).bold(), format_args!("{mark:5}"));
        text.plain(format_args!("{what}\n")).plain(textwrap::indent(&details.to_string(), "     "));
        output::print(&text);
    };
    match result {
        CheckResult::Passed(what) => print("ok", Color::Green, what, &""),
        CheckResult::Failed { what, why } => {
            print("FAIL", Color::Red, what, &textwrap::dedent(&why.to_string()));
        }
        CheckResult::Advice { what, hint } => {
            print("note", Color::Yellow, what, &format!("hint: {hint}"))
        }
    }
}
