//! The site's files. `tests/browser/results.spec.js` has what its pages do.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use super::{SMALL, python_agent};
use crate::support::{Home, Process};

fn files_under(path: &Path) -> Vec<PathBuf> {
    if !path.is_dir() {
        return vec![path.into()];
    }
    fs::read_dir(path).unwrap().flat_map(|it| files_under(&it.unwrap().path())).collect()
}

fn published(home: &Home) -> Vec<PathBuf> {
    let names = ["index.html", "report.html", "standings.csv", "site"];
    names.iter().flat_map(|name| files_under(&home.path("out").join(name))).collect()
}

fn is_published(home: &Home, text: &str) -> bool {
    published(home).iter().any(|file| fs::read_to_string(file).unwrap().contains(text))
}

/// One agent talks, one crashes, one does not start, and one is a command with a path.
fn class() -> (Home, String) {
    let home = Home::new();
    let talks =
        "note('a-private-idea'); print('a-log-line', __file__, file=sys.stderr); return legal[0]";
    python_agent(&home, "class/ann", talks);
    python_agent(&home, "class/bo", "raise ValueError('a-traceback')");
    home.write("class/cy.py", "import a_missing_module");
    home.write("own/named.py", super::STARTER);
    let named = format!("--agent 'exec:python3 {}'", home.path("own/named.py").display());
    let line =
        format!("{SMALL} {named} --agents {} --games 2 --out out", home.path("class").display());
    (home, line)
}

#[test]
fn what_agents_wrote_can_be_left_out_and_the_organisers_paths_always_are() {
    let (home, line) = class();
    let own_folder = home.path("").file_name().unwrap().to_str().unwrap().to_owned();
    let written = ["a-private-idea", "a-log-line", "a-traceback", "a_missing_module"];
    for (flag, shown) in [("", 4), ("--replay-output notes", 1), ("--replay-output none", 0)] {
        let done = home.run(&format!("{line} {flag}")).ok();
        assert!(done.out.contains("a-traceback") && done.err.contains("The site is"), "{done:?}");
        for (index, text) in written.iter().enumerate() {
            assert_eq!(is_published(&home, text), index < shown, "{text} with {flag:?}");
        }
        assert!(!is_published(&home, &own_folder) && is_published(&home, "ann"));
    }
}

#[test]
fn published_files_are_readable_by_others_and_journals_are_not() {
    let (home, line) = class();
    let mut command = std::process::Command::new("sh");
    let playhouse = home.command(&line);
    command.args(["-c", "umask 077; exec \"$0\" \"$@\""]).arg(playhouse.get_program());
    command.args(playhouse.get_args()).current_dir(home.path("")).env("HOME", home.path(""));
    Process::start(command).wait().ok();
    let for_others = |path: &Path| path.metadata().unwrap().permissions().mode() & 0o7;
    for file in published(&home) {
        assert_eq!([for_others(&file), for_others(file.parent().unwrap())], [4, 5], "{file:?}");
    }
    assert!(files_under(&home.path("out/journals")).iter().all(|it| for_others(it) == 0));
}

#[test]
fn the_files_hold_a_stated_number_of_replays_and_every_link_leads_to_one_of_them() {
    let home = Home::new();
    let line =
        format!("{SMALL} --agent random --agent greedy --agent '<b>=random' --games 40 --out out");
    for (flag, each) in [("", 10), ("--replays 2", 2), ("--replays 0", 0)] {
        home.run(&format!("{line} {flag}")).ok();
        let replays = files_under(&home.path("out/site/matches")).len();
        assert!((each..=3 * each).contains(&replays), "{replays} with {flag:?}");
        assert!(is_published(&home, &format!("These files keep {each} replays for each agent")));
        for page in published(&home).iter().filter(|it| it.extension().unwrap() == "html") {
            let text = fs::read_to_string(page).unwrap();
            for rest in text.split(" href=\"").skip(1).chain(text.split(" src=\"").skip(1)) {
                let link = rest.split(['"', '?', '#']).next().unwrap();
                let is_relative = !link.starts_with('/') && page.with_file_name(link).exists();
                assert!(is_relative || link.starts_with("data:"), "{link} in {page:?}");
            }
        }
    }
}

#[test]
fn a_page_of_the_organisers_own_is_left_alone() {
    let home = Home::new();
    home.write("out/index.html", "mine");
    let done = home.run(&format!("{SMALL} --agent random --games 1 --out out")).ok();
    assert!(done.err.contains("index.html is not this playhouse's"), "{done:?}");
    assert_eq!(fs::read_to_string(home.path("out/index.html")).unwrap(), "mine");
}
