//! The part of a form that sets up a match: its preset, its players and its options.

mod options;
mod players;
mod seating;

use std::collections::BTreeMap;
use std::sync::Arc;

use seating::People;

use super::form::Fields;
use super::memory::Setup;
use crate::config::{Located, MatchConfig, Program};
use crate::engine::{GameEntry, is_person};
use crate::text::counted;

/// Where a match is to run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hosting {
    /// Here, and by default with no remote seat.
    Local,
    /// Here, and by default with a remote seat.
    Shared,
    /// At a server, which sets the clock and the seed.
    Server,
}

pub struct SetupFields {
    pub game: Arc<GameEntry>,
    pub setup: Setup,
    hosting: Hosting,
    /// The programs in `./agents` that play this game.
    programs: Vec<String>,
    /// It is not remembered, or every match would be the same.
    seed: String,
    shows_advanced: bool,
}

impl SetupFields {
    /// Starts with the game's entry in `remembered`, if it has one that still fits.
    pub fn new(
        game: &Arc<GameEntry>,
        hosting: Hosting,
        remembered: &BTreeMap<String, Setup>,
    ) -> Self {
        let programs = Program::installed().into_iter().filter(|(_, folder)| {
            hosting != Hosting::Server
                && Program::load(folder).is_ok_and(|it| it.plays(game.name()))
        });
        let mut fields = Self {
            game: Arc::clone(game),
            setup: Setup::default(),
            hosting,
            programs: programs.map(|(name, _)| name).collect(),
            seed: String::new(),
            shows_advanced: false,
        };
        let remembered = remembered.get(game.name()).filter(|setup| fields.fits(setup));
        fields.setup = remembered.cloned().unwrap_or_else(|| fields.default_setup());
        fields
    }

    /// One person against the middle level, with the first preset.
    fn default_setup(&self) -> Setup {
        let game = &self.game;
        let people = match self.hosting {
            Hosting::Shared if game.spec.is_single_player() => People { here: 0, remote: 1 },
            Hosting::Shared => People { here: 1, remote: 1 },
            Hosting::Local | Hosting::Server => People { here: 1, remote: 0 },
        };
        let agent = (game.default_seats.len() > 1).then(|| seating::usual_agent(game));
        Setup {
            preset: game.presets.first().map(|preset| preset.name.into()),
            players: people.seat_with(agent.filter(|_| people.count() == 1), game),
            agent: agent.map(String::from),
            ..Setup::default()
        }
    }

    /// The file may be from another version or another folder, so it can name only what is offered.
    fn fits(&self, setup: &Setup) -> bool {
        let (presets, options) = (&self.game.presets, self.game.options());
        let is_agent = |name: &String| self.agents().any(|agent| agent == name);
        let is_preset = |name: &String| presets.iter().any(|preset| preset.name == name);
        let is_option = |(key, value): (&String, &String)| {
            let option = options.iter().find(|option| option.key == *key);
            option.is_some_and(|it| it.choices.is_empty() || it.choices.contains(value))
        };
        setup.preset.as_ref().map_or(presets.is_empty(), is_preset)
            && self.game.spec.seats().contains(&setup.players.len())
            && setup.players.iter().all(|it| is_person(it) || is_agent(it))
            && setup.agent.iter().all(is_agent)
            && setup.options.iter().all(is_option)
    }

    /// Adds the fields that are always shown.
    pub fn add_basic(&mut self, fields: &mut Fields) {
        self.add_preset(fields);
        self.add_agent(fields);
        self.add_people(fields);
    }

    /// Adds the rest, under a heading that unfolds. Returns the match, with nobody named.
    pub fn add_advanced(&mut self, fields: &mut Fields) -> MatchConfig {
        let label = if self.shows_advanced { "▾ Advanced" } else { "▸ Advanced" };
        let help = "The player in each seat, and every option of the game.";
        self.shows_advanced ^= fields.button(label, &self.describe_advanced(), help);
        fields.is_folded = !self.shows_advanced;

        let mut config = MatchConfig::of_game(self.game.name().to_owned().into());
        config.preset = self.setup.preset.clone().map(Located::from);
        config.seats = self.add_seats(fields);
        config.options = self.add_options(fields);
        if self.hosting != Hosting::Server {
            let help = "The time for one action, such as 30s.";
            config.clock = fields.parsed("Clock", &mut self.setup.clock, "none", help);
            let help = "The same seed gives the same match.";
            config.seed = fields.parsed("Seed", &mut self.seed, "random", help);
        }
        fields.is_folded = false;

        let (default, help) = (self.default_setup(), "Puts the settings back as they first were.");
        if (self.setup != default || !self.seed.is_empty())
            && fields.button("Reset to defaults", "", help)
        {
            (self.setup, self.seed) = (default, String::new());
        }
        config
    }

    /// Tells of the changes that would otherwise be out of sight.
    fn describe_advanced(&self) -> String {
        let values = self.setup.options.values().chain([&self.setup.clock, &self.seed]);
        match values.filter(|value| !value.trim().is_empty()).count() {
            0 => "seats and options".into(),
            count => format!("{} changed", counted(count, "option")),
        }
    }
}
