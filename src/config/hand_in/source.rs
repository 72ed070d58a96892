//! What can be told about a source file from its text, without running it.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use itertools::Itertools;

use super::tree::{Tree, extension, parent, unreadable};
use crate::config::{ConfigError, decode_text};

/// Only so many are read, the shallowest first, and only the start of each.
const MAX_SOURCES: usize = 400;
const MAX_BYTES: u64 = 512 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Python,
    JavaScript,
    Java,
    C,
    Cpp,
}

impl Language {
    pub fn of(path: &Path) -> Option<Self> {
        Some(match extension(path).as_str() {
            "py" => Self::Python,
            "js" | "mjs" | "cjs" => Self::JavaScript,
            "java" => Self::Java,
            "c" => Self::C,
            "cpp" | "cc" | "cxx" => Self::Cpp,
            _ => return None,
        })
    }

    pub fn is_compiled(self) -> bool {
        !matches!(self, Self::Python | Self::JavaScript)
    }
}

pub struct Source<'a> {
    /// Relative to the hand-in's folder.
    pub path: &'a Path,
    pub language: Language,
    /// It has a `main` function or, in a script, does more than define things.
    pub can_start: bool,
    /// It holds the protocol's first message, or uses a file that does.
    pub says_hello: bool,
    pub is_test: bool,
    pub is_blank: bool,
    pub is_utf8: bool,
    /// The words of its lines that import or include other files.
    imports: HashSet<String>,
    pub has_relative_imports: bool,
    pub java: JavaNames,
}

/// All empty for another language.
#[derive(Default)]
pub struct JavaNames {
    /// The parts of its `package` line.
    pub package: Vec<String>,
    /// The outermost class around `main`.
    pub main_class: String,
    /// The compiler requires the file to be named after this one.
    pub public_class: Option<String>,
}

impl<'a> Source<'a> {
    pub fn read_all(tree: &'a Tree) -> Result<Vec<Self>, ConfigError> {
        let known = tree.files.iter().filter_map(|path| Some((path, Language::of(path)?)));
        let mut sources = Vec::new();
        for (path, language) in known.take(MAX_SOURCES) {
            let mut bytes = Vec::new();
            File::open(tree.root.join(path))
                .and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes))
                .map_err(|error| unreadable(path, &error))?;
            sources.push(Self::new(path, language, &bytes));
        }
        let mut speakers: Vec<_> = sources.iter().positions(|it| it.says_hello).collect();
        while let Some(speaker) = speakers.pop() {
            for index in 0..sources.len() {
                if !sources[index].says_hello && sources[index].may_use(&sources[speaker]) {
                    sources[index].says_hello = true;
                    speakers.push(index);
                }
            }
        }
        Ok(sources)
    }

    fn new(path: &'a Path, language: Language, bytes: &[u8]) -> Self {
        let text = &decode_text(bytes);
        let tokens = if language.is_compiled() { tokens(text) } else { Vec::new() };
        let has = |pattern: fn(&[&str]) -> bool| tokens.windows(3).any(pattern);
        let can_start = match language {
            Language::Python => text.lines().any(is_python_statement),
            Language::JavaScript => true,
            Language::Java => has(|it| it == ["void", "main", "("]),
            Language::C | Language::Cpp => {
                has(|it| matches!(it, ["int" | "void" | "auto" | ";" | "}" | ">", "main", "("]))
            }
        };
        let lines = || text.lines().map(str::trim_start);
        let is_import = |line: &&str| {
            ["import ", "from ", "#include"].iter().any(|start| line.starts_with(start))
                || language == Language::JavaScript
                    && (line.contains("require(") || line.contains(" from "))
        };
        // An included `board.h` must not count as `board.c`.
        let is_in_word = |it| is_in_name(it) || it == '-' || it == '.' && language.is_compiled();
        let words = lines().filter(is_import).flat_map(|line| line.split(|it| !is_in_word(it)));
        let imports: HashSet<_> = words.map(String::from).collect();
        Self {
            path,
            language,
            can_start,
            says_hello: ["\"hello", "'hello"].iter().any(|word| text.contains(word)),
            is_test: has_test_name(path) || imports.iter().any(|it| it.contains("org.junit")),
            is_blank: text.trim().is_empty(),
            // The limit on reading may have cut the last character.
            is_utf8: !str::from_utf8(bytes).is_err_and(|error| error.error_len().is_some()),
            imports,
            has_relative_imports: lines().any(|line| line.starts_with("from .")),
            java: if language == Language::Java { JavaNames::of(&tokens) } else { <_>::default() },
        }
    }

    /// Its file's name, without the extension. Empty if that is not UTF-8.
    pub fn stem(&self) -> &str {
        self.path.file_stem().and_then(|it| it.to_str()).unwrap_or_default()
    }

    /// Whether one of its imports has this word.
    pub fn imports(&self, word: &str) -> bool {
        !word.is_empty() && self.imports.contains(word)
    }

    /// Compiled files are linked without naming each other. One with a `main` stands alone.
    fn may_use(&self, other: &Self) -> bool {
        self.language == other.language
            && if self.language.is_compiled() {
                !other.can_start
            } else {
                self.imports(other.stem())
            }
    }
}

