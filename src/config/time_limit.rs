use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Deserializer, de};

use super::same_name;

const MIN_TIME: Duration = Duration::from_millis(1);
const MAX_TIME: Duration = Duration::from_secs(365 * 24 * 60 * 60);
const EXPECTED: &str = "a time from 1ms to 365d with its unit, such as \"30s\", or \"none\"";

/// A duration such as `30s` or `1m 30s`, or `none` for no limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeLimit(pub Option<Duration>);

impl FromStr for TimeLimit {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match humantime::parse_duration(&text.to_lowercase()) {
            Ok(time) if (MIN_TIME..=MAX_TIME).contains(&time) => Ok(Self(Some(time))),
            _ if same_name(text, "none") => Ok(Self(None)),
            _ => Err(format!("expected {EXPECTED}")),
        }
    }
}

impl<'de> Deserialize<'de> for TimeLimit {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(TimeLimitVisitor)
    }
}

impl serde::Serialize for TimeLimit {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Some(time) => serializer.collect_str(&humantime::format_duration(time)),
            None => serializer.serialize_str("none"),
        }
    }
}

/// Reads a time that cannot be `none`.
pub(super) fn finite<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Duration, D::Error> {
    let limit = TimeLimit::deserialize(deserializer)?;
    limit.0.ok_or_else(|| de::Error::custom("this setting cannot be none; the maximum is \"365d\""))
}

struct TimeLimitVisitor;

impl de::Visitor<'_> for TimeLimitVisitor {
    type Value = TimeLimit;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(EXPECTED)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<TimeLimit, E> {
        text.parse().map_err(E::custom)
    }
}
