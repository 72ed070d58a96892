//! Why a program does not start.

use crate::support::{Home, Process};

const STARTER: &str =
    concat!("exec python3 ", env!("CARGO_MANIFEST_DIR"), "/agents/starter/bot.py");

#[test]
fn a_file_that_cannot_run_is_refused_with_the_cause_and_the_fix() {
    let cases: &[(&[u8], &str, &[&str])] = &[
        (b"#!/bin/sh\n", "chmod -x bot", &["is not executable", "chmod +x"]),
        (b"#!/bin/sh\r\nexit\r\n", "", &["CRLF", "Unix line endings"]),
        (b"#!/usr/bin/env python3\r\n", "", &["CRLF", "Unix line endings"]),
        (b"#!/no/such/python\n", "", &["`#!` line", "/no/such/python"]),
        (b"#!/usr/bin/env pithon\n", "", &["`#!` line", "no program `pithon`"]),
        (b"#!./plain\n", "touch plain", &["`#!` line", "plain is not executable"]),
        (b"#!\n", "", &["`#!` line", "is empty"]),
        (b"", "rm bot; mkdir bot", &["is a folder"]),
        (b"", "rm bot; ln -s gone bot", &["a link to gone, which does not exist"]),
        #[cfg(target_os = "linux")]
        (b"print('hello')\n", "", &["has no `#!` line", "#!/usr/bin/env python3"]),
        #[cfg(target_os = "linux")]
        (b"\xef\xbb\xbf#!/bin/sh\n", "", &["byte order mark"]),
        #[cfg(target_os = "linux")]
        (b"#!/usr/bin/env python3 -u\n", "", &["env -S python3 -u"]),
        #[cfg(target_os = "linux")]
        (b"\xcf\xfa\xed\xfe\x0c\0\0\x01", "", &["not a program for this system"]),
    ];
    for (contents, change, expected) in cases {
        let home = Home::new();
        home.write("source", contents);
        home.shell(&format!("cp source bot; chmod +x bot; {change}"));
        home.write("agent.toml", "command = 'true'\nbuild = './bot'");
        for line in [
            "play battleship --seat exec:./bot --seat random",
            "arena battleship --agent exec:./bot --agent random",
            "check .",
        ] {
            home.run(line).fails(2, expected);
        }
        assert!(home.logs("jsonl").is_empty());
    }
}

#[test]
fn a_bare_name_is_told_from_a_file_in_the_folder() {
    let home = Home::new();
    home.write("bot", "");
    home.run("check exec:bot").fails(2, &["write `./bot`"]);
}

#[test]
fn a_relative_path_entry_starts_where_the_command_was_typed() {
    let home = Home::new();
    home.write("venv/bin/interpreter", format!("#!/bin/sh\n{STARTER}\n"));
    home.write("agents/direct/agent.toml", "command = 'interpreter'");
    home.write("agents/script/agent.toml", "command = './bot'");
    home.write("agents/script/bot", "#!/usr/bin/env interpreter\n");
    home.shell("chmod +x venv/bin/interpreter agents/script/bot");
    let mut play = home.command("play battleship --seat direct --seat script");
    let path = play.get_envs().find_map(|(key, value)| value.filter(|_| key == "PATH"));
    let path = format!("venv/bin:{}", path.unwrap().display());
    play.env("PATH", path);
    Process::start(play).finish().ok();
    assert!(home.records("forfeit").is_empty() && home.records("over").len() == 1);
}

#[test]
#[cfg(target_os = "linux")]
fn a_folder_whose_name_is_not_utf8_is_an_error() {
    use std::os::unix::ffi::OsStrExt;
    let home = Home::new();
    for folder in ["class/a", "class/b", "class/c"] {
        home.faulty_agent(folder, "none", "");
    }
    let folder = home.path(std::ffi::OsStr::from_bytes(b"class/Zo\xeb"));
    std::fs::rename(home.path("class/c"), &folder).unwrap();
    std::os::unix::fs::symlink(&folder, home.path("link")).unwrap();
    for line in ["play battleship --seat ./link", "arena battleship --agent ./link --out out"] {
        home.run(line).fails(2, &["not UTF-8", "rename"]);
    }
    let mut inside = home.command("check exec:cat");
    inside.current_dir(&folder);
    Process::start(inside).finish().fails(2, &["not UTF-8"]);
    let class = home.run("arena battleship --agents class --games 2 --out out").ok();
    assert!(class.err.contains("skipped Zo") && class.err.contains("not UTF-8"), "{class:?}");
}
