//! What the tests of several modules share.

use super::{Map, Maps, Options};

/// A map from its lines, with spaces between them.
pub fn map(lines: &str) -> Map {
    Map::try_from(lines.split(' ').map(String::from).collect::<Vec<_>>()).unwrap()
}

/// Options in which every monster room has these lines.
pub fn with_rooms(lines: &str) -> Options {
    Options { maps: Maps { monsters: vec![map(lines)], ..Maps::default() }, ..Options::default() }
}
