//! `--agents`, with hand-ins as students send them.

use std::fs;
use std::io::{Cursor, Write};
use std::os::unix::fs::symlink;

use serde_json::{Value, json};
use zip::write::SimpleFileOptions;

use crate::support::Home;

const BOT: &str = include_str!("../../agents/starter/bot.py");
const BROKEN: &str = "print('hello' + 1)";
const SMALL: &str = "--set size=5 --set fleet=[2] --seed 1";
/// Says hello and resigns every match, in C and in C++.
const C_LOOP: &str = r#"#include <stdio.h>
#include <string.h>
#include "loop.h"
void loop(void) {
    static char line[1 << 16];
    puts("{\"type\": \"hello\", \"protocol\": 1}");
    while (fflush(stdout) == 0 && fgets(line, sizeof line, stdin))
        if (strstr(line, "\"legal\"")) puts("{\"type\": \"resign\"}");
}"#;

/// A name that ends in `@` is a link to its contents.
fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let (mut zip, options) =
        (zip::ZipWriter::new(Cursor::new(Vec::new())), SimpleFileOptions::default());
    for (name, contents) in files {
        if let Some(link) = name.strip_suffix('@') {
            zip.add_symlink(link, str::from_utf8(contents).unwrap(), options).unwrap();
        } else {
            let mode = if contents.starts_with(b"#!") { 0o755 } else { 0o644 };
            zip.start_file(*name, options.unix_permissions(mode)).unwrap();
            zip.write_all(contents).unwrap();
        }
    }
    zip.finish().unwrap().into_inner()
}

fn class(files: &[(&str, &str)]) -> Home {
    let home = Home::new();
    for (name, contents) in files {
        home.write(&format!("class/{name}"), contents);
    }
    home
}

fn arena(home: &Home, flags: &str) -> Value {
    let line = format!("arena battleship --agent random --agents class {SMALL} --json {flags}");
    home.run(&line).json()
}

fn names(result: &Value, list: &str) -> Vec<String> {
    let entries = result[list].as_array().unwrap().iter();
    entries.map(|it| it["name"].as_str().unwrap().to_owned()).collect()
}

fn read(home: &Home, name: &str) -> String {
    fs::read_to_string(home.path(name)).unwrap()
}

/// The programs in `out`, without the first agent, which is built in.
fn programs(home: &Home) -> Vec<Value> {
    let saved: Value = serde_json::from_str(&read(home, "out/tournament.json")).unwrap();
    saved["agents"].as_array().unwrap()[1..].iter().map(|it| it["program"].clone()).collect()
}

#[track_caller]
fn assert_skipped(result: &Value, expected: &[(&str, &str)]) {
    assert_eq!(names(result, "skipped"), Vec::from_iter(expected.iter().map(|it| it.0)));
    for (skipped, (_, words)) in result["skipped"].as_array().unwrap().iter().zip(expected) {
        let reason = skipped["reason"].as_str().unwrap();
        assert!(reason.contains(words) && reason.contains("; "), "no {words:?} in {skipped}");
    }
}

