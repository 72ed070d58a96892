use itertools::Either;

use super::ConfigError;
use super::error::MAX_QUOTED_CHARS;
use crate::model::excerpt;

/// The similarity, from 0 to 1, at which a known name is suggested for an unknown one.
const MIN_SIMILARITY: f64 = 0.7;

fn normalized(name: &str) -> impl Iterator<Item = char> {
    let name = name.trim();
    // An arena looks up names for each match, and Unicode's case mapping is slow.
    let lowercase = if name.is_ascii() {
        Either::Left(name.bytes().map(|byte| char::from(byte.to_ascii_lowercase())))
    } else {
        Either::Right(name.chars().flat_map(char::to_lowercase))
    };
    lowercase.map(|c| if c == '-' { '_' } else { c })
}

/// Equal for two names exactly if they are the [same](same_name).
pub(super) fn lookup_key(name: &str) -> String {
    normalized(name).collect()
}

/// Whether two names match, ignoring letter case and treating `-` as `_`.
pub fn same_name(one: &str, other: &str) -> bool {
    one == other || normalized(one).eq(normalized(other))
}

/// The index of `given` in `known`. `kind` is the noun for the error message, such as "game".
pub fn choose<'a>(
    kind: &str,
    given: &str,
    known: impl IntoIterator<Item = &'a str, IntoIter: Clone>,
) -> Result<usize, ConfigError> {
    let known = known.into_iter();
    known.clone().position(|name| same_name(name, given)).ok_or_else(|| unknown(kind, given, known))
}

pub(super) fn unknown<'a>(
    kind: &str,
    given: &str,
    known: impl Iterator<Item = &'a str>,
) -> ConfigError {
    let given = excerpt(given, MAX_QUOTED_CHARS);
    let known: Vec<_> = known.collect();
    let similarity = |name: &str| strsim::jaro_winkler(&lookup_key(name), &lookup_key(&given));
    let nearest = known.iter().max_by(|a, b| similarity(a).total_cmp(&similarity(b)));
    let choices = format!("the choices are {}", known.join(", "));
    let help = match nearest {
        None => format!("no {kind} can be given here"),
        Some(name) if similarity(name) >= MIN_SIMILARITY => {
            format!("did you mean `{name}`? ({choices})")
        }
        Some(_) => choices,
    };
    ConfigError::new(format!("unknown {kind} `{given}`")).help(help)
}

#[cfg(test)]
mod tests {
    use super::*;

    const GAMES: [&str; 2] = ["naval-war", "battleship"];

    #[test]
    fn case_and_underscores_do_not_matter() {
        assert_eq!(choose("game", " Naval_WAR", GAMES).unwrap(), 0);
    }

    #[test]
    fn only_a_near_name_is_suggested() {
        let error = |given| choose("game", given, GAMES).unwrap_err().to_string();
        assert!(error("batleship").contains("did you mean `battleship`?"));
        assert_eq!(error("go"), "unknown game `go`; the choices are naval-war, battleship");
    }
}
