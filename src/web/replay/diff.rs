//! The change from one JSON value to the next, as `ReplayStep` in `assets/types.js` defines it.

use serde_json::{Map, Value};

/// None if they are equal.
pub fn between(old: &Value, new: &Value) -> Option<Value> {
    let changes: Map<String, Value> = match (old, new) {
        (Value::Object(old), Value::Object(new)) if old.keys().eq(new.keys()) => {
            let fields = old.values().zip(new);
            fields
                .filter_map(|(old, (key, new))| between(old, new).map(|it| (key.clone(), it)))
                .collect()
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            let items = old.iter().zip(new).enumerate();
            items
                .filter_map(|(index, (old, new))| {
                    between(old, new).map(|it| (index.to_string(), it))
                })
                .collect()
        }
        (_, Value::Object(_) | Value::Array(_)) => return Some(Value::Array(vec![new.clone()])),
        _ => return (old != new).then(|| new.clone()),
    };
    (!changes.is_empty()).then_some(Value::Object(changes))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_change_names_only_what_differs() {
        let old =
            json!({"same": [1], "rows": ["a", "b"], "list": [1], "item": {"x": 1}, "gone": {}});
        let new = json!({"same": [1], "rows": ["a", "c"], "list": [1, 2], "item": {"y": 1}, "gone": null});
        let change =
            json!({"rows": {"1": "c"}, "list": [[1, 2]], "item": [{"y": 1}], "gone": null});
        assert_eq!(between(&old, &new), Some(change));
        assert_eq!(between(&new, &new), None);
    }
}
