use super::{ConfigError, Node, Program, choose};

/// An error for each of the `given` settings that the program's `[settings]` lacks. A bare command
/// has no way to declare any, so it gets none.
pub fn unknown_settings(program: &Program, given: &Node) -> Vec<ConfigError> {
    if program.is_command_line() {
        return Vec::new();
    }
    unknown_keys(&program.settings.clone().into(), given)
}

fn unknown_keys(declared: &Node, given: &Node) -> Vec<ConfigError> {
    let declared = declared.entries().unwrap_or_default();
    let mut errors = Vec::new();
    for entry in given.entries().unwrap_or_default() {
        match choose("setting", &entry.key.value, declared.iter().map(|it| it.key.value.as_str())) {
            Ok(index) => {
                // An empty table is there to be filled with any keys.
                let inner = &declared[index].node;
                if inner.entries().is_some_and(|keys| !keys.is_empty()) {
                    errors.extend(unknown_keys(inner, &entry.node));
                }
            }
            Err(error) if declared.is_empty() => {
                errors.push(error.help("add it to `[settings]` in its agent.toml"));
            }
            Err(error) => errors.push(error),
        }
    }
    errors
}
