//! The parsers of single files.

use std::fs;
use std::path::Path;

use serde_json::json;

use super::CATALOG;
use crate::config::{
    ArenaConfig, ConfigError, MatchConfig, Node, Program, SeatConfig, ServerConfig, decode_text,
};
use crate::engine::{Import, Lineup, PreparedMatch, RANDOM, Replay, records};
use crate::journal::{
    Hosting, JournalError, JournalSummary, LatestSetup, LogFolder, Mode, ParsedJournal, Record,
};
use crate::model::{OutputLevel, Seed};
use crate::web::saved_replay;

/// A longer wait is valid, and only takes the fuzzer's time.
const MAX_TICKS: u64 = 2000;

/// A file for `play`, `serve`, `arena` and an agent, and each of its lines as a `--set`.
pub fn config(bytes: &[u8]) {
    with_file("agent.toml", bytes, |path| {
        report(MatchConfig::load(path).and_then(|config| {
            let game = CATALOG.games.find(&config.game)?;
            start(game.name(), &game.with_preset(config.preset.as_ref(), config.options)?)
        }));
        report(ServerConfig::load(path));
        report(ArenaConfig::load(path));
        report(Program::load(path));
    });
    let text = decode_text(bytes);
    let settings = Node::default().with_settings(&text.lines().collect::<Vec<_>>());
    for game in CATALOG.games.names() {
        report(settings.clone().and_then(|options| start(game, &options)));
    }
}

/// A dungeon's map, for each kind of room in turn.
pub fn map(bytes: &[u8]) {
    for kind in ["start", "monsters", "shop", "boss"] {
        with_file(&format!("{kind}/map.txt"), bytes, |path| {
            let options = Node::from(json!({"maps": path.ancestors().nth(2)}));
            let game = CATALOG.games.get("dungeon").expect("it is bundled");
            report(
                game.local_options(None, options).and_then(|options| start("dungeon", &options)),
            );
        });
    }
}

/// A game's own save. What is read must be written so that it reads the same.
pub fn save(bytes: &[u8]) {
    let written = |bytes: &[u8]| {
        let import = Import::read(&CATALOG.games, bytes).ok()?;
        let prepared = PreparedMatch::import(import, Seed(0), &Lineup::of(Vec::new()));
        prepared
            .expect("the default seats")
            .header(Hosting::offline(Mode::Play))
            .start
            .map(|save| save.0)
    };
    if let Some(first) = written(bytes) {
        assert_eq!(written(&first), Some(first));
    }
}

/// A journal, as `resume`, `replay`, `stats` and a server's start read it.
pub fn journal(bytes: &[u8]) {
    with_file("match.jsonl", bytes, |path| {
        JournalSummary::read(path).ok();
        LatestSetup::read(path).map(|setup| setup.names()).ok();
        let folder = LogFolder::new(path.with_file_name(""));
        records::all(&[folder], &CATALOG.games.iter().map(|it| &**it).collect::<Vec<_>>());
        replay(path).map_err(|error| error.to_string()).ok();
    });
}

fn replay(path: &Path) -> Result<(), JournalError> {
    let journal = ParsedJournal::read(path)?;
    let ticks = journal.records.iter().map(|(_, record)| match record {
        Record::Ticks { n } => u64::from(*n),
        _ => 0,
    });
    if ticks.sum::<u64>() <= MAX_TICKS {
        let game = CATALOG.games.of_journal(&journal)?;
        Replay::new(game, &journal)?.into_report()?;
        saved_replay(&CATALOG.web_game(game), &journal, OutputLevel::All).ok();
    }
    Ok(())
}

fn start(game: &str, options: &Node) -> Result<PreparedMatch, ConfigError> {
    let game = CATALOG.games.get(game)?;
    let lineup = Lineup::of(vec![SeatConfig::named(RANDOM); game.default_seats.len()]);
    PreparedMatch::new(game, options, Seed(0), &lineup)
}

/// Drawing an error's place in its file can fail too.
fn report<T>(result: Result<T, ConfigError>) {
    if let Err(error) = result {
        error.report();
    }
}

fn with_file(name: &str, bytes: &[u8], work: impl FnOnce(&Path)) {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let path = folder.path().join(name);
    fs::create_dir_all(path.with_file_name("")).and_then(|()| fs::write(&path, bytes)).expect(name);
    work(&path);
}
