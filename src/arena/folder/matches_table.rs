//! `matches.csv`: a row for each match in the record.

use std::fs::File;
use std::io;
use std::path::Path;

use serde_json::json;

use super::{MATCHES, journal_name};
use crate::arena::files::{Readers, write_then_rename};
use crate::arena::report::csv_text;
use crate::arena::schedule::Draw;
use crate::arena::{History, Sample, Tournament};

const SEAT_COLUMNS: [&str; 5] = ["agent", "result", "rank", "score", "forfeit"];

pub struct MatchesTable {
    writer: csv::Writer<File>,
    /// The name and the version of each of the tournament's entries, as cells.
    agents: Vec<(String, String)>,
}

impl MatchesTable {
    /// Writes it anew. The old table stays until this one is whole.
    pub fn write(
        folder: &Path,
        tournament: &Tournament,
        draw: &Draw,
        history: &History,
    ) -> io::Result<Self> {
        write_then_rename(&folder.join(MATCHES), Readers::Owner, |file| {
            let mut table = Self { writer: csv::Writer::from_writer(file), agents: Vec::new() };
            table.add_agents(tournament);
            table.write_headings(tournament.players)?;
            for sample in history.samples() {
                table.add(draw, sample)?;
            }
            table.flush()?;
            Ok(table)
        })
    }

    pub fn add_agents(&mut self, tournament: &Tournament) {
        let agents = tournament.agents.iter().map(|entry| &entry.agent);
        let cells = agents.map(|it| (csv_text(it.name.as_str()).into(), it.version().to_string()));
        self.agents = cells.collect();
    }

    fn write_headings(&mut self, players: usize) -> io::Result<()> {
        let general = ["match", "seed", "actions", "journal"].map(String::from);
        let seats = (0..players).flat_map(|seat| SEAT_COLUMNS.map(|it| format!("{it}_{seat}")));
        let versions = (0..players).map(|seat| format!("version_{seat}"));
        Ok(self.writer.write_record(general.into_iter().chain(seats).chain(versions))?)
    }

    pub fn add(&mut self, draw: &Draw, sample: &Sample) -> io::Result<()> {
        let seed = draw.seed(&sample.agents, sample.round).0;
        for (number, seated, played) in sample.each(draw) {
            let mut row = [number, seed, played.actions].map(|it| it.to_string()).to_vec();
            row.push(journal_name(number));
            let mut entries = played.outcome.iter().flat_map(|outcome| outcome.seats());
            for agent in &seated {
                row.push(self.agents[agent.index()].0.clone());
                row.extend(entries.next().map_or_else(Default::default, |(_, entry)| {
                    [
                        json!(entry.standing.result).as_str().unwrap_or_default().to_owned(),
                        entry.standing.rank.to_string(),
                        entry.standing.score.to_string(),
                        entry.forfeit.map_or("", |cause| cause.name()).to_owned(),
                    ]
                }));
            }
            row.extend(seated.iter().map(|agent| self.agents[agent.index()].1.clone()));
            self.writer.write_record(row)?;
        }
        Ok(())
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}
