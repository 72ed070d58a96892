//! What encoders in other languages write for ordinary values.

use std::fmt;

use serde::de::{Deserialize, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

/// A double holds every whole number up to this size exactly.
const MAX_EXACT: f64 = (1_u64 << 53) as f64;

/// A value in which whole floats have become integers, and in which MessagePack extensions, such
/// as JavaScript's `undefined`, count as absent.
pub struct Normalized(pub Option<Value>);

impl<'de> Deserialize<'de> for Normalized {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Normalizer).map(Self)
    }
}

struct Normalizer;

impl<'de> Visitor<'de> for Normalizer {
    type Value = Option<Value>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON value")
    }

    fn visit_unit<E: Error>(self) -> Result<Self::Value, E> {
        Ok(Some(Value::Null))
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<Self::Value, E> {
        Ok(Some(value.into()))
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<Self::Value, E> {
        Ok(Some(value.into()))
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<Self::Value, E> {
        Ok(Some(value.into()))
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<Self::Value, E> {
        let is_whole = value.fract() == 0.0 && value.abs() <= MAX_EXACT;
        Ok(Some(if is_whole { (value as i64).into() } else { value.into() }))
    }

    fn visit_str<E: Error>(self, value: &str) -> Result<Self::Value, E> {
        Ok(Some(value.into()))
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(
        self,
        extension: D,
    ) -> Result<Self::Value, D::Error> {
        IgnoredAny::deserialize(extension).map(|_| None)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        let mut list = Vec::new();
        while let Some(Normalized(item)) = items.next_element()? {
            list.push(item.unwrap_or_default());
        }
        Ok(Some(list.into()))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
        let mut map = Map::new();
        while let Some((key, Normalized(value))) = entries.next_entry::<String, _>()? {
            map.extend(value.map(|value| (key, value)));
        }
        Ok(Some(map.into()))
    }
}
