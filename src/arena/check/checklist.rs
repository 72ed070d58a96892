//! What an agent must get right, in the order in which it would go wrong.

use std::num::NonZeroUsize;
use std::sync::Arc;

use super::transcript::Transcript;
use crate::arena::requirements::explain_unmet;
use crate::arena::{ArenaError, Entrant, Job, Runner};
use crate::config::{ConfigError, Node, Program, SeatConfig};
use crate::engine::{GameEntry, Games, Lineup, PreparedMatch, RANDOM, Role};
use crate::journal::Explanation;
use crate::model::{Name, Seat, Seed};
use crate::players::{Child, Pool};
use crate::text::counted;

const MATCHES_PER_SEAT: usize = 2;

pub enum CheckResult {
    Passed(String),
    /// It would cost the agent a match.
    Failed {
        what: String,
        why: Explanation,
    },
    /// It costs no match.
    Advice {
        what: String,
        hint: &'static str,
    },
}

pub struct Checklist<'a> {
    agent: &'a SeatConfig,
    /// For each game, if not the usual number.
    matches: Option<u32>,
    runner: Runner,
    on_result: &'a dyn Fn(CheckResult),
    has_failed: bool,
}

impl<'a> Checklist<'a> {
    /// Tries a resolved agent on `only` one game, or on all that it plays. Returns whether it passed.
    pub async fn run(
        games: &Games,
        agent: &'a SeatConfig,
        only: Option<&Arc<GameEntry>>,
        matches: Option<u32>,
        on_result: &'a dyn Fn(CheckResult),
    ) -> Result<bool, ArenaError> {
        let plays =
            |game: &&Arc<GameEntry>| agent.program.as_ref().is_none_or(|it| it.plays(game.name()));
        let played: Vec<_> =
            only.map_or_else(|| games.iter().filter(plays).collect(), |it| vec![it]);
        if played.is_empty() {
            let error = ConfigError::new("it plays no known game");
            return Err(error.help("see `games` in its agent.toml, and `playhouse list`").into());
        }
        let pool = Pool::new(NonZeroUsize::MIN).map_err(ArenaError::Thread)?;
        let runner = Runner::new(games.clone(), pool);
        let mut list = Self { agent, matches, runner, on_result, has_failed: false };
        if let Some(program) = &agent.program {
            list.check_start(program).await?;
        }
        let starts = !list.has_failed;
        for game in played.into_iter().filter(|_| starts) {
            list.check_play(game).await?;
        }
        list.runner.stop_all().await;
        Ok(!list.has_failed)
    }

    fn pass(&self, what: impl Into<String>) {
        (self.on_result)(CheckResult::Passed(what.into()));
    }

    fn fail(&mut self, what: impl Into<String>, mut why: Explanation) {
        if let Some(program) = &self.agent.program {
            explain_unmet(program, &mut why);
        }
        self.has_failed = true;
        (self.on_result)(CheckResult::Failed { what: what.into(), why });
    }

    fn advise(&self, holds: bool, good: &str, bad: &str, hint: &'static str) {
        if holds {
            self.pass(good);
        } else {
            (self.on_result)(CheckResult::Advice { what: bad.into(), hint });
        }
    }

    async fn check_start(&mut self, program: &Arc<Program>) -> Result<(), ArenaError> {
        self.pass(format!("its command exists: {}", program.command.join(" ")));
        let child = Child::spawn(program);
        let hello = child.wait_for_hello().await;
        let has_exited = child.stop().await;
        if let Some((_, why)) = hello? {
            self.fail("it does not say hello", why);
            return Ok(());
        }
        self.pass("it starts and says hello");
        self.advise(
            has_exited,
            "it exits when its input ends",
            "it has to be killed when its input ends",
            "leave the loop at the end of input",
        );
        Ok(())
    }

    async fn check_play(&mut self, game: &Arc<GameEntry>) -> Result<(), ArenaError> {
        let (name, seats) = (game.name(), game.default_seats.len());
        let own = entrant(game, self.agent, "agent")?;
        let opponent = entrant(game, &SeatConfig::named(RANDOM), RANDOM)?;
        let options = Arc::new(game.trial_options.clone());
        let job = |number: usize| Job {
            game: name.into(),
            rules: game.spec.rules,
            options: Arc::clone(&options),
            players: Seat::all(seats)
                .map(|it| Arc::clone(if it.index() == number % seats { &own } else { &opponent }))
                .collect(),
            seed: Seed(number as u64 + 1),
            wants_journal: true,
        };
        let count = self.matches.map_or(MATCHES_PER_SEAT * seats, |count| count as usize);

        let (mut first, mut rejected) = (None, Vec::new());
        for job in (0..count).map(&job) {
            let played = self.runner.play(&job).await?;
            if let Some(forfeit) =
                played.forfeits.into_iter().find(|it| job.players[it.seat.index()] == own)
            {
                let what =
                    format!("{name}: in seat {} it {}", forfeit.seat, forfeit.cause.phrase());
                self.fail(what, forfeit.explanation);
                return Ok(());
            }
            let transcript = Transcript::read(&played.journal.unwrap_or_default());
            rejected.extend(transcript.rejected);
            first.get_or_insert(transcript.moves);
        }
        let matches = counted(count, "match");
        let place = if count >= seats { " in every seat" } else { "" };
        if let Some(example) = rejected.first() {
            let retried = counted(rejected.len(), "action");
            self.pass(format!("{name}: no forfeit, over {matches}{place}"));
            (self.on_result)(CheckResult::Advice {
                what: format!("{name}: {retried} needed a retry, the first after {example}"),
                hint: "play one of the prompt's `legal` actions; the clock runs on through a retry",
            });
        } else {
            self.pass(format!("{name}: only legal actions, all in time, over {matches}{place}"));
        }
        // It takes a second match to tell.
        if count > 1 {
            self.advise(
                !self.runner.is_single_use(&own),
                &format!("{name}: one process plays match after match"),
                &format!("{name}: it needs a new process for each match, which slows an arena"),
                "keep reading after `over`, and reset the agent's state at each `seated`",
            );
        }
        let again = self.runner.play(&job(0)).await?.journal.unwrap_or_default();
        self.advise(
            first == Some(Transcript::read(&again).moves),
            &format!("{name}: the same seed gives the same match"),
            &format!("{name}: the same seed gives another match, so results cannot be repeated"),
            "seed all randomness with the `agent_seed` in `seated`",
        );
        Ok(())
    }
}

fn entrant(
    game: &Arc<GameEntry>,
    seat: &SeatConfig,
    name: &str,
) -> Result<Arc<Entrant>, ConfigError> {
    let lineup = Lineup::of(vec![seat.clone(); game.default_seats.len()]);
    let prepared = PreparedMatch::new(game, &Node::default(), Seed(0), &lineup)?;
    if prepared.seats_of(Role::Agent).is_empty() {
        return Err(ConfigError::new("only an agent can be checked").at(&seat.player.origin));
    }
    Ok(Arc::new(Entrant::new(Name::shortened(name), seat, &prepared.seats[0])))
}