#[test]
fn a_folder_with_one_obvious_program_plays() {
    let library = BOT.split("if __name__").next().unwrap();
    let home = class(&[
        (".DS_Store", ""),
        ("Ann Lee_123_assignsubmission_file_/bot.py", BOT),
        ("Ann Lee_123_assignsubmission_file_/._bot.py", BROKEN),
        ("Ann Lee_123_assignsubmission_file_/report.pdf", ""),
        ("__MACOSX/bot.py", BOT),
        ("dash/-c.py", BOT),
        ("download/bot (1).PY", BOT),
        ("example/mine.py", BOT),
        ("example/starter/agent.toml", "command = 'false'"),
        ("helpers/run_me.py", "from agent import main\nmain()"),
        ("helpers/agent.py", library),
        ("helpers/plot.py", "print(1)"),
        ("helpers/test_agent.py", "import agent\nprint(1)"),
        ("nested/nested/code/bot.py", &format!("open('weights.txt')\n{BOT}")),
        ("nested/nested/code/weights.txt", ""),
        ("nested/nested/code/old/bot.py", BROKEN),
        ("notepad/agent.toml.txt", "\u{feff}command = 'python3 b.py'\r\n"),
        ("notepad/a.py", BROKEN),
        ("notepad/b.py", BOT),
        ("package/ships/__init__.py", ""),
        ("package/ships/main.py", "from .loop import main\nmain()"),
        ("package/ships/loop.py", library),
        ("upper/inner/Agent.TOML", "command = 'python3 x'"),
        ("upper/inner/x", BOT),
        ("venv/env/pyvenv.cfg", ""),
        ("venv/env/main.py", BROKEN),
        ("venv/node_modules/index.js", "console.log('hello')"),
        ("venv/src/ships/bot.py", BOT),
    ]);
    let result = arena(&home, "--max-matches 2");
    assert_skipped(&result, &[]);
    let expected = "random,Ann Lee_123_assignsubmission_file_,dash,download,example,helpers,\
        nested,notepad,package,upper,venv";
    assert_eq!(names(&result, "agents").join(","), expected);
}

#[test]
fn files_and_zips_get_folders_of_their_own_and_resume() {
    let (bot, long) = (BOT.as_bytes(), "x".repeat(70));
    let home = class(&[
        ("ann.py", BOT),
        ("bob/bot.py", BOT),
        ("twin.py", BOT),
        (&format!("{long}1.py"), BOT),
        (&format!("{long}2.py"), BOT),
    ]);
    let script = format!("#!/usr/bin/env python3\n{BOT}");
    let deep = zip(&[("a/b/bot.py", bot), ("__MACOSX/a/b/bot.py", b"1 +")]);
    home.write("class/bob.zip", &deep);
    home.write("class/in-folder/upload.zip", zip(&[("inner.zip", &deep)]));
    home.write("class/in-folder/report.pdf", "");
    let script = [("agent.toml", &b"command = './run'"[..]), ("run", script.as_bytes())];
    home.write("class/script.zip", zip(&script));
    let windows =
        [("a\\", &b""[..]), ("a\\bot.py", b"import b.loop\nb.loop.main()"), ("a\\b\\loop.py", bot)];
    home.write("class/windows.ZIP", zip(&windows));
    home.shell("find class > before");

    let first = arena(&home, "--games 2 --max-matches 4 --out out");
    assert_skipped(&first, &[]);
    let entered = names(&first, "agents");
    assert_eq!(entered[1..8], ["ann", "bob", "bob.zip", "in-folder", "script", "twin", "windows"]);
    assert!(entered[8].ends_with("x1") && entered[9].ends_with("x2"), "{entered:?}");
    home.shell("find class | cmp - before");
    let folders: Vec<_> =
        programs(&home).iter().map(|it| it["folder"].as_str().unwrap().to_owned()).collect();
    assert_eq!(folders.iter().collect::<std::collections::HashSet<_>>().len(), 9);
    assert_eq!(fs::read_dir(&folders[0]).unwrap().count(), 1);

    assert_eq!(arena(&home, "--games 2 --max-matches 6 --out out")["games"], 6);
    home.write("class/ann.py", format!("{BOT}# fixed"));
    let line = format!("arena battleship --agent random --agents class {SMALL} --out out");
    let said = home.run(&format!("{line} --max-matches 6")).ok().err;
    assert!(said.contains("ann has changed") && !said.contains("twin has changed"), "{said}");
}

