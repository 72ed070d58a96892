//! The form for a match at another host.

use super::Choice;
use super::form::{Alternative, Fields, FormSpec};
use super::memory::Memory;
use super::setup::{Hosting, SetupFields};
use crate::cli::address;
use crate::cli::flags::LogFlags;
use crate::cli::join::{JoinRequest, new_match};
use crate::cli::last_host::LastHost;
use crate::client::Target;
use crate::config::ConfigError;
use crate::engine::Games;
use crate::journal::Trust;

const DEFAULT_HOST: &str = "127.0.0.1";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Play,
    Watch,
    /// With the game's index.
    Create(usize),
}

pub struct JoinForm {
    /// What is joined if nothing is typed.
    last: LastHost,
    host: String,
    fingerprint: String,
    name: String,
    password: String,
    purpose: Purpose,
    /// One for each game.
    setups: Vec<SetupFields>,
}

impl JoinForm {
    pub fn new(games: &Games, memory: &Memory) -> Self {
        let setups = games.iter().map(|it| SetupFields::new(it, Hosting::Server, &memory.created));
        Self {
            last: LastHost::load().unwrap_or(LastHost { host: DEFAULT_HOST.into(), trust: None }),
            host: String::new(),
            fingerprint: String::new(),
            name: memory.name.clone(),
            password: String::new(),
            purpose: Purpose::Play,
            setups: setups.collect(),
        }
    }

    fn host(&self) -> &str {
        Some(self.host.trim()).filter(|host| !host.is_empty()).unwrap_or(&self.last.host)
    }

    /// The last host is verified as it was then, unless a fingerprint is typed.
    fn add_trust(&mut self, fields: &mut Fields) -> Option<Trust> {
        let last = self.last.trust.clone().filter(|_| self.host() == self.last.host);
        if last.is_none() && address::strip_tls(self.host()).is_none() {
            return None;
        }
        let default = if last.is_some() { "as last time" } else { "" };
        let help =
            "The fingerprint that the host printed, unless an authority signed its certificate.";
        let typed = fields.parsed("Fingerprint", &mut self.fingerprint, default, help);
        typed.map(Trust::Fingerprint).or(last)
    }

    fn add_purpose(&mut self, fields: &mut Fields) {
        let new = self.setups.iter().enumerate().map(|(index, setup)| {
            Alternative::new(Purpose::Create(index), format!("start {}", setup.game.name()))
        });
        let existing = [(Purpose::Play, "take a free seat"), (Purpose::Watch, "watch")];
        let existing = existing.map(|(purpose, label)| Alternative::new(purpose, label));
        let purposes = existing.into_iter().chain(new).collect();
        let help =
            "If you left a seat there, you return to it. Only a server can start a new match.";
        let chosen = fields.choice("I want to", &self.purpose, purposes, help);
        self.purpose = chosen.unwrap_or(self.purpose);
    }
}

impl FormSpec for JoinForm {
    fn captions(&self) -> (String, &'static str) {
        ("Join a match".into(), "Connect")
    }

    fn build(&mut self, fields: &mut Fields) -> Result<Choice, ConfigError> {
        let help =
            "The host's name or address. Add :PORT unless it is 7878, and tls:// if it encrypts.";
        fields.text("Host", &mut self.host, &self.last.host, help);
        let trust = self.add_trust(fields);
        let help = "Your name, as the others see it. Use the same name to return to your seat.";
        let name = fields.parsed("Your name", &mut self.name, "", help);
        let password = fields.password(&mut self.password, "The host's password, if it has one.");
        self.add_purpose(fields);
        let target = match self.purpose {
            Purpose::Play => Target::Play(None),
            Purpose::Watch => Target::Watch(None),
            Purpose::Create(index) => add_new_match(fields, &mut self.setups[index])?,
        };
        let request =
            JoinRequest { host: self.host().into(), trust, target, name, password, agent: None };
        Ok(Choice::Join(request, LogFlags::default()))
    }

    fn remember(&self, memory: &mut Memory) {
        memory.name = self.name.trim().into();
        if let Purpose::Create(index) = self.purpose {
            let SetupFields { game, setup, .. } = &self.setups[index];
            memory.created.insert(game.name().into(), setup.clone());
        }
    }
}

/// A match with no seat for a person is watched.
fn add_new_match(fields: &mut Fields, setup: &mut SetupFields) -> Result<Target, ConfigError> {
    setup.add_basic(fields);
    let config = setup.add_advanced(fields);
    let seats: Vec<_> = config.seats.into_iter().map(|seat| seat.player.value).collect();
    let options = setup.game.with_preset(config.preset.as_ref(), config.options)?;
    new_match(&setup.game, &seats, options, !setup.has_seat_here())
}
