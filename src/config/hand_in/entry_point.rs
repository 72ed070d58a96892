//! Which of a hand-in's source files is its program.

use itertools::Itertools;

use super::source::Source;
use super::tree::depth;

const USUAL_NAMES: [&str; 6] = ["main", "__main__", "bot", "agent", "player", "index"];

/// The files that are equally likely to be the program. With one, it is obvious.
pub fn candidates<'a>(sources: &'a [Source<'a>]) -> Vec<&'a Source<'a>> {
    let mut left: Vec<_> =
        sources.iter().filter(|it| it.can_start || !it.language.is_compiled()).collect();
    prefer(&mut left, |it| !it.is_test);
    prefer(&mut left, |it| it.says_hello);
    prefer(&mut left, |it| it.can_start);
    left = left.into_iter().min_set_by_key(|it| depth(it.path));
    prefer(&mut left, |it| has_usual_name(it.stem()));
    let rivals = left.clone();
    prefer(&mut left, |it| {
        !rivals.iter().any(|other| other.path != it.path && other.imports(it.stem()))
    });
    left
}

/// Keeps those that pass the `test`, unless none does.
fn prefer(left: &mut Vec<&Source<'_>>, test: impl Fn(&Source<'_>) -> bool) {
    if left.iter().any(|it| test(it)) {
        left.retain(|it| test(it));
    }
}

/// `bot (1)` is a second download of `bot`, and may be the newer one.
fn has_usual_name(stem: &str) -> bool {
    let name = stem.split('(').next().unwrap_or(stem).trim_end();
    USUAL_NAMES.iter().any(|usual| usual.eq_ignore_ascii_case(name))
}
