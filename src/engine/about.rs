use std::ops::RangeInclusive;

use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

use super::Registration;
use crate::model::{Data, Game, Ranking};

/// What `list` says of a game.
pub struct GameInfo {
    pub summary: &'static str,
    pub seats: RangeInclusive<usize>,
    pub default_seats: Vec<&'static str>,
    pub score: Ranking,
    pub options: Vec<OptionInfo>,
    /// For `check`.
    pub trial_options: Value,
    pub agents: Vec<AgentInfo>,
}

pub struct AgentInfo {
    pub name: &'static str,
    pub summary: &'static str,
    pub settings: Vec<OptionInfo>,
}

/// One option or setting.
pub struct OptionInfo {
    /// Dotted, as `--set` takes it.
    pub key: String,
    default: Value,
    /// The field's doc comment.
    pub description: String,
    /// All of its values, if they are few.
    pub choices: Vec<String>,
}

impl OptionInfo {
    /// The default as `--set` would take it, unless there is none.
    pub fn default_text(&self) -> Option<String> {
        let text = self.default.as_str().map_or_else(|| self.default.to_string(), String::from);
        (!self.default.is_null()).then_some(text)
    }

    pub(super) fn all<T: Data + Default>() -> Vec<Self> {
        Self::of::<T>(&json!(T::default()))
    }

    fn of<T: Data>(defaults: &Value) -> Vec<Self> {
        let settings = SchemaSettings::default().with(|settings| settings.inline_subschemas = true);
        let schema = settings.into_generator().into_root_schema_for::<T>();
        let mut options = Vec::new();
        collect("", defaults, schema.as_value(), &mut options);
        options
    }
}

fn collect(prefix: &str, defaults: &Value, schema: &Value, options: &mut Vec<OptionInfo>) {
    for (name, default) in defaults.as_object().into_iter().flatten() {
        let (key, schema) = (format!("{prefix}{name}"), &schema["properties"][name]);
        if default.is_object() {
            collect(&format!("{key}."), default, schema, options);
        } else {
            let description = schema["description"].as_str().unwrap_or_default().replace('\n', " ");
            options.push(OptionInfo {
                key,
                default: default.clone(),
                description,
                choices: choices(schema),
            });
        }
    }
}

fn choices(schema: &Value) -> Vec<String> {
    let name = |value: &Value| value.get("const").unwrap_or(value).as_str().map(String::from);
    match schema.get("oneOf").or(schema.get("enum")).and_then(Value::as_array) {
        Some(variants) => variants.iter().map(name).collect::<Option<_>>().unwrap_or_default(),
        None if schema["type"] == "boolean" => vec!["false".into(), "true".into()],
        None => Vec::new(),
    }
}

impl<G: Game> Registration<G> {
    pub(super) fn describe(&self) -> GameInfo {
        let agents = self.agents.iter().map(|agent| AgentInfo {
            name: agent.name,
            summary: agent.summary,
            settings: (agent.settings)(),
        });
        let mut defaults = json!(G::Options::default());
        self.folder_options.iter().for_each(|folder| defaults[folder.key] = Value::Null);
        GameInfo {
            summary: self.summary,
            seats: G::seats(),
            default_seats: self.default_seats.clone(),
            score: G::SCORE_RANKING,
            options: OptionInfo::of::<G::Options>(&defaults),
            trial_options: self.trial_options.clone(),
            agents: agents.collect(),
        }
    }
}