#[test]
fn every_other_entry_is_listed_with_its_reason_and_fix() {
    let home = class(&[
        ("=cmd.pdf", ""),
        ("_late/bot.py", BOT),
        ("a.7z", ""),
        ("b/bot.tar.gz", ""),
        ("c.ipynb", ""),
        ("d/essay.docx", ""),
        ("e/bot.py", BOT),
        ("e/bot (1).py", BOT),
        ("f/v1/agent.toml", ""),
        ("f/v2/agent.toml", ""),
        ("g/Board.java", "class Board {}"),
        ("good/bot.py", BOT),
        ("h/bot.py.txt", BOT),
        ("i.py", "import no_such_package"),
        ("j/bot.py", "import no_such_package.parts"),
        ("j/requirements.txt", "\u{feff}# mine\r\nNo-Such-Package>=1.2\r\n"),
        ("k/bot.py", "import no_such_module"),
        ("k/requirements.txt", "other-name==1"),
    ]);
    home.shell("cd class && mkdir l m n o && mkfifo p.py o/agent.toml && ln -s nowhere q");
    symlink("../good/bot.py", home.path("class/m/bot.py")).unwrap();
    symlink("../good", home.path("class/n/code")).unwrap();
    let done = home.run(&format!(
        "arena battleship --agent random --agents class {SMALL} --games 2 --out out"
    ));
    let result = arena(&home, "--games 2 --out out");
    assert_eq!(names(&result, "agents"), ["random", "good"]);
    let expected = [
        ("=cmd.pdf", "not a program"),
        ("_late", "starts with `_`"),
        ("a.7z", "not a zip"),
        ("b", "bot.tar.gz is an archive"),
        ("c.ipynb", "export it"),
        ("d", "only essay.docx"),
        ("e", "several programs: bot (1).py, bot.py"),
        ("f", "several agents: v1/agent.toml, v2/agent.toml"),
        ("g", "no `main` function in Board.java"),
        ("h", "remove `.txt`"),
        ("i", "i.py --game battleship"),
        ("j", "requirements.txt is not met: `no_such_package`"),
        ("k", "requirements.txt (other-name)"),
        ("l", "it is empty"),
        ("m", "bot.py is a link"),
        ("n", "code is a link"),
        ("o", "agent.toml is a link or a special file"),
        ("p.py", "neither a plain file nor a folder"),
        ("q", "cannot read"),
    ];
    assert_skipped(&result, &expected);

    let (shown, report) = (done.ok().out, read(&home, "out/report.html"));
    let mut table = csv::Reader::from_path(home.path("out/standings.csv")).unwrap();
    let rows: Vec<_> = table.records().map(Result::unwrap).collect();
    assert_eq!((rows.len(), &rows[1][17], &rows[2][0]), (21, "", "'=cmd.pdf"));
    for ((name, words), row) in expected.iter().zip(&rows[2..]) {
        assert!(shown.contains(&format!("Skipped {name}: ")) && report.contains(words), "{name}");
        assert!(row[0].ends_with(name) && row[17].contains(words), "{row:?}");
    }
}

#[test]
fn a_reason_points_at_the_mistake() {
    let errors = format!("int main() {{\n  first;\n{}}}", "  (void) 1 = 2;\n".repeat(200));
    let home = class(&[
        ("a/agent.toml", "# Mine\ncommand = python3 bot.py"),
        ("b.py", "\r\n"),
        ("c.c", &errors),
        ("d/agent.toml", "name = 'Di'\ncommand = 'python3 bot.py'"),
        ("good.py", BOT),
    ]);
    let expected = [
        ("a", "agent.toml, line 2: "),
        ("b", "b.py is empty"),
        ("c", "c.c:2:3: error"),
        ("d", "line 1: unknown key `name`; remove that line"),
    ];
    assert_skipped(&arena(&home, "--games 2"), &expected);
}

