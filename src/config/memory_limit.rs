use std::str::FromStr;

use bytesize::ByteSize;
use serde::Deserialize;
use serde_json::Value;

/// A size such as `512 MiB`, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Value")]
pub struct MemoryLimit(pub u64);

impl FromStr for MemoryLimit {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let size = text.parse::<ByteSize>().ok().filter(|&size| size >= ByteSize::mb(1));
        size.map(|size| Self(size.as_u64()))
            .ok_or("expected a size of at least 1 MB with its unit, such as \"512 MiB\"")
    }
}

impl TryFrom<Value> for MemoryLimit {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        value.as_str().unwrap_or_default().parse()
    }
}
