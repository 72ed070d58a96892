use clap::Args;
use serde_json::{Map, Value};

use super::{Failure, output};
use crate::config::Located;
use crate::registry::Catalog;
use crate::wire::message_schemas;

const EXAMPLES: &str = "Examples:
  playhouse schema > schemas.json
  playhouse schema battleship";

/// Print JSON Schemas of the messages, and of each game's options, views and events
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Schema {
    /// Only those of this game
    game: Option<String>,
}

impl Schema {
    pub fn run(self, catalog: &Catalog) -> Result<(), Failure> {
        let schemas = match self.game {
            Some(game) => catalog.games.find(&Located::argument("schema", &game))?.schemas(),
            None => {
                let games: Map<_, _> =
                    catalog.games.iter().map(|game| (game.name().into(), game.schemas())).collect();
                Value::Object(
                    message_schemas().into_iter().chain([("games".into(), games.into())]).collect(),
                )
            }
        };
        output::print(&format!("{schemas:#}").into());
        Ok(())
    }
}
