use serde_json::{Value, json};

use super::{Dialogue, Reply, Scene, Text};
use crate::model::{Game, Illegal};

const LISTED_ACTIONS: usize = 12;

/// The dialogue of a game that brings none: it shows views and events as their fields.
pub struct PlainDialogue;

impl<G: Game> Dialogue<G> for PlainDialogue {
    fn help(&self, scene: Scene<'_, G>) -> Text {
        Text::from(possible::<G>(scene.view, usize::MAX))
    }

    fn draw(&self, scene: Scene<'_, G>) -> Text {
        let mut text = Text::new();
        match json!(scene.view) {
            Value::Object(fields) => {
                for (key, value) in &fields {
                    text.plain(format_args!("{key}:{}\n", block(value)));
                }
            }
            other => drop(text.plain(block(&other))),
        }
        text
    }

    fn tell(&self, _scene: Scene<'_, G>, event: &G::Event) -> Text {
        let Value::Object(mut fields) = json!(event) else { return Text::new() };
        let mut text = Text::from(inline(&fields.shift_remove("type").unwrap_or_default()));
        for (key, value) in &fields {
            text.plain(format_args!(" {key}={}", inline(value)));
        }
        text
    }

    fn begin(&mut self, scene: Scene<'_, G>) -> Reply<G::Action> {
        let mut lead = self.draw(scene);
        lead.append(possible::<G>(scene.view, LISTED_ACTIONS).into());
        Reply::ask(lead, "Action")
    }

    fn answer(&mut self, _scene: Scene<'_, G>, entry: &str) -> Result<Reply<G::Action>, Illegal> {
        entry.parse::<G::Action>().map(Reply::Act).map_err(|why| Illegal::new(why.to_string()))
    }
}

fn possible<G: Game>(view: &G::View, most: usize) -> String {
    let legal = G::legal(view);
    let listed: Vec<_> = legal.iter().take(most).map(ToString::to_string).collect();
    match legal.len() {
        0 => "No action is possible now.".into(),
        all if all > most => format!("Possible: {} (`help` lists all {all})", listed.join(" | ")),
        _ => format!("Possible: {}", listed.join(" | ")),
    }
}

/// A list of rows goes one to a line, so that a grid reads as one.
fn block(value: &Value) -> String {
    match value {
        Value::Array(rows) if rows.iter().all(|row| row.is_string() || row.is_array()) => {
            rows.iter().map(|row| format!("\n  {}", inline(row))).collect()
        }
        other => format!(" {}", inline(other)),
    }
}

fn inline(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
