//! The form for a match at another host.

use super::Choice;
use super::form::{Fields, FormSpec};
use crate::cli::join::{JoinRequest, new_match};
use crate::client::Target;
use crate::config::{ConfigError, Node};
use crate::engine::Games;
use crate::tui::screen::Field;

const DEFAULT_HOST: &str = "127.0.0.1";
const PLAY: &str = "take a free seat";
const WATCH: &str = "watch";
const CREATE: &str = "start ";

pub struct JoinForm;

impl FormSpec for JoinForm {
    fn captions(&self) -> (&'static str, &'static str) {
        ("Join a match", "Connect")
    }

    fn build(&mut self, games: &Games, fields: &mut Fields) -> Result<Choice, ConfigError> {
        let help = "The host's name or address. Add :PORT unless the port is 7878.";
        let host = fields.add_parsed(Field::text("Host", DEFAULT_HOST, help));
        let help = "Your name, as the others see it. Use the same name to return to your seat.";
        let name = fields.add_parsed(Field::text("Name", "", help));
        let password = fields.add_password("The host's password, if it has one.");

        let new = games.iter().map(|game| format!("{CREATE}{}", game.name()));
        let choices = [PLAY.into(), WATCH.into()].into_iter().chain(new).collect();
        let help =
            "If you left a seat there, you return to it. Only a server can start a new match.";
        let chosen = fields.add(Field::choice("I want to", PLAY, choices, help));
        let target = match chosen.strip_prefix(CREATE) {
            Some(game) => new_match(games.get(game)?, &[], Node::default(), false)?,
            None if chosen == WATCH => Target::Watch(None),
            None => Target::Play(None),
        };
        let host = host.unwrap_or_else(|| DEFAULT_HOST.into());
        Ok(Choice::Join(JoinRequest { host, target, name, password, agent: None }))
    }
}
