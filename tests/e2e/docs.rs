//! The README and the manual: their commands run, and their links and paths lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::Home;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
/// These build the project, need another machine, or take pictures.
const NOT_RUN: [&str; 6] =
    ["cargo ", "PLAYHOUSE=", "PLAYHOUSE_KILLS=", "ssh ", "python3 scripts/", "node "];

fn pages() -> Vec<(PathBuf, String)> {
    let listed = ["docs", "docs/games"]
        .into_iter()
        .flat_map(|folder| fs::read_dir(Path::new(ROOT).join(folder)).unwrap());
    let paths =
        listed.map(|entry| entry.unwrap().path()).chain([Path::new(ROOT).join("README.md")]);
    let pages = paths.filter(|path| path.extension().is_some_and(|it| it == "md"));
    pages.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let fenced = page.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

/// A copy of what the project has for users, and the files that the pages take for granted.
fn checkout() -> Home {
    let home = Home::new();
    home.shell(r#"cp -r "$ROOT/config" "$ROOT/agents" . && cp "$ROOT/tests/journals/minesweeper.jsonl" match.jsonl"#);
    home.shell(
        "mkdir class && for to in v1 v2 class/a class/b class/c; do cp -r agents/starter $to; done",
    );
    home.write("sauv.dat", crate::minesweeper::save(&[(0, 0)]));
    home
}

/// A host gets a free port, which the next `join`s use, and a tournament is cut short.
fn run_commands(page: &str) -> usize {
    let lines = blocks(page, "sh")
        .into_iter()
        .flat_map(str::lines)
        .flat_map(|line| line.split(" #").next().unwrap().split(" && "));
    let lines: Vec<_> = lines
        .map(|line| line.trim().trim_start_matches("time "))
        .filter(|line| !NOT_RUN.iter().any(|start| line.starts_with(start)))
        .collect();
    let (home, mut hosts) = (checkout(), Vec::new());
    for (index, line) in lines.iter().enumerate() {
        let Some(command) = line.strip_prefix("playhouse ") else {
            home.shell(line);
            continue;
        };
        let is_joined = lines.get(index + 1).is_some_and(|next| next.starts_with("playhouse join"));
        // Tests listen on loopback only.
        let pages = if command.contains("web") || command.contains("--watch --lan") {
            " --web-listen 127.0.0.1:0"
        } else {
            ""
        };
        let command = &format!("{}{pages}", command.replace(" --lan", ""));
        match command.split(' ').next().unwrap() {
            "web" => drop(home.host(command).0.stop().ok()),
            "play" | "serve" if is_joined => hosts.push(home.host(command)),
            "play" | "resume" => drop(home.run(&format!("{command} --listen 127.0.0.1:0")).ok()),
            "arena" if command.contains("--watch") => {
                let mut ladder = home.start(&format!("{command} --max-matches 12"));
                ladder.expect_note("Up to date");
                ladder.stop();
            }
            "arena" => drop(home.run(&format!("{command} --max-matches 12")).ok()),
            "join" => {
                let mut guest = home.start(&command.replace("127.0.0.1", &hosts.last().unwrap().1));
                guest.expect(", match ");
            }
            _ => drop(home.run(command).ok()),
        }
    }
    lines.len()
}

#[test]
fn every_command_runs() {
    // The tutorial has a test of its own.
    let pages = pages().into_iter().filter(|(path, _)| !path.ends_with("tutorial.md"));
    let count: usize = pages.map(|(_, page)| run_commands(&page)).sum();
    assert!(count > 30, "only {count} commands were found");
}

/// Defines `choose` again, after any that the agent has.
fn replace_choose(home: &Home, file: &str, choose: &str) {
    let source = fs::read_to_string(home.path(file)).unwrap();
    home.write(file, source.replace("def send(", &format!("{choose}\ndef send(")));
}

#[test]
fn the_tutorial_needs_no_checkout_and_goes_as_it_says() {
    let page = fs::read_to_string(Path::new(ROOT).join("docs/tutorial.md")).unwrap();
    let (home, mut printed) = (Home::new(), String::new());
    for block in page.split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("python", choose) => replace_choose(&home, "mine/bot.py", choose),
            ("sh", lines) => {
                for line in lines.lines() {
                    match line.strip_prefix("playhouse ") {
                        Some(command) => printed += &home.run(command).ok().out,
                        None => home.shell(line),
                    }
                }
            }
            _ => {}
        }
    }
    for said in [
        "19-0-81",
        "mine is worse than greedy",
        "mine fires at G5: hit!",
        "mine fires at H5: miss.",
        "3 hits to follow",
        "greedy wins!",
        "where the journal has",
        "mine is better than old",
    ] {
        assert!(printed.contains(said), "no {said:?} in:\n{printed}");
    }
}