#[test]
fn a_zip_cannot_write_outside_its_folder_or_fill_the_disk() {
    let (home, bot) = (class(&[("good.py", BOT), ("text.zip", "no zip")]), BOT.as_bytes());
    let outside = home.path("outside");
    let outside = outside.to_str().unwrap();
    // The size of the only file, in the central directory.
    let claiming = |size: u32| {
        let mut bytes = zip(&[("bot.py", &vec![b'\n'; 100_000])]);
        let start = bytes.windows(4).rposition(|it| it == b"PK\x01\x02").unwrap() + 24;
        bytes[start..start + 4].copy_from_slice(&size.to_le_bytes());
        bytes
    };
    let folders: Vec<_> = (0..1000).map(|number| format!("{number}{}", "/a".repeat(25))).collect();
    let folders: Vec<_> = folders.iter().map(|name| (name.as_str(), &b""[..])).collect();
    let nested = (0..5).fold(zip(&[("bot.py", bot)]), |inner, _| zip(&[("a.zip", &inner)]));
    for (name, bytes) in [
        ("back", zip(&[("..\\..\\..\\..\\outside", bot)])),
        ("bomb", claiming(1 << 30)),
        ("clash", zip(&[("a", bot), ("a/bot.py", bot)])),
        ("crowd", zip(&folders)),
        ("liar", claiming(10)),
        ("link", zip(&[("a@", b"../../../.."), ("a/outside", bot)])),
        ("nested", nested),
        ("up", zip(&[("bot.py", bot), ("../../../../outside", bot)])),
    ] {
        home.write(&format!("class/{name}.zip"), bytes);
    }
    let expected = [
        ("back", "outside its folder"),
        ("bomb", "unpacks to over 256"),
        ("clash", "taken or invalid"),
        ("crowd", "over 20000 files"),
        ("liar", "cannot be read as a zip"),
        ("link", "is a link"),
        ("nested", "zips inside zips"),
        ("text", "cannot be read as a zip"),
        ("up", "outside its folder"),
    ];
    assert_skipped(&arena(&home, "--games 2"), &expected);
    home.write("absolute.zip", zip(&[(outside, bot)]));
    // An absolute path is unpacked below the folder, as `unzip` does it.
    home.run("check absolute.zip --game battleship --games 1");
    home.shell("test -n \"$(find . -path '*/hand-ins/*/outside')\"");
    assert!(!home.path("outside").exists());
    // A refused zip leaves no half-filled folder.
    home.shell("test -z \"$(find . -path '*/hand-ins/.tmp*')\"");
}

#[test]
#[cfg(target_os = "linux")]
fn a_cache_that_cannot_be_written_is_not_blamed_on_a_hand_in() {
    let home = class(&[("ann.py", BOT)]);
    home.write(".cache", "");
    let done = home.run("arena battleship --agent random --agent greedy --agents class");
    done.fails(1, &["cannot unpack a hand-in into"]);
    assert!(!done.err.contains("skipped"), "{done:?}");
}

/// Rust links with `cc`, so that is there.
#[test]
fn several_c_files_are_built_in_a_hidden_folder() {
    let home = class(&[
        ("c/Makefile", "all:\n\tfalse"),
        ("c/include/loop.h", "void loop(void);"),
        ("c/src/loop.c", C_LOOP),
        ("c/src/ships.c", "#include \"loop.h\"\n#include \"part.c\"\nint main(void) { loop(); }"),
        ("c/src/part.c", "int part;"),
        ("c/tests/check.c", "int main(void) { return 1; }"),
        ("linked/bot.c", "int main(void) {}"),
        ("typo.c", "int main(void) { return nothing; }"),
    ]);
    symlink("../c", home.path("class/linked/.build")).unwrap();
    let result = arena(&home, "--games 2");
    assert_eq!(names(&result, "agents"), ["random", "c"]);
    assert_skipped(&result, &[("linked", ".build"), ("typo", "nothing")]);
    home.shell("cd class/c && test -x .build/agent && test $(find . -type f | wc -l) = 7");
}