impl JavaNames {
    fn of(tokens: &[&str]) -> Self {
        let package = tokens.strip_prefix(&["package"]).unwrap_or_default().iter();
        let package = package.take_while(|&&it| it != ";").filter(|&&it| it != ".");
        let mut names = Self { package: package.map(|&it| it.into()).collect(), ..Self::default() };
        let (mut depth, mut class, mut is_public) = (0_i32, "", false);
        for pair in tokens.windows(2) {
            match *pair {
                ["{", _] => depth += 1,
                ["}", _] => depth -= 1,
                ["public", _] if depth == 0 => is_public = true,
                ["class" | "record" | "enum" | "interface", name] if depth == 0 => {
                    class = name;
                    if std::mem::take(&mut is_public) {
                        names.public_class = Some(name.into());
                    }
                }
                ["void", "main"] if names.main_class.is_empty() => names.main_class = class.into(),
                _ => {}
            }
        }
        names
    }
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_' || letter == '$'
}

/// The names and signs of a text with C's syntax, without its comments and strings.
fn tokens(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let after = |end: &str| text[2..].find(end).map_or(text.len(), |at| 2 + at + end.len());
        let length = if text.starts_with("//") {
            after("\n")
        } else if text.starts_with("/*") {
            after("*/")
        } else if first == '"' || first == '\'' {
            let mut is_escaped = false;
            let is_end = |letter: char| {
                let is_end = letter == '\n' || letter == first && !is_escaped;
                is_escaped = letter == '\\' && !is_escaped;
                is_end
            };
            text[1..].find(is_end).map_or(text.len(), |at| at + 2)
        } else {
            let length = text.find(|it| !is_in_name(it)).unwrap_or(text.len());
            let length = length.max(first.len_utf8());
            tokens.extend((!first.is_whitespace()).then_some(&text[..length]));
            length
        };
        text = &text[length..];
    }
    tokens
}

/// Whether a line at the left margin is a call, or starts a block that is no definition.
fn is_python_statement(line: &str) -> bool {
    let (name, rest) = line.split_at(line.find(|it| !is_in_name(it) && it != '.').unwrap_or(0));
    ["if", "for", "while", "with", "try", "raise"].contains(&name)
        || !name.is_empty() && rest.starts_with('(')
}

fn has_test_name(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let is_test =
        |word: &str| ["test", "tests", "spec", "conftest"].contains(&&*word.to_lowercase());
    stem.split(['_', '-', '.']).any(is_test)
        || stem.ends_with("Test")
        || parent(path).iter().any(|folder| is_test(folder.to_string_lossy().trim_matches('_')))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn source(name: &'static str, text: &str) -> Source<'static> {
        Source::new(Path::new(name), Language::of(Path::new(name)).unwrap(), text.as_bytes())
    }

    #[test]
    fn a_main_in_a_comment_or_a_string_does_not_count() {
        for (text, can_start) in [
            ("int\nmain (void) {}", true),
            ("char *s = \"\\\\\", c = '\"'; int main() {}", true),
            ("// int main() {}\n/* int main() {} */", false),
            ("char *s = \"é\\\" int main(\"; int domain(); /*", false),
        ] {
            assert_eq!(source("a.c", text).can_start, can_start, "{text}");
        }
    }

    #[test]
    fn java_names_come_from_the_text() {
        let text = "/* package no; */ package edu.ann;\npublic final class Board { class In {} }\n\
            class Bot { static class Cell {} public static void main(String[] a) {} }";
        let JavaNames { package, main_class, public_class } = source("x.java", text).java;
        assert_eq!((package.join("."), main_class), ("edu.ann".into(), "Bot".into()));
        assert_eq!(public_class.as_deref(), Some("Board"));
    }

    #[test]
    fn a_python_file_of_definitions_cannot_start() {
        let definitions = "import sys\nSIZE = int('8')\ndef main():\n    print(SIZE)\n";
        assert!(!source("a.py", definitions).can_start);
        assert!(source("a.py", &format!("{definitions}main()")).can_start);
    }
}
