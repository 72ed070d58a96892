//! The form for a new match at this terminal.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;

use super::Choice;
use super::form::{Alternative, Fields, FormSpec};
use super::memory::Memory;
use super::setup::{Hosting, SetupFields};
use crate::config::{ConfigError, MatchConfig};
use crate::engine::{GameEntry, Games, Lineup, PreparedMatch, Programs};
use crate::model::Seed;
use crate::wire::DEFAULT_PORT;

pub struct MatchForm<'a> {
    games: &'a Games,
    hosting: Hosting,
    /// One for each game that the form offers.
    setups: Vec<SetupFields>,
    chosen: usize,
    name: String,
    access: AccessFields,
}

impl<'a> MatchForm<'a> {
    pub fn local(games: &'a Games, game: &str, memory: &Memory) -> Self {
        let offered = games.iter().filter(|it| it.name() == game);
        let setups = offered.map(|it| SetupFields::new(it, Hosting::Local, &memory.played));
        Self {
            games,
            hosting: Hosting::Local,
            setups: setups.collect(),
            chosen: 0,
            name: memory.name.clone(),
            access: AccessFields::default(),
        }
    }

    pub fn hosted(games: &'a Games, memory: &Memory) -> Self {
        let setups = games.iter().map(|it| SetupFields::new(it, Hosting::Shared, &memory.hosted));
        Self {
            games,
            hosting: Hosting::Shared,
            setups: setups.collect(),
            chosen: games.iter().position(|it| it.name() == memory.hosted_game).unwrap_or(0),
            name: memory.name.clone(),
            access: AccessFields::default(),
        }
    }
}

impl FormSpec for MatchForm<'_> {
    fn captions(&self) -> (String, &'static str) {
        match self.setups.first().filter(|_| self.hosting == Hosting::Local) {
            Some(only) => (format!("Play {}", only.game.name()), "Start"),
            None => ("Host a match".into(), "Listen"),
        }
    }

    fn build(&mut self, fields: &mut Fields) -> Result<Choice, ConfigError> {
        if self.hosting == Hosting::Shared {
            let games = self.setups.iter().enumerate();
            let games = games.map(|(index, it)| Alternative::new(index, it.game.name())).collect();
            let chosen = fields.choice("Game", &self.chosen, games, "The game to play.");
            self.chosen = chosen.unwrap_or(self.chosen);
        }
        let setup = self.setups.get_mut(self.chosen);
        let setup = setup.ok_or_else(|| ConfigError::new("this program has no games"))?;
        setup.add_basic(fields);
        let names = setup.add_names(fields, &mut self.name);
        let access = setup.has_remote_seat().then(|| self.access.add(fields));
        let mut config = setup.add_advanced(fields);
        for (seat, name) in config.seats.iter_mut().zip(names) {
            seat.name = name;
        }
        if let Some((address, password)) = access {
            config.network.listen = Some(address.to_string().into());
            config.network.password = password;
        }
        validate(self.games, &setup.game, &config)?;
        Ok(Choice::Play(config))
    }

    fn remember(&self, memory: &mut Memory) {
        let SetupFields { game, setup, .. } = &self.setups[self.chosen];
        if !self.name.trim().is_empty() {
            memory.name = self.name.trim().into();
        }
        if self.hosting == Hosting::Shared {
            memory.hosted_game = game.name().into();
            memory.hosted.insert(game.name().into(), setup.clone());
        } else {
            memory.played.insert(game.name().into(), setup.clone());
        }
    }
}

/// Finds what is wrong with the options or the seats, and starts nothing.
fn validate(games: &Games, game: &Arc<GameEntry>, config: &MatchConfig) -> Result<(), ConfigError> {
    let (mut lineup, programs) = (Lineup::of(config.seats.clone()), Programs::new(games));
    lineup.seats.iter_mut().try_for_each(|seat| programs.find(seat))?;
    let options = game.local_options(config.preset.as_ref(), config.options.clone())?;
    PreparedMatch::new(game, &options, Seed(0), &lineup).map(drop)
}

/// None of this is remembered, so that a match is never open to a network without its password.
#[derive(Default)]
struct AccessFields {
    is_open: bool,
    port: String,
    password: String,
}

impl AccessFields {
    /// Returns the address to listen on, and the password.
    fn add(&mut self, fields: &mut Fields) -> (SocketAddr, Option<String>) {
        let reach =
            vec![Alternative::new(false, "This machine"), Alternative::new(true, "My network")];
        let help = "Who can connect. The connection is not encrypted.";
        self.is_open = fields.choice("Open to", &self.is_open, reach, help).unwrap_or(self.is_open);
        fields.text("Port", &mut self.port, &DEFAULT_PORT.to_string(), "0 picks a free port.");
        let port = match self.port.trim() {
            "" => Ok(DEFAULT_PORT),
            port => port.parse().map_err(|_| "the port must be a number from 0 to 65535"),
        };
        let port = fields.check(port).unwrap_or(DEFAULT_PORT);
        let ip = if self.is_open { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
        let help = "The password that others must give, if any.";
        ((ip, port).into(), fields.password(&mut self.password, help))
    }
}