#[test]
fn the_dungeon_agent_that_its_page_writes_beats_the_starter() {
    let page = fs::read_to_string(Path::new(ROOT).join("docs/games/dungeon-agents.md")).unwrap();
    let home = checkout();
    replace_choose(&home, "v2/bot.py", blocks(&page, "python")[0]);
    let line = "arena dungeon --players 1 --set max_ticks=1000 --agent ./v2 --agent ./v1 --games 8 --seed 1 --json";
    let agents = home.run(line).json()["agents"].take();
    assert!(
        agents[0]["elo"].as_f64() > agents[1]["elo"].as_f64() && agents[0]["forfeits"] == 0,
        "{agents}"
    );
}

#[test]
fn every_ready_file_and_agent_loads() {
    let home = checkout();
    home.write(
        "config/manual.toml",
        blocks(&fs::read_to_string(Path::new(ROOT).join("docs/config.md")).unwrap(), "toml")[0],
    );
    for name in fs::read_dir(home.path("config")).unwrap().map(|entry| entry.unwrap().file_name()) {
        match name.to_str().unwrap() {
            "maps" | "playhouse.service" => {}
            "server.toml" => drop(home.host("serve config/server.toml").0.stop()),
            "tournament.toml" => drop(home.run("arena config/tournament.toml --games 2").ok()),
            name => assert!(
                home.run(&format!("play config/{name} --json --listen 127.0.0.1:0")).json()["game"]
                    .is_string()
            ),
        }
    }
    for name in fs::read_dir(home.path("agents")).unwrap().map(|entry| entry.unwrap().file_name()) {
        match name.to_str().unwrap() {
            // It needs Node, so `.ci/run` checks it.
            "starter-node" => {}
            "llm" => assert!(home.run("check llm").out.contains("Set `url` and `model`")),
            name => drop(home.run(&format!("check {name}")).ok()),
        }
    }
}

#[test]
fn every_link_and_path_leads_somewhere() {
    let anchor = |heading: &str| {
        heading
            .trim_start_matches(['#', ' '])
            .to_lowercase()
            .replace(' ', "-")
            .replace(['.', '`', '\''], "")
    };
    for (path, page) in pages() {
        let links = page.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, section) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_section = || {
                fs::read_to_string(&target)
                    .unwrap()
                    .lines()
                    .any(|line| line.starts_with('#') && anchor(line) == section)
            };
            assert!(
                target.exists() && (section.is_empty() || has_section()),
                "{link} in {}",
                path.display()
            );
        }
        let is_path = |word: &&str| {
            ["src/", "tests/", "config/", "examples/", "docs/", ".ci/"]
                .iter()
                .any(|start| word.starts_with(start))
        };
        for named in page.split('`').skip(1).step_by(2).filter(is_path) {
            assert!(Path::new(ROOT).join(named).exists(), "{named} in {}", path.display());
        }
    }
}

#[test]
fn the_version_and_completions_are_printed() {
    assert_eq!(
        Home::new().run("--version").ok().out,
        format!("playhouse {}\n", env!("CARGO_PKG_VERSION"))
    );
    for shell in ["bash", "zsh", "fish"] {
        let script = Home::new().run(&format!("completions {shell}")).ok().out;
        assert!(script.contains("lockstep") && script.contains("minesweeper"), "{shell}");
    }
}
