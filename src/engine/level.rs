//! What a person would call the same challenge: a preset, and the options that differ from it.

use itertools::Itertools;
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::{GameEntry, is_person};
use crate::journal::SeatRecord;

/// The level of the default options, where no preset has them.
const STANDARD: &str = "standard";
/// A longer value is named by its hash.
const MAX_VALUE_BYTES: usize = 24;

/// Such as `fair` or `fair, size=12`, by the nearest preset. An option that `options` lacks, since
/// it is newer than their journal, counts as its default.
pub fn name(game: &GameEntry, options: &Value) -> String {
    let presets = game.presets.iter().map(|preset| (Some(preset.name), &preset.options));
    let named = presets.chain([(None, &Value::Null)]).map(|(name, preset)| {
        let mut changes = Vec::new();
        list_changes("", [&*game.default_options, preset, options].map(Some), &mut changes);
        (name, changes)
    });
    let (name, changes) = named.min_by_key(|(_, changes)| changes.len()).unwrap_or_default();
    let name = name.or(changes.is_empty().then_some(STANDARD));
    name.map(String::from).into_iter().chain(changes).join(", ")
}

/// An agent by what it is, with any settings of its own, and a person by name.
pub fn player(game: &GameEntry, seat: &SeatRecord) -> String {
    let settings = match game.agents.iter().find(|agent| agent.name == seat.player) {
        Some(agent) => {
            let changed = agent.settings().into_iter().filter_map(|setting| {
                let path = format!("/{}", setting.key.replace('.', "/"));
                let value = seat.settings.pointer(&path).filter(|it| **it != setting.default)?;
                Some(format!("{}={}", setting.key, shown(value)))
            });
            changed.collect_vec()
        }
        None if seat.settings.as_object().is_none_or(|all| all.is_empty()) => Vec::new(),
        None => vec![shown(&seat.settings)],
    };
    match seat.name.as_ref().filter(|_| is_person(&seat.player)) {
        Some(name) => name.to_string(),
        None if settings.is_empty() => seat.player.clone(),
        None => format!("{}[{}]", seat.player, settings.join(",")),
    }
}

/// Lists where the options differ from the preset, both laid over the default.
fn list_changes(key: &str, values: [Option<&Value>; 3], changes: &mut Vec<String>) {
    let [default, preset, given] = values;
    if let (Some(Value::Object(fields)), None | Some(Value::Object(_))) = (default, given) {
        let extra = given.and_then(Value::as_object).into_iter().flat_map(|given| given.keys());
        for name in fields.keys().chain(extra.filter(|name| !fields.contains_key(*name))) {
            let key = if key.is_empty() { name.clone() } else { format!("{key}.{name}") };
            list_changes(&key, values.map(|value| value?.get(name)), changes);
        }
    } else if let Some(value) = given.or(default).filter(|&it| Some(it) != preset.or(default)) {
        let key = if key.is_empty() { "options" } else { key };
        changes.push(format!("{key}={}", shown(value)));
    }
}

fn shown(value: &Value) -> String {
    let text = value.as_str().map_or_else(|| value.to_string(), String::from);
    if text.len() <= MAX_VALUE_BYTES {
        return text;
    }
    format!("custom-{}", hex::encode(&Sha256::digest(text)[..3]))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn changes(preset: Value, given: Value) -> Vec<String> {
        let default = json!({"size": 8, "ship": {"hp": 10, "speed": 1}, "maps": ["a"]});
        let mut changes = Vec::new();
        list_changes("", [&default, &preset, &given].map(Some), &mut changes);
        changes
    }

    #[test]
    fn an_option_that_an_old_journal_lacks_counts_as_its_default() {
        assert!(changes(Value::Null, json!({"size": 8})).is_empty());
        assert_eq!(changes(json!({"ship": {"hp": 20}}), json!({"size": 8})), ["ship.hp=10"]);
    }

    #[test]
    fn only_what_differs_from_the_preset_is_named() {
        let given = json!({"size": 12, "ship": {"hp": 20, "speed": 3}, "maps": ["a"]});
        assert_eq!(changes(json!({"size": 12, "ship": {"hp": 20}}), given), ["ship.speed=3"]);
    }

    #[test]
    fn long_values_are_told_apart_by_short_names() {
        let [one, other] =
            ["b", "c"].map(|map| changes(Value::Null, json!({"maps": [map.repeat(99)]})).concat());
        assert!(one != other && one.starts_with("maps=custom-") && one.len() == 18, "{one}");
    }
}
