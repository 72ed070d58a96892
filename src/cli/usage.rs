//! What to type, after the two mistakes that a new user makes first.

use clap::error::{ContextKind, ContextValue, Error, ErrorKind};
use itertools::Itertools;

use super::output::command_name;
use crate::config::same_name;
use crate::registry::Catalog;

/// Adds a command to type to an error about a game in place of a command, or about a missing game.
pub fn explain(mut error: Error, catalog: &Catalog) -> Error {
    let (games, playhouse) = (catalog.games.names(), command_name());
    let tip = match (error.kind(), error.get(ContextKind::InvalidSubcommand)) {
        (ErrorKind::InvalidSubcommand, Some(ContextValue::String(typed))) => {
            let Some(game) = games.iter().find(|game| same_name(game, typed)) else { return error };
            error.remove(ContextKind::SuggestedSubcommand);
            format!("to play {game}, type: {playhouse} play {game}")
        }
        (ErrorKind::MissingRequiredArgument, _) if lacks_game(&error) => {
            let command = std::env::args_os().nth(1).unwrap_or_default();
            let command = command.display();
            let mut lines = games.iter().map(|game| format!("    {playhouse} {command} {game}"));
            format!("name a game, as in one of these:\n{}", lines.join("\n"))
        }
        _ => return error,
    };
    error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    error
}

fn lacks_game(error: &Error) -> bool {
    let Some(ContextValue::Strings(missing)) = error.get(ContextKind::InvalidArg) else {
        return false;
    };
    missing.iter().any(|argument| argument.starts_with("<GAME"))
}