/// Scripts stand in for the tools, which `cargo test` does not require.
#[test]
fn javascript_java_and_cpp_get_their_commands() {
    let main = "public static void main(String[] args) {} }";
    let home = class(&[
        ("cpp/Bot.cpp", "int main() {}"),
        ("cpp/grid.cc", ""),
        ("java/lib/json.jar", ""),
        ("java/src/edu/ann/Bot.java", &format!("package edu.ann; public class Bot {{ {main}")),
        ("java/src/edu/ann/Checks.java", "package edu.ann;\nimport org.junit.Test;"),
        ("java/src/edu/ann/Grid.java", "package edu.ann; class Grid {}"),
        ("js/package.json", "{}"),
        ("js/src/play.js", "const wire = require('./wire.js')"),
        ("js/src/wire.js", "send('hello')"),
        ("renamed_1_Bot.java", &format!("public class Bot {{ {main}")),
    ]);
    home.write("class/windows/Bot.java", [b"// caf\xe9\nclass Bot {", main.as_bytes()].concat());
    home.write("bot.py", BOT);
    let agent = format!("#!/bin/sh\nexec python3 {}\n", home.path("bot.py").display());
    let compiler = format!("#!/bin/sh\ncp {} .build/agent\n", home.path("bin/node").display());
    for (tool, script) in
        [("node", &agent), ("java", &agent), ("javac", &compiler), ("c++", &compiler)]
    {
        home.write(&format!("bin/{tool}"), script);
    }
    home.shell(&format!(
        "chmod +x bin/* && PATH=bin:$PATH '{}' arena battleship --agent random --agents class \
         --max-matches 2 --out out > /dev/null 2>&1",
        home.binary().display()
    ));
    let line = |words: &Value| {
        Vec::from_iter(words.as_array().unwrap().iter().map(|it| it.as_str().unwrap())).join(" ")
    };
    let commands: Vec<_> =
        programs(&home).iter().map(|it| [line(&it["build"]), line(&it["command"])]).collect();
    let javac = "javac -encoding UTF-8 -proc:none -d .build -cp .build:lib/json.jar \
        src/edu/ann/Bot.java src/edu/ann/Grid.java";
    let cpp = "c++ -x c++ -std=gnu++20 -O2 -pthread -o .build/agent Bot.cpp grid.cc -lm";
    let expected = [
        [cpp, "./.build/agent"],
        [javac, "java -cp .build:lib/json.jar edu.ann.Bot"],
        ["", "node src/play.js"],
        ["", "java -cp .build renamed_1_Bot.java"],
        [
            "javac -encoding ISO-8859-1 -proc:none -d .build -cp .build Bot.java",
            "java -cp .build Bot",
        ],
    ];
    assert_eq!(commands, expected);
}

#[test]
fn a_tournaments_file_gives_one_command_and_interpreter_for_all() {
    let bot = format!("import os; os.environ['COURSE']\n{BOT}");
    let home = class(&[
        ("loose.py", &bot),
        ("nested/deep/play.py", &bot),
        ("own/agent.toml", "command = 'python play.py'"),
        ("own/play.py", &bot),
        ("two/other.py", BROKEN),
        ("two/play.py", &bot),
    ]);
    home.write("class/zipped/a.zip", zip(&[("play.py", bot.as_bytes())]));
    home.write("course/env/run", "#!/bin/sh\nCOURSE=1 exec python3 \"$@\"");
    home.shell("chmod +x course/env/run");
    for (command, skipped) in [("", &["two"][..]), ("command = 'python3 play.py'", &[])] {
        let table = format!("[hand_ins]\nfolder = '../class'\npython = 'env/run'\n{command}");
        home.write("course/t.toml", format!("game = 'battleship'\nmax_matches = 2\n{table}"));
        let result = home.run(&format!("arena course/t.toml {SMALL} --json")).json();
        assert_eq!(names(&result, "skipped"), skipped, "{result}");
        assert_eq!(names(&result, "agents").len(), 5 - skipped.len());
    }
    home.write("t.toml", "game = 'battleship'\n[hand_ins]\nbuild = 'make'");
    home.run("arena t.toml").fails(2, &["`command` is missing"]);
}

