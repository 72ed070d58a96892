//! Cuts each path in a text down to its last part, as in `…/bot.py`.

use std::path::PathBuf;

use crate::journal::AgentOutput;

const SEPARATORS: [char; 2] = ['/', '\\'];
const QUOTES: [char; 3] = ['"', '\'', '`'];
/// On Windows, a canonical path starts with this.
const VERBATIM: &str = r"\\?\";

/// It finds any absolute path, up to a space or a closing quote. A relative one, or one with spaces
/// and no quotes, is found if it starts with a known folder.
#[derive(Clone, Default)]
pub struct PathFilter {
    folders: Vec<String>,
}

impl PathFilter {
    pub fn with(mut self, folders: impl Iterator<Item = PathBuf>) -> Self {
        let named = folders.filter(|folder| folder.file_name().is_some());
        for folder in named {
            let folder = folder.to_string_lossy();
            let folder = folder.trim_end_matches(SEPARATORS);
            // A program may print either form.
            self.folders.extend([folder, folder.trim_start_matches(VERBATIM)].map(String::from));
        }
        self.folders.sort_unstable();
        self.folders.dedup();
        self
    }

    pub fn apply(&self, text: &str) -> String {
        let (mut shown, mut rest) = (String::new(), text);
        while let Some(next) = rest.chars().next() {
            let Some((known, length)) = self.path_at(rest, &shown) else {
                shown.push(next);
                rest = &rest[next.len_utf8()..];
                continue;
            };
            shown.push('…');
            let below = &rest[known..length];
            shown += below.rfind(SEPARATORS).map_or("", |last| &below[last..]);
            rest = &rest[length..];
        }
        shown
    }

    /// If `text` starts with a path, the lengths of its known folder and of all of it.
    fn path_at(&self, text: &str, before: &str) -> Option<(usize, usize)> {
        let last = before.chars().next_back();
        if last.is_some_and(|it| it.is_alphanumeric() || "/\\.-_…".contains(it)) {
            return None;
        }
        let is_start = |folder: &&String| {
            text.strip_prefix(*folder).is_some_and(|rest| {
                rest.starts_with(SEPARATORS)
                    || is_absolute(folder) && !rest.starts_with(char::is_alphanumeric)
            })
        };
        let known = self.folders.iter().filter(is_start).map(String::len).max().unwrap_or(0);
        let is_cut = before.ends_with(AgentOutput::CUT_START);
        if known == 0 && !is_cut && !is_absolute(text) {
            return None;
        }
        let ends_path = |letter: char| match last.filter(|it| QUOTES.contains(it)) {
            Some(quote) => letter == quote || letter.is_control(),
            None => letter.is_whitespace() || QUOTES.contains(&letter) || ",;)]>|".contains(letter),
        };
        let length = text[known..].find(ends_path).map_or(text.len(), |end| known + end);
        let parts = text[..length].matches(SEPARATORS).count();
        (known > 0 || parts >= if is_cut { 1 } else { 2 }).then_some((known, length))
    }
}

fn is_absolute(text: &str) -> bool {
    match text.as_bytes() {
        [b'/', first, ..] | [b'\\', b'\\', first, ..] if *first != b'?' => {
            first.is_ascii_alphabetic() || !first.is_ascii()
        }
        [b'~', b'/', ..] => true,
        [drive, b':', b'\\' | b'/', ..] => drive.is_ascii_alphabetic(),
        _ => text.starts_with("file://") || text.starts_with(VERBATIM),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn filtered(text: &str) -> String {
        let folders = ["/home/Mrs Lee", "/home/Mrs Lee/Class 3B", "class/", "./class", ".", "/"];
        PathFilter::default().with(folders.into_iter().map(PathBuf::from)).apply(text)
    }

    #[test]
    fn a_path_keeps_only_its_last_part() {
        for (text, expected) in [
            (r#"File "/srv/old term/ana/bot.py", line 3"#, r#"File "…/bot.py", line 3"#),
            ("at go (/home/Mrs Lee/Class 3B/bo/bot.js:3:9)", "at go (…/bot.js:3:9)"),
            ("at file:///opt/x/bo/bot.mjs:1:1", "at …/bot.mjs:1:1"),
            ("HOME=/home/Mrs Lee, and more", "HOME=…, and more"),
            ("check ./class/ana; see class/bo.rar", "check …/ana; see …/bo.rar"),
            (r"C:\Users\lee\ana\bot.py ~/x/y.txt", r"…\bot.py …/y.txt"),
            ("[the start is cut] ee/class/bot.py failed", "[the start is cut] …/bot.py failed"),
        ] {
            assert_eq!(filtered(text), expected);
        }
    }

    #[test]
    fn a_canonical_path_of_windows_is_found_in_both_forms() {
        assert_eq!(filtered(r"in \\?\C:\Users\lee\bot.py"), r"in …\bot.py");
        let folder = PathBuf::from(r"\\?\D:\Class 3B\ann");
        let filter = PathFilter::default().with([folder].into_iter());
        assert_eq!(filter.apply(r"in D:\Class 3B\ann\bot.py"), r"in …\bot.py");
    }

    #[test]
    fn other_text_is_unchanged() {
        for text in [
            "3/4/5 and 1 / 2 in class Bot, subclass/x",
            "see https://example.org/a/b",
            r"/./. \\ // /x 語/語/語",
            "[the start is cut] of a line",
        ] {
            assert_eq!(filtered(text), text);
        }
    }
}
