//! The fields that say who plays.

use itertools::Itertools;

use super::seating::{People, usual_agent};
use super::{Hosting, Setup, SetupFields};
use crate::cli::menu::form::{Alternative, Fields};
use crate::config::{Located, SeatConfig};
use crate::engine::{AgentRole, HUMAN, is_person};
use crate::journal::SeatRecord;
use crate::model::{Name, Seat};
use crate::text::sentence;

/// Who has the seats that people leave.
#[derive(Clone, PartialEq)]
enum Agents {
    None,
    All(String),
    Mixed,
}

impl SetupFields {
    pub(super) fn agents(&self) -> impl Iterator<Item = &str> {
        let built_in = self.game.agents.iter().map(|agent| -> &str { agent.name });
        built_in.chain(self.programs.iter().map(String::as_str)).unique()
    }

    pub fn has_remote_seat(&self) -> bool {
        People::among(&self.setup.players).remote > 0
    }

    pub fn has_seat_here(&self) -> bool {
        People::among(&self.setup.players).here > 0
    }

    /// Offers the levels. Any other agent is listed only once it has been chosen for a seat.
    pub(super) fn add_agent(&mut self, fields: &mut Fields) {
        let (game, people) = (&self.game, People::among(&self.setup.players));
        if game.spec.is_single_player() {
            return;
        }
        let current =
            match self.setup.players.iter().filter(|it| !is_person(it)).dedup().collect_vec()[..] {
                [] => Agents::None,
                [agent] => Agents::All(agent.clone()),
                _ => Agents::Mixed,
            };
        let mut offered = Vec::new();
        if game.spec.seats().contains(&people.count()) {
            offered.push(Agents::None);
        }
        if people.count() < *game.spec.seats().end() {
            offered.extend(game.agent_levels().map(|(agent, _)| Agents::All(agent.into())));
        }
        let mut alternatives = offered.into_iter().map(|it| self.describe(it)).collect_vec();
        if alternatives.iter().all(|it| it.value != current) {
            alternatives.push(self.describe(current.clone()));
        }
        let help = match game.agent_role {
            AgentRole::Opponent => "How well the computer plays, in the seats that people leave.",
            AgentRole::Companion => "A computer player on your side.",
        };
        self.setup.agent =
            match fields.choice(game.agent_role.label(), &current, alternatives, help) {
                Some(Agents::All(agent)) => Some(agent),
                Some(Agents::None) => None,
                Some(Agents::Mixed) | None => return,
            };
        // The seats keep their order, if their number stays.
        let seated = people.seat_with(self.setup.agent.as_deref(), game);
        match self.setup.agent.as_ref().filter(|_| seated.len() == self.setup.players.len()) {
            Some(agent) => {
                for player in self.setup.players.iter_mut().filter(|it| !is_person(it)) {
                    player.clone_from(agent);
                }
            }
            None => self.setup.players = seated,
        }
    }

    fn describe(&self, agents: Agents) -> Alternative<Agents> {
        let (label, note) = match &agents {
            Agents::None => ("None", "No computer player."),
            Agents::Mixed => ("Mixed", "As the seats under Advanced say."),
            Agents::All(name) => {
                let entry = self.game.agents.iter().find(|agent| agent.name == name);
                let label = self.game.agent_level(name).unwrap_or(name);
                (label, entry.map_or("A program in ./agents.", |agent| agent.summary))
            }
        };
        let (label, note) = (label.to_owned(), sentence(note));
        Alternative::new(agents, label).with_note(note)
    }

    pub(super) fn add_people(&mut self, fields: &mut Fields) {
        let (spec, current) = (self.game.spec, People::among(&self.setup.players));
        if spec.is_single_player() {
            return;
        }
        let max = *spec.seats().end();
        let can_share = self.hosting != Hosting::Server && !spec.is_real_time();
        let here = (1..=if can_share { max } else { 1 }).map(|here| People { here, remote: 0 });
        let mut offered =
            here.chain((1..max).map(|remote| People { here: 1, remote })).collect_vec();
        if !offered.contains(&current) {
            offered.push(current);
        }
        let alternatives = offered.into_iter().map(|it| Alternative::new(it, it.label())).collect();
        let help = "People can take turns at this terminal, or join from their own.";
        let help = if can_share { help } else { "Each friend joins from a terminal of their own." };
        if let Some(people) = fields.choice("People", &current, alternatives, help) {
            self.setup.players = people.seat_with(self.setup.agent.as_deref(), &self.game);
        }
    }

    /// Adds a field for each person at this terminal, and returns a name for each seat.
    pub fn add_names(&mut self, fields: &mut Fields, own_name: &mut String) -> Vec<Option<Name>> {
        let players = &self.setup.players;
        let others = People::among(players).here.saturating_sub(1);
        self.setup.other_names.resize(others, String::new());
        let mut names = [own_name].into_iter().chain(&mut self.setup.other_names).enumerate();
        let add = |(seat, player): (Seat, &String)| {
            let (index, name) = if player == HUMAN { names.next()? } else { return None };
            let label = match index {
                0 => "Your name".into(),
                _ => format!("Name in seat {}", seat.index() + 1),
            };
            let help = "The name that the other players see.";
            fields.parsed(&label, name, Name::of_seat(seat).as_str(), help)
        };
        Seat::all(players.len()).zip(players).map(add).collect()
    }

    pub(super) fn add_seats(&mut self, fields: &mut Fields) -> Vec<SeatConfig> {
        let range = self.game.spec.seats();
        if range.start() < range.end() {
            let counts = range.map(|count| Alternative::new(count, count.to_string())).collect();
            let Setup { players, agent, .. } = &mut self.setup;
            if let Some(count) =
                fields.choice("Seats", &players.len(), counts, "The number of players.")
            {
                players.resize(count, agent.as_deref().unwrap_or(usual_agent(&self.game)).into());
            }
        }
        (0..self.setup.players.len()).map(|index| self.add_seat(fields, index)).collect()
    }

    fn add_seat(&mut self, fields: &mut Fields, index: usize) -> SeatConfig {
        let people = [
            (HUMAN, "A person at this terminal"),
            (SeatRecord::REMOTE, "A friend over the network"),
        ];
        let people = people.map(|(player, label)| Alternative::new(player.to_owned(), label));
        let agents =
            self.agents().map(|it| Alternative::new(it.to_owned(), self.game.agent_label(it)));
        let alternatives = people.into_iter().chain(agents).collect();
        let (label, player) = (format!("Seat {}", index + 1), &mut self.setup.players[index]);
        if let Some(chosen) = fields.choice(&label, player, alternatives, "A person, or an agent.")
        {
            *player = chosen;
        }
        fields.claim_source(format!("{label} {player}"));
        SeatConfig::of_player(Located::argument(&label, player))
    }
}
