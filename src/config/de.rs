//! A serde `Deserializer` for [`Node`]. Unlike those of TOML and JSON, it matches names loosely,
//! rejects unknown keys, and records where an error is.

use serde::de::value::{SeqDeserializer, StrDeserializer};
use serde::de::{DeserializeSeed, Deserializer, IntoDeserializer, MapAccess, Visitor};

use super::node::Value;
use super::table::Entry;
use super::{ConfigError, Node, choose};

type Read<T> = Result<T, ConfigError>;

impl<'de> Deserializer<'de> for &Node {
    type Error = ConfigError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        match &self.value {
            Value::Absent => visitor.visit_unit(),
            Value::Bool(flag) => visitor.visit_bool(*flag),
            Value::Number(number) => match (number.as_u64(), number.as_i64()) {
                (Some(natural), _) => visitor.visit_u64(natural),
                (_, Some(negative)) => visitor.visit_i64(negative),
                _ => visitor.visit_f64(number.as_f64().unwrap_or(f64::NAN)),
            },
            Value::Text(text) => visitor.visit_str(text),
            Value::List(items) => SeqDeserializer::new(items.iter()).deserialize_any(visitor),
            Value::Table(table) => {
                visitor.visit_map(Table { entries: table.entries(), keys: None })
            }
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        let Value::Text(text) = &self.value else { return self.deserialize_any(visitor) };
        let index = choose("value", text, ["true", "false", "on", "off", "yes", "no"])?;
        visitor.visit_bool(index % 2 == 0)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        if self.is_absent() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Read<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Read<V::Value> {
        let Some(entries) = self.entries() else {
            let help = format!("its keys are {}", keys.join(", "));
            return Err(ConfigError::new("expected a table").help(help));
        };
        visitor.visit_map(Table { entries, keys: Some(keys) })
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        match self.entries() {
            Some(entries) => visitor.visit_map(Table { entries, keys: None }),
            None => self.deserialize_any(visitor),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Read<V::Value> {
        match &self.value {
            Value::Text(text) => {
                let variant = variants[choose("value", text, variants.iter().copied())?];
                visitor.visit_enum(StrDeserializer::new(variant))
            }
            Value::Table(table) => {
                // The user's entry comes after the default one, which may be another variant.
                let entries = table.entries().last().map_or(&[][..], std::slice::from_ref);
                let table = Table { entries, keys: Some(variants) };
                visitor.visit_enum(serde::de::value::MapAccessDeserializer::new(table))
            }
            _ => Err(ConfigError::new(format!("expected one of {}", variants.join(", ")))),
        }
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf
        unit unit_struct seq tuple tuple_struct identifier ignored_any
    }
}

impl IntoDeserializer<'_, ConfigError> for &Node {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

struct Table<'a> {
    /// The entries whose values have not been read yet.
    entries: &'a [Entry],
    /// The only keys allowed, if the table is a struct.
    keys: Option<&'static [&'static str]>,
}

impl<'de> MapAccess<'de> for Table<'_> {
    type Error = ConfigError;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Read<Option<K::Value>> {
        let Some(Entry { key, .. }) = self.entries.first() else { return Ok(None) };
        let name = match self.keys {
            Some(keys) => choose("key", &key.value, keys.iter().copied()).map(|index| keys[index]),
            None => Ok(key.value.as_str()),
        };
        name.and_then(|name| seed.deserialize(StrDeserializer::new(name)))
            .map(Some)
            .map_err(|error| error.at(&key.origin))
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Read<V::Value> {
        let Entry { key, node } =
            self.entries.split_off_first().ok_or_else(|| ConfigError::new("a value has no key"))?;
        seed.deserialize(node).map_err(|error| error.under(&key.value).at(&node.origin))
    }
}

#[cfg(test)]
mod tests {
    use serde::{Deserialize, Serialize};

    use super::*;

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    enum Check {
        EndOfTurn,
        Immediate,
    }

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Ship {
        hp: u8,
        speed: u8,
    }

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Options {
        win_check: Check,
        slows: bool,
        ship: Ship,
    }

    impl Default for Options {
        fn default() -> Self {
            Self { win_check: Check::Immediate, slows: false, ship: Ship { hp: 100, speed: 1 } }
        }
    }

    fn read(settings: &[&str]) -> Read<Options> {
        Node::default().with_settings(settings)?.read_over_default()
    }

    #[test]
    fn settings_change_only_their_own_keys() {
        let options = read(&["Win-Check=END_OF_TURN", "ship.hp=5", "SHIP.HP = 7", "slows=on"]);
        let ship = Ship { hp: 7, speed: 1 };
        assert_eq!(options.unwrap(), Options { win_check: Check::EndOfTurn, slows: true, ship });
    }

    #[test]
    fn a_variant_with_data_replaces_the_default_one() {
        let mut choice = Node::from(serde_json::json!({"Ok": 1}));
        choice.overlay(serde_json::json!({"err": 2}).into());
        assert_eq!(choice.read::<Result<u8, u8>>().unwrap(), Err(2));
    }

    #[test]
    fn errors_name_the_key_in_plain_words() {
        let error = |setting| read(&[setting]).unwrap_err().to_string();
        assert!(error("ship.sped=2").contains("did you mean `speed`?"));
        assert!(error("ship.hp=300").contains("`hp`: 300 is out of range"));
        assert!(error("ship.hp=lots").contains("expected a whole number"));
        assert!(error("ship=3").contains("its keys are hp, speed"));
        assert!(error("slows").contains("KEY=VALUE"));
    }
}
