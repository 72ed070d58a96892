//! Where a match starts: from its seed, or from a save in the game's own format.

use serde_json::Value;

use super::Registration;
use crate::config::Node;
use crate::journal::{Header, JournalError, ParsedJournal, Save};
use crate::model::{BadSave, Game};
use crate::runtime::MatchState;

impl<G: Game> Registration<G> {
    /// The position before a journal's first action.
    pub(super) fn opening(&self, journal: &ParsedJournal) -> Result<MatchState<G>, JournalError> {
        self.opening_of(&journal.header).map_err(|problem| journal.damage(1, problem))
    }

    fn opening_of(&self, header: &Header) -> Result<MatchState<G>, String> {
        if header.rules != G::RULES {
            let (theirs, ours) = (header.rules, G::RULES);
            return Err(format!("it needs rules {theirs}, and this playhouse has rules {ours}"));
        }
        let Some(Save(start)) = &header.start else {
            let options = Node::from(Value::clone(&header.options)).read_over_default();
            let options = options.map_err(|error| error.to_string())?;
            return MatchState::new(options, header.seats, header.seed)
                .map_err(|it| it.to_string());
        };
        let loaded = self.load(start).filter(|_| header.seats == *G::seats().start());
        let loaded = loaded.ok_or("such a match cannot have an imported `start`")?;
        loaded.map_err(|bad| format!("its `start` is no save, at {bad}"))
    }

    /// The position in a save. None if the game has no such files.
    pub(super) fn load(&self, file: &[u8]) -> Option<Result<MatchState<G>, BadSave>> {
        let read = self.save_format.as_ref()?.read(file);
        Some(read.map(|(options, game)| MatchState::of(options, game, *G::seats().start())))
    }

    pub(super) fn save(&self, position: &MatchState<G>) -> Option<Save> {
        self.save_format.as_ref().map(|format| Save(format.write(&position.game)))
    }
}
