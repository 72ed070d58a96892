//! Names and summaries, as a form shows them.

/// `first_click` and `first-click` give `First click`.
pub fn label_of(name: &str) -> String {
    capitalized(&name.replace(['-', '_', '.'], " "))
}

/// A summary with a capital letter and a full stop.
pub fn sentence(summary: &str) -> String {
    let stop = if summary.is_empty() || summary.ends_with(['.', '!', '?']) { "" } else { "." };
    capitalized(summary) + stop
}

fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
