//! What an agent must get right, in the order in which it would go wrong.

use std::fmt::Display;
use std::num::NonZeroUsize;
use std::sync::Arc;

use crate::arena::{Entrant, Job, Runner};
use crate::cli::{Failure, output};
use crate::config::{ConfigError, Node, Program, SeatConfig};
use crate::engine::{AnyGame, Catalog, Lineup, RANDOM, Role};
use crate::journal::Explanation;
use crate::model::{Name, Seat, Seed};
use crate::players::{Child, Pool};
use crate::text::{Color, Style, Text, counted};

const MATCHES_PER_SEAT: u64 = 2;

#[derive(Default)]
struct Checklist {
    failures: usize,
}

impl Checklist {
    fn line(mark: &str, color: Color, what: impl Display, details: impl Display) {
        let mut text = Text::of(Style::of(color).bold(), format_args!("{mark:5}"));
        text.plain(format_args!("{what}\n")).plain(textwrap::indent(&details.to_string(), "     "));
        output::print(&text);
    }

    fn pass(&self, what: impl Display) {
        Self::line("ok", Color::Green, what, "");
    }

    fn fail(&mut self, what: impl Display, why: &Explanation) {
        self.failures += 1;
        Self::line("FAIL", Color::Red, what, textwrap::dedent(&why.to_string()));
    }

    /// For what is good to have, and costs no match.
    fn advise(&self, holds: bool, good: &str, bad: &str, mend: &str) {
        if holds {
            self.pass(good)
        } else {
            Self::line("note", Color::Yellow, bad, format_args!("hint: {mend}"))
        }
    }
}

/// The agent has been found and built.
pub async fn run(
    catalog: &Catalog,
    agent: &SeatConfig,
    only: Option<&Arc<dyn AnyGame>>,
) -> Result<(), Failure> {
    let mut list = Checklist::default();
    let plays = |game: &&Arc<dyn AnyGame>| {
        agent.program.as_ref().is_none_or(|program| program.plays(game.name()))
    };
    let games: Vec<_> =
        only.map_or_else(|| catalog.games().filter(plays).collect(), |game| vec![game]);
    if games.is_empty() {
        return Err(ConfigError::new("it plays no known game")
            .help("see `games` in its agent.toml, and `playhouse list`")
            .into());
    }
    if let Some(program) = &agent.program {
        check_start(&mut list, program).await;
    }
    let mut runner = Runner::new(catalog.clone(), Pool::new(NonZeroUsize::MIN)?);
    let can_start = list.failures == 0;
    for game in games.into_iter().filter(|_| can_start) {
        check_play(&mut list, &mut runner, game, agent).await?;
    }
    runner.dismiss_all().await;
    if list.failures > 0 {
        return Err(Failure::because("the agent would forfeit; mend what failed above"));
    }
    output::print(&"It is ready for `playhouse arena`.".into());
    Ok(())
}

async fn check_start(list: &mut Checklist, program: &Arc<Program>) {
    list.pass(format_args!("its command is there: {}", program.command.join(" ")));
    let child = Child::spawn(program);
    let greeting = child.greeting().await;
    let has_left = child.dismiss().await;
    match greeting {
        Ok(()) => list.pass("it starts and says hello"),
        Err((_, why)) => return list.fail("it does not say hello", &why),
    }
    list.advise(
        has_left,
        "it exits when its input ends",
        "it has to be killed when its input ends",
        "leave the loop at the end of input",
    );
}

async fn check_play(
    list: &mut Checklist,
    runner: &mut Runner,
    game: &Arc<dyn AnyGame>,
    agent: &SeatConfig,
) -> Result<(), Failure> {
    let (name, about) = (game.name(), game.about());
    let (seats, options) = (about.default_seats.len(), Arc::new(about.trial_options));
    let entrant = |seat: &SeatConfig, name: &str| {
        let lineup = Lineup { seats: vec![seat.clone(); seats], ..Lineup::default() };
        let prepared = Arc::clone(game).stage(&Node::default(), Seed(0), &lineup)?;
        if prepared.count(Role::Agent) == 0 {
            return Err(ConfigError::new("only an agent can be checked").at(&seat.player.origin));
        }
        Ok(Arc::new(Entrant::new(Name::shortened(name), seat, &prepared.seats[0])))
    };
    let (own, rival) = (
        entrant(agent, "agent")?,
        entrant(&SeatConfig::of_player(RANDOM.to_owned().into()), RANDOM)?,
    );
    let job = |seat: Seat, seed| Job {
        game: name.into(),
        options: Arc::clone(&options),
        players: Seat::all(seats)
            .map(|other| Arc::clone(if other == seat { &own } else { &rival }))
            .collect(),
        seed: Seed(seed),
        wants_journal: true,
    };
    let jobs: Vec<_> = (0..MATCHES_PER_SEAT)
        .flat_map(|_| Seat::all(seats))
        .zip(1..)
        .map(|(seat, seed)| job(seat, seed))
        .collect();

    let mut first = None;
    for job in &jobs {
        let played = runner.play(job).await?;
        if let Some(forfeit) = played.forfeits.iter().find(|it| job.players[it.seat.index()] == own)
        {
            let what = format!("{name}: in seat {} it {}", forfeit.seat, forfeit.cause.phrase());
            list.fail(what, &forfeit.explanation);
            return Ok(());
        }
        first = first.or(played.journal);
    }
    list.pass(format_args!(
        "{name}: only legal actions, all in time, over {} in every seat",
        counted(jobs.len(), "match")
    ));
    list.advise(
        !runner.is_single_use(&own),
        &format!("{name}: one process plays match after match"),
        &format!("{name}: it needs a new process for each match, which slows an arena"),
        "keep reading after `over`, and start afresh at each `seated`",
    );
    // The header differs in its id and time.
    let actions = |journal: Option<String>| {
        journal.and_then(|text| Some(text.split_once('\n')?.1.to_owned()))
    };
    list.advise(
        actions(runner.play(&jobs[0]).await?.journal) == actions(first),
        &format!("{name}: the same seed gives the same match"),
        &format!("{name}: the same seed gives another match, so results cannot be repeated"),
        "draw all chance from the `agent_seed` in `seated`",
    );
    Ok(())
}
