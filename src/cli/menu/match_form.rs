//! The form for a new match.

use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::sync::Arc;

use itertools::Itertools;

use super::Choice;
use super::form::{Fields, FormSpec};
use crate::config::{ConfigError, Located, MatchConfig, Node, Program, SeatConfig};
use crate::engine::{GameEntry, Games, HUMAN, Lineup, OptionInfo, PreparedMatch, Programs};
use crate::journal::SeatRecord;
use crate::model::{Name, Seat, Seed};
use crate::tui::screen::Field;
use crate::wire::DEFAULT_PORT;

const THIS_MACHINE: &str = "this machine";
const MY_NETWORK: &str = "my network";

pub struct MatchForm {
    /// The game whose fields are shown.
    game: Option<&'static str>,
    /// Whether a seat is remote from the start.
    is_hosted: bool,
    /// The programs in `./agents`.
    programs: Vec<(String, Program)>,
}

impl MatchForm {
    pub fn local(game: &'static str) -> Self {
        Self { game: Some(game), is_hosted: false, ..Self::hosted() }
    }

    pub fn hosted() -> Self {
        let load = |(name, folder): (_, PathBuf)| Some((name, Program::load(&folder).ok()?));
        let programs = Program::installed().into_iter().filter_map(load).collect();
        Self { game: None, is_hosted: true, programs }
    }

    fn add_seats(&self, fields: &mut Fields, game: &GameEntry) -> Vec<SeatConfig> {
        let (mut defaults, range) = (game.default_seats.clone(), game.spec.seats());
        if self.is_hosted {
            defaults.resize(defaults.len().max(2).min(*range.end()), HUMAN);
            let remote = defaults.len().min(2) - 1;
            defaults[remote] = SeatRecord::REMOTE;
        }
        let mut count = defaults.len();
        if range.start() < range.end() {
            let counts = range.map(|count| count.to_string()).collect();
            let field =
                Field::choice("Seats", &count.to_string(), counts, "The number of players.");
            count = fields.add_parsed(field).unwrap_or(count);
        }
        let programs = self.programs.iter().filter(|(_, program)| program.plays(game.name()));
        let players = [HUMAN, SeatRecord::REMOTE].into_iter().chain(game.agent_names());
        let players = players.map(String::from).chain(programs.map(|(name, _)| name.clone()));
        let players: Vec<_> = players.unique().collect();
        let help = "A human plays at this terminal, and a remote player joins over the network. \
                    The others are agents.";
        let strongest = game.agent_names().last().unwrap_or(HUMAN);

        let add_seat = |seat: Seat| {
            let (number, default) =
                (seat.index() + 1, defaults.get(seat.index()).unwrap_or(&strongest));
            let label = format!("Seat {number}");
            let player = fields.add(Field::choice(&label, default, players.clone(), help));
            fields.claim_source(format!("{label} {player}"));
            let help = "The name that the other players see.";
            let name = Field::text(&format!("  Name {number}"), Name::of_seat(seat).as_str(), help);
            let name = if player == HUMAN { fields.add_parsed(name) } else { None };
            SeatConfig { name, ..SeatConfig::of_player(Located::argument(&label, &player)) }
        };
        Seat::all(count).map(add_seat).collect()
    }
}

impl FormSpec for MatchForm {
    fn captions(&self) -> (&'static str, &'static str) {
        if self.is_hosted { ("Host a match", "Listen") } else { ("New match", "Start") }
    }

    fn build(&mut self, games: &Games, fields: &mut Fields) -> Result<Choice, ConfigError> {
        let names = games.names();
        let default = self.game.or(names.first().copied()).unwrap_or_default();
        let choices = names.into_iter().map(String::from).collect();
        let game =
            games.get(&fields.add(Field::choice("Game", default, choices, "The game to play.")))?;
        if self.game.replace(game.name()) != Some(game.name()) {
            fields.reset_rest();
        }
        let mut config = MatchConfig::of_game(game.name().to_owned().into());
        config.seats = self.add_seats(fields, game);
        if config.seats.iter().any(|seat| seat.player.value == SeatRecord::REMOTE) {
            config.network.listen = Some(add_address(fields).to_string().into());
            config.network.password =
                fields.add_password("The password that others must give, if any.");
        }
        for option in game.options() {
            config.options.overlay(add_option(fields, &option));
        }
        config.clock = fields.add_parsed(Field::text(
            "Clock",
            "none",
            "The time for one action, such as 30s.",
        ));
        config.seed =
            fields.add_parsed(Field::text("Seed", "random", "The same seed gives the same match."));
        validate(games, game, &config)?;
        Ok(Choice::Play(config))
    }
}

/// Finds what is wrong with the options or the seats, and starts nothing.
fn validate(games: &Games, game: &Arc<GameEntry>, config: &MatchConfig) -> Result<(), ConfigError> {
    let (mut lineup, programs) = (Lineup::of(config.seats.clone()), Programs::new(games));
    lineup.seats.iter_mut().try_for_each(|seat| programs.find(seat))?;
    let options =
        game.with_preset(config.preset.as_ref(), game.read_folders(config.options.clone())?)?;
    PreparedMatch::new(game, &options, Seed(0), &lineup).map(drop)
}

fn add_address(fields: &mut Fields) -> SocketAddr {
    let choices = vec![THIS_MACHINE.into(), MY_NETWORK.into()];
    let help = "Who can connect. The connection is not encrypted.";
    let is_open = fields.add(Field::choice("Open to", THIS_MACHINE, choices, help)) == MY_NETWORK;
    let port = fields.add(Field::text("Port", &DEFAULT_PORT.to_string(), "0 picks a free port."));
    let port = if port.is_empty() { Ok(DEFAULT_PORT) } else { port.parse() };
    let port = fields.check(port.map_err(|_| "the port must be a number from 0 to 65535"));
    let ip = if is_open { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
    (ip, port.unwrap_or(DEFAULT_PORT)).into()
}

/// Returns the option as a table, which is empty if it is left at its default.
fn add_option(fields: &mut Fields, option: &OptionInfo) -> Node {
    let OptionInfo { key, description, choices, .. } = option;
    let default = option.default_text().unwrap_or_default();
    let value = fields.add(match choices.as_slice() {
        [] => Field::text(key, &default, description),
        _ => Field::choice(key, &default, choices.clone(), description),
    });
    if value.is_empty() || value == default {
        return Node::default();
    }
    let setting = format!("{key}={value}");
    fields.claim_source(format!("--set {setting}"));
    fields.check(Node::default().with_settings(&[setting])).unwrap_or_default()
}
