//! Names, summaries and ranges, as a form or a list shows them.

use std::ops::RangeInclusive;

/// `first_click` and `first-click` give `First click`.
pub fn label_of(name: &str) -> String {
    capitalized(&name.replace(['-', '_', '.'], " "))
}

/// A summary with a capital letter and a full stop.
pub fn sentence(summary: &str) -> String {
    let stop = if summary.is_empty() || summary.ends_with(['.', '!', '?']) { "" } else { "." };
    capitalized(summary) + stop
}

/// Such as `1 to 4`, or `3` alone.
pub fn range_text(range: RangeInclusive<usize>) -> String {
    let (min, max) = range.into_inner();
    if min == max { min.to_string() } else { format!("{min} to {max}") }
}

fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
