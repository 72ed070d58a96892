//! The form for a new match.

use std::path::PathBuf;

use itertools::Itertools;

use super::questionnaire::{Layout, Sheet};
use crate::config::Program;
use crate::engine::{Catalog, GameInfo, HUMAN, OptionInfo};
use crate::journal::SeatRecord;
use crate::model::{Name, Seat};
use crate::tui::screen::Field;
use crate::wire::DEFAULT_PORT;

const EVERYONE: &str = "my network";

pub struct MatchForm {
    /// The game whose fields are laid out.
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

    /// Says whether a seat is remote.
    fn ask_seats(&self, sheet: &mut Sheet, game: &str, about: &GameInfo) -> bool {
        let mut usual = about.default_seats.clone();
        if self.is_hosted {
            usual.resize(usual.len().max(2).min(*about.seats.end()), HUMAN);
            let guest = usual.len().min(2) - 1;
            usual[guest] = SeatRecord::REMOTE;
        }
        let mut count = usual.len();
        if about.seats.start() < about.seats.end() {
            let counts = about.seats.clone().map(|count| count.to_string()).collect();
            let field = Field::choice("Seats", &count.to_string(), counts, "How many play.");
            count = sheet.ask(field).parse().unwrap_or(count);
        }
        let programs = self.programs.iter().filter(|(_, program)| program.plays(game));
        let players = [HUMAN, SeatRecord::REMOTE].into_iter();
        let players = players.chain(about.agents.iter().map(|agent| agent.name));
        let players = players.chain(programs.map(|(name, _)| name.as_str()));
        let players: Vec<_> = players.unique().map(String::from).collect();
        let help = "A human plays at this terminal, and a remote player joins over the network. \
                    The others are agents.";
        let strongest = about.agents.last().map_or(HUMAN, |agent| agent.name);

        let mut has_guest = false;
        for seat in Seat::all(count) {
            let (number, usual) = (seat.index() + 1, usual.get(seat.index()).unwrap_or(&strongest));
            let player =
                sheet.ask(Field::choice(&format!("Seat {number}"), usual, players.clone(), help));
            has_guest |= player == SeatRecord::REMOTE;
            let name = Field::text(
                &format!("  Name {number}"),
                Name::of_seat(seat).as_str(),
                "What the others see.",
            );
            ask_name(sheet, &player, name);
        }
        has_guest
    }
}

/// Only a person is asked for one.
fn ask_name(sheet: &mut Sheet, player: &str, name: Field) {
    let name = (player == HUMAN).then(|| sheet.ask(name)).filter(|name| !name.is_empty());
    sheet.word(format!("--seat={}{player}", name.map(|name| name + "=").unwrap_or_default()));
}

impl Layout for MatchForm {
    fn captions(&self) -> (&'static str, &'static str) {
        if self.is_hosted { ("Host a match", "Listen") } else { ("New match", "Start") }
    }

    fn lay_out(&mut self, catalog: &Catalog, sheet: &mut Sheet) {
        let names: Vec<_> = catalog.games().map(|game| game.name().to_owned()).collect();
        let usual = self.game.or(names.first().map(String::as_str)).unwrap_or_default().to_owned();
        let chosen = sheet.ask(Field::choice("Game", &usual, names, "What to play."));
        let Some(game) = catalog.games().find(|game| game.name() == chosen) else { return };
        if self.game.replace(game.name()) != Some(game.name()) {
            sheet.start_afresh();
        }
        sheet.word("play");
        sheet.word(game.name());

        let about = game.about();
        if self.ask_seats(sheet, game.name(), &about) {
            ask_network(sheet);
        }
        about.options.iter().for_each(|option| ask_option(sheet, option));
        sheet
            .flag("--clock", Field::text("Clock", "none", "The time for one action, such as 30s."));
        sheet.flag("--seed", Field::text("Seed", "random", "A number that decides all chance."));
    }
}

fn ask_network(sheet: &mut Sheet) {
    let reaches = vec!["this machine".into(), EVERYONE.into()];
    let help = "Who can connect. The link is not encrypted.";
    if sheet.ask(Field::choice("Open to", "this machine", reaches, help)) == EVERYONE {
        sheet.word("--lan");
    }
    let port = sheet.ask(Field::text("Port", &DEFAULT_PORT.to_string(), "0 picks a free one."));
    if !port.is_empty() {
        sheet.word(format!("--listen=:{}", port.replace(':', "")));
    }
    sheet.flag("--password", Field::secret("Password", "What guests must give, if anything."));
}

fn ask_option(sheet: &mut Sheet, option: &OptionInfo) {
    let OptionInfo { key, description, choices, .. } = option;
    let default = option.default_text().unwrap_or_default();
    let value = sheet.ask(match choices.as_slice() {
        [] => Field::text(key, &default, description),
        _ => Field::choice(key, &default, choices.clone(), description),
    });
    if !value.is_empty() && value != default {
        sheet.word(format!("--set={key}={value}"));
    }
}