#[test]
fn a_hand_in_that_loses_its_first_matches_on_time_is_withdrawn() {
    let counts_matches = "rng.seed(message[\"agent_seed\"]); open('matches', 'a').write('.')";
    let silent = BOT.replace("rng.seed(message[\"agent_seed\"])", counts_matches);
    let silent = silent.replace("message.get(\"prompt\")", "None");
    let home = class(&[("good/bot.py", BOT), ("silent/bot.py", &silent)]);
    // Its first match is late too, and its second is not.
    home.faulty_agent("class/slow-start", "late", "");
    let flags = "--clock 1s --games 4";
    let started = arena(&home, &format!("{flags} --jobs 1 --max-matches 4 --out out"));
    assert_skipped(&started, &[("silent", "withdrawn, since it lost its first 3 matches on time")]);
    assert_eq!(names(&started, "agents"), ["random", "good", "slow-start"]);

    let resumed = arena(&home, &format!("{flags} --jobs 4 --out out"));
    assert_eq!(resumed["skipped"], started["skipped"]);
    assert_eq!(read(&home, "class/silent/matches"), "...");
    fs::remove_dir_all(home.path("class/silent")).unwrap();
    assert_eq!(resumed["agents"], arena(&home, flags)["agents"]);
}

#[test]
fn a_student_can_try_a_hand_in() {
    let home = class(&[("ann/code/bot.py", BOT), ("lazy/requirements.txt", "absent")]);
    home.write("class/lazy/bot.py", BOT.replace("return rng.choice(legal)", "import absent"));
    home.write("bo.py", BOT);
    home.write("cy.zip", zip(&[("cy/bot.py", BOT.as_bytes())]));
    for (path, games) in [("class/ann", "5 matches in every seat"), ("bo.py", "1 match\n")] {
        let line = format!("check {path} --game battleship --games {}", &games[..1]);
        let shown = home.run(&line).ok().out;
        assert!(shown.contains(&format!("over {games}")), "{shown}");
    }
    let duel =
        |second| home.run(&format!("arena battleship --agent ./cy.zip {SMALL} --games 2 {second}"));
    assert_eq!(names(&duel("--agent bo.py --json").json(), "agents"), ["cy", "bo"]);
    let checked = home.run("check class/lazy --game battleship");
    for shown in [checked.out, duel("--agent class/lazy").out] {
        assert!(shown.contains("requirements.txt is not met: `absent`"), "{shown}");
    }
    home.run("check ./logs").fails(2, &["it is empty"]);
}

#[test]
fn check_plays_as_many_matches_as_it_is_told() {
    let home = Home::new();
    home.faulty_agent("agents/bot", "diary", "");
    home.run("check bot --games 0").fails(2, &["--games"]);
    home.run("check bot --game battleship --games 7").ok();
    // The first is played twice, to see if it repeats.
    let seats = read(&home, "agents/bot/diary");
    let seats = seats.lines().map(|it| serde_json::from_str::<Value>(it).unwrap()["seat"].take());
    assert_eq!(json!(Vec::from_iter(seats)), json!([0, 1, 0, 1, 0, 1, 0, 0]));
}

#[test]
fn a_missing_interpreter_is_the_organisers_error_and_a_caught_import_the_students() {
    let asks = "raise SystemExit('please install numpyx.')";
    let home =
        class(&[("ann/bot.py", asks), ("ann/requirements.txt", "numpyx==1"), ("bo.py", BOT)]);
    assert_skipped(&arena(&home, "--games 2"), &[("ann", "requirements.txt is not met: `numpyx`")]);
    home.write("t.toml", "game = 'battleship'\n[hand_ins]\nfolder = 'class'\npython = 'no/python'");
    let done = home.run("arena t.toml");
    done.fails(2, &["there is no program", "python = 'no/python'"]);
    assert!(!done.err.contains("skipped"), "{done:?}");
}
