//! Telling from a program's last output that it needs a package which is not installed.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::config::{Program, decode_text, read_small_file, same_name};
use crate::journal::Explanation;
use crate::model::excerpt;
use crate::text::shell_quoted;

const MAX_LISTED: usize = 8;
const MAX_NAME_CHARS: usize = 40;

/// Makes an unmet `requirements.txt` or `package.json` the reason, if it is why `program` failed.
/// Returns whether it did.
pub fn explain_unmet(program: &Program, why: &mut Explanation) -> bool {
    let stderr = why.stderr.as_deref().unwrap_or_default();
    let unmet = python(program, stderr).or_else(|| node(program, stderr));
    let Some((reason, hint)) = unmet.filter(|_| why.exit.is_some()) else { return false };
    (why.reason, why.hint) = (Some(reason), Some(hint));
    true
}

fn python(program: &Program, stderr: &str) -> Option<(String, String)> {
    let file = plain_file(program, "requirements.txt")?;
    let text = decode_text(&read_small_file(&file).ok()?);
    let is_in_name = |it: char| it.is_alphanumeric() || "-_.".contains(it);
    let lines = text.lines().map(str::trim).filter(|it| it.starts_with(char::is_alphanumeric));
    let packages: Vec<_> = lines.filter_map(|it| it.split(|it| !is_in_name(it)).next()).collect();
    let imported = quoted_after(stderr, "No module named '").and_then(|it| it.split('.').next());
    // It may have caught the error, and said in its own words what to install.
    let last_line = stderr.lines().last().filter(|line| line.to_lowercase().contains("install"));
    let mut words = last_line
        .unwrap_or_default()
        .split(|it| !is_in_name(it))
        .map(|it| it.trim_end_matches('.'));
    let module =
        imported.or_else(|| words.find(|word| packages.iter().any(|it| same_name(it, word))))?;
    let reason = if packages.iter().any(|package| same_name(package, module)) {
        format!("its requirements.txt is not met: `{module}` is not installed")
    } else if packages.is_empty() {
        return None;
    } else {
        // A package need not be named after its module, as `scikit-learn` is not.
        let listed = packages.iter().take(MAX_LISTED).map(|it| excerpt(it, MAX_NAME_CHARS));
        let listed = listed.format(", ");
        format!("there is no module `{module}`, so its requirements.txt ({listed}) may not be met")
    };
    let python = program.command.first().filter(|word| word.contains("python"));
    let python = match python.map_or("python3", String::as_str) {
        "python3" if cfg!(windows) => "python".into(),
        python => shell_quoted(Path::new(python)),
    };
    let file = shell_quoted(&file);
    Some((reason, format!("if you trust those packages, run `{python} -m pip install -r {file}`")))
}

fn node(program: &Program, stderr: &str) -> Option<(String, String)> {
    let starts = ["Cannot find module '", "Cannot find package '"];
    let package = starts.into_iter().find_map(|start| quoted_after(stderr, start))?;
    let is_own_file = package.starts_with('.') || Path::new(package).is_absolute();
    plain_file(program, "package.json").filter(|_| !is_own_file)?;
    let folder = shell_quoted(&program.folder);
    Some((
        format!("its package.json is not met: `{package}` is not installed"),
        format!("if you trust those packages, run `npm install` in {folder}"),
    ))
}

/// The text from the last `start` to the next quote.
fn quoted_after<'a>(text: &'a str, start: &str) -> Option<&'a str> {
    Some(text.rsplit_once(start)?.1.split_once('\'')?.0)
}

/// Never a link, which could show another's file, or a pipe, which would block.
fn plain_file(program: &Program, name: &str) -> Option<PathBuf> {
    Some(program.folder.join(name))
        .filter(|path| path.symlink_metadata().is_ok_and(|it| it.is_file()))
}
