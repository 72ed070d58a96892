use std::collections::HashMap;

use super::choice::{lookup_key, unknown};
use super::{ConfigError, Node, Program};

/// Each error lists every declared setting, so their number must not grow with the input too.
const MAX_ERRORS: usize = 10;

/// An error for each of the first `given` settings that the program's `[settings]` lacks. A bare
/// command has no way to declare any, so it gets none.
pub fn unknown_settings(program: &Program, given: &Node) -> Vec<ConfigError> {
    let mut errors = Vec::new();
    if !program.is_command_line() {
        add_unknown_keys(&program.settings.clone().into(), given, &mut errors);
    }
    errors
}

fn add_unknown_keys(declared: &Node, given: &Node, errors: &mut Vec<ConfigError>) {
    let declared = declared.entries().unwrap_or_default();
    let by_name: HashMap<_, _> =
        declared.iter().map(|it| (lookup_key(&it.key.value), &it.node)).collect();
    for entry in given.entries().unwrap_or_default() {
        if errors.len() == MAX_ERRORS {
            return;
        }
        let key = &entry.key.value;
        if let Some(inner) = by_name.get(&lookup_key(key)) {
            // An empty table is there to be filled with any keys.
            if inner.entries().is_some_and(|keys| !keys.is_empty()) {
                add_unknown_keys(inner, &entry.node, errors);
            }
            continue;
        }
        let error = unknown("setting", key, declared.iter().map(|it| it.key.value.as_str()));
        let hint = "add it to `[settings]` in its agent.toml";
        errors.push(if declared.is_empty() { error.help(hint) } else { error });
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use serde_json::Value;

    use super::*;

    #[test]
    fn many_unknown_settings_give_few_errors() {
        let table = |prefix| Value::from_iter((0..50).map(|n| (format!("{prefix}{n}"), n)));
        let program = Program::new("bot", vec!["bot".into()], Path::new(".")).unwrap();
        let program = Program { settings: table("Depth-"), ..program };
        assert!(unknown_settings(&program, &table("depth_").into()).is_empty());
        assert_eq!(unknown_settings(&program, &table("width").into()).len(), MAX_ERRORS);
    }
}
