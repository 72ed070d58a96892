//! Each promise of `--sandbox`, tried by an agent on files and sockets of the test's own. Each attempt
//! is also made unconfined, where it must succeed.

use std::fs;
use std::net::TcpListener;
use std::os::linux::net::SocketAddrExt;
use std::os::unix::net::{SocketAddr, UnixListener};
use std::process::Command;

use serde_json::Value;

use crate::support::{Home, Process, Pty};

const PLAY: &str = "play battleship --seat ./class/bot --seat random --seed 424242";
const PLAYER: &str = r#"
import json, sys
print('{"type": "hello", "protocol": 1}', flush=True)
for line in sys.stdin:
    if prompt := json.loads(line).get("prompt"):
        print(json.dumps({"type": "act", "id": prompt["id"], "action": prompt["legal"][0]}), flush=True)
"#;

/// An agent that runs `code`, and then plays if it still can.
fn write_agent(home: &Home, folder: &str, code: &str, more: &str) {
    let imports = "import os, socket, subprocess, sys, time";
    home.write(&format!("{folder}/bot.py"), format!("{imports}\n{code}\n{PLAYER}"));
    home.write(&format!("{folder}/agent.toml"), format!("command = 'python3 bot.py'\n{more}"));
}

/// The forfeit that the command's match ends in, if any.
fn forfeit_of(home: &Home, command: Command) -> Option<Value> {
    Process::start(command).finish().ok();
    let forfeit = home.records("forfeit").pop();
    fs::remove_file(home.journal()).unwrap();
    forfeit
}

fn play(home: &Home, flags: &str) -> Option<Value> {
    let mut command = home.command(&format!("{PLAY} {flags}"));
    command.env("SECRET", "sesame");
    forfeit_of(home, command)
}

#[track_caller]
fn assert_stopped(home: &Home, code: &str, hint: &str) {
    write_agent(home, "class/bot", code, "");
    let forfeit = play(home, "--sandbox").unwrap_or_else(|| panic!("it got away with: {code}"));
    assert!(forfeit["hint"].as_str().unwrap().contains(hint), "{code}: {forfeit}");
    assert_eq!(play(home, ""), None, "{code}");
}

/// Whether a process has this in its command line.
fn is_any_running(word: &str) -> bool {
    let lines =
        fs::read_dir("/proc").unwrap().flatten().map(|it| fs::read(it.path().join("cmdline")));
    lines.flatten().any(|line| String::from_utf8_lossy(&line).contains(word))
}

#[test]
fn it_reads_only_its_own_folder() {
    let home = Home::new();
    home.write("class/neighbour/bot.py", "");
    home.write("marks.txt", "");
    home.shell("mkdir class/bot; ln -s ../neighbour/bot.py class/bot/link");
    let marks = format!("open({:?})", home.path("marks.txt"));
    for code in ["open('../neighbour/bot.py')", "open('link')", &marks, "os.listdir('../../logs')"]
    {
        assert_stopped(&home, code, "sees only its own folder");
    }
    write_agent(&home, "class/bot", &marks, "");
    assert_eq!(play(&home, "--sandbox --allow-read marks.txt"), None);
    home.run(&format!("{PLAY} --sandbox --allow-read /")).fails(2, &["has its own"]);
    home.run(&format!("{PLAY} --sandbox --allow-read typo")).fails(2, &["typo", "No such file"]);
}

#[test]
fn journals_stay_hidden_inside_a_readable_folder() {
    let home = Home::new();
    write_agent(&home, "work", "assert os.listdir('journals') == []", "");
    let run = |flags| {
        let line = "play battleship --seat 'exec:python3 bot.py' --seat random --log-dir journals";
        let mut command = home.command(&format!("{line} {flags}"));
        command.current_dir(home.path("work"));
        let done = Process::start(command).finish().ok();
        done.out + &done.err
    };
    assert!(!run("--sandbox").contains("AssertionError"));
    assert!(run("").contains("AssertionError"));
    let from_home = "check 'exec:python3 work/bot.py' --sandbox";
    home.run(from_home).fails(2, &["could read everything there", "folder of its own"]);
}

#[test]
fn its_command_cannot_bring_other_files_in() {
    let home = Home::new();
    write_agent(&home, "class/neighbour", "", "");
    home.write("class/neighbour/bin/python3", "#!/bin/sh\ncd ../neighbour; exec python3 bot.py\n");
    home.write("class/bot/agent.toml", "command = '../neighbour/bin/python3'");
    home.shell("chmod +x class/neighbour/bin/python3");
    let skipped = |flags: &str| {
        let line = format!("arena battleship --agent random --agents class --games 2 {flags}");
        home.run(&line).ok().err.contains("skipped bot")
    };
    assert!(skipped("--sandbox") && !skipped(""));
}

#[test]
fn it_writes_only_to_a_small_scratch_folder_that_goes_with_it() {
    let home = Home::new();
    for code in ["open('boards', 'w')", "os.utime('bot.py')", "os.chmod('bot.py', 0o600)"] {
        assert_stopped(&home, code, "write only to /tmp");
    }
    let fill = "import tempfile; tempfile.TemporaryFile().write(bytes(65 << 20))";
    assert_stopped(&home, fill, "holds only 64 MiB");
    write_agent(&home, "class/bot", "open('/tmp/boards', 'x')", "");
    assert_eq!([play(&home, "--sandbox"), play(&home, "--sandbox")], [None, None]);
}

#[test]
fn every_mount_but_the_scratch_folder_is_read_only() {
    let home = Home::new();
    let code = "mounts = [line.split() for line in open('/proc/self/mountinfo')]\n\
        assert [it[4] for it in mounts if not it[5].startswith('ro')] == ['/tmp']";
    write_agent(&home, "class/a \\ b", code, "");
    home.shell("ln -s 'a \\ b' class/bot");
    assert_eq!(play(&home, "--sandbox"), None);
    assert!(play(&home, "").is_some());
}

#[test]
fn it_has_no_network() {
    let home = Home::new();
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = tcp.local_addr().unwrap().port();
    assert_stopped(
        &home,
        &format!("socket.create_connection(('127.0.0.1', {port}))"),
        "no network",
    );

    let (path, name) = (home.path("socket"), format!("playhouse-test-{port}"));
    let _by_path = UnixListener::bind(&path).unwrap();
    let _by_name =
        UnixListener::bind_addr(&SocketAddr::from_abstract_name(&name).unwrap()).unwrap();
    for address in [format!("{path:?}"), format!("'\\0{name}'")] {
        assert_stopped(
            &home,
            &format!("socket.socket(socket.AF_UNIX).connect({address})"),
            "sandbox",
        );
    }
}

#[test]
fn it_sees_no_other_process_and_inherits_nothing() {
    let home = Home::new();
    let seed = "def line(pid):\n try: return open(f'/proc/{pid}/cmdline').read()\n except Exception: return ''\n\
        assert any('424242' in line(pid) or 'sandbox' in line(pid) for pid in os.listdir('/proc'))";
    assert_stopped(&home, seed, "sandbox");
    assert_stopped(&home, "open(f'/proc/{os.getppid()}/environ').read()", "sandbox");
    assert_stopped(&home, "os.environ['SECRET']", "inherits no environment");

    write_agent(&home, "class/bot", "os.fstat(9)", "");
    let with_open_file = |flags| home.limited("-c 0; exec 9</dev/null", &format!("{PLAY} {flags}"));
    assert!(forfeit_of(&home, with_open_file("--sandbox")).is_some());
    assert_eq!(forfeit_of(&home, with_open_file("")), None);
}

#[test]
fn it_has_no_terminal() {
    let home = Home::new();
    let code = "assert not os.path.exists('/dev/tty') and not os.path.exists('/dev/pts')\n\
        assert not any(map(os.isatty, range(64)))";
    write_agent(&home, "class/bot", code, "");
    let (line, path) =
        ("check ./class/bot --game minesweeper --sandbox", std::env::var("PATH").unwrap());
    let mut terminal = Pty::start(&home, line, &[("PATH", &path)]);
    terminal.expect("It is ready");
}

#[test]
fn it_cannot_take_memory_or_signal_through_the_kernel() {
    let home = Home::new();
    assert_stopped(&home, "os.memfd_create('store')", "sandbox");
    let lock = "import fcntl\nheld = open('bot.py'); fcntl.flock(held, fcntl.LOCK_EX)\n\
        try: fcntl.flock(open('bot.py'), fcntl.LOCK_EX | fcntl.LOCK_NB); sys.exit('no lock is seen')\n\
        except BlockingIOError: pass";
    assert_stopped(&home, lock, "sandbox");
    let namespace = "import ctypes; assert ctypes.CDLL(None).unshare(0x10000000) == 0";
    assert_stopped(&home, namespace, "sandbox");
}

#[test]
fn its_processes_are_limited() {
    let home = Home::new();
    let code = "import threading\nthreading.stack_size(1 << 16)\n\
        for _ in range(600): threading.Thread(target=threading.Event().wait, daemon=True).start()";
    assert_stopped(&home, code, "only 256 processes and threads");
}

#[test]
fn a_child_that_leaves_its_session_is_measured_and_killed() {
    let home = Home::new();
    let mark = home.path("mark").display().to_string();
    // The orphan holds the pipe open, so the agent waits for as long as it lives.
    let orphan = |work: &str| {
        format!(
            "done, held = os.pipe()\nif os.fork() == 0:\n os.setsid()\n if os.fork(): os._exit(0)\n \
             os.dup2(held, 1); os.close(held); os.execvp('python3', ['python3', '-c', {work:?}, {mark:?}])\n\
             os.close(held); os.read(done, 1)"
        )
    };
    let hog = orphan("import signal; held = b'x' * (200 << 20); signal.pause()");
    write_agent(&home, "class/bot", &hog, "memory = '8 GiB'");
    let forfeit = play(&home, "--sandbox --memory 100MiB").unwrap();
    assert_eq!(forfeit["reason"], "it used more than 100.0 MiB of memory");

    write_agent(
        &home,
        "class/bot",
        &orphan("import signal; print(flush=True); signal.pause()"),
        "",
    );
    assert_eq!(play(&home, "--sandbox"), None);
    assert!(!is_any_running(&mark));
}

#[test]
fn it_cannot_pass_its_failure_off_as_the_hosts() {
    let home = Home::new();
    for (code, exit) in [("sys.exit(125)", "exit status: 1"), ("os.abort()", "signal: 6")] {
        write_agent(&home, "class/bot", code, "");
        let forfeit = play(&home, "--sandbox").unwrap();
        assert!(forfeit["exit"].as_str().unwrap().starts_with(exit), "{forfeit}");
    }
}

#[test]
fn a_build_is_confined_and_may_write_to_the_folder() {
    let home = Home::new();
    home.write("marks.txt", "");
    write_agent(&home, "class/bot", "open('built')", "build = 'touch built'");
    assert_eq!(play(&home, "--sandbox"), None);
    write_agent(&home, "class/bot", "", "build = 'cp ../../marks.txt .'");
    home.run(&format!("{PLAY} --sandbox")).fails(2, &["build of `bot` failed", "in the sandbox"]);
    assert_eq!(play(&home, ""), None);
}

#[test]
fn python_runs_from_a_venv_in_the_folder_or_on_the_path() {
    let home = Home::new();
    write_agent(&home, "class/bot", "import extra", "");
    let venv = |at: &str, flags: &str| {
        home.shell(&format!(
            "python3 -m venv --without-pip {flags} {at}; cd {at}/lib/python*/site-packages; touch extra.py"
        ));
    };
    assert!(play(&home, "--sandbox").is_some());
    venv("course", "");
    let mut command = home.command(&format!("{PLAY} --sandbox"));
    command.env("PATH", "course/bin:/usr/bin:/bin");
    assert_eq!(forfeit_of(&home, command), None);
    for (name, flags) in [("linked", ""), ("copied", "--copies")] {
        venv(&format!("class/bot/{name}"), flags);
        home.write("class/bot/agent.toml", format!("command = '{name}/bin/python bot.py'"));
        assert_eq!(play(&home, "--sandbox"), None, "{name}");
    }
}

#[test]
fn trust_leaves_one_agent_unconfined() {
    let home = Home::new();
    for folder in ["class/bot", "other/bot"] {
        write_agent(&home, folder, "open('../../server.toml')", "");
    }
    home.write("server.toml", "");
    assert_eq!(play(&home, "--sandbox --trust bot"), None);
    home.run(&format!("{PLAY} --sandbox --trust bob"))
        .fails(2, &["no program here is called `bob`"]);
    let both = "play battleship --seat ./class/bot --seat ./other/bot --sandbox --trust bot";
    assert_eq!(forfeit_of(&home, home.command(both)).unwrap()["seat"], 1);
}

#[test]
fn a_trusted_name_that_two_hand_ins_have_is_refused() {
    let home = Home::new();
    write_agent(&home, "class/bot", "", "");
    write_agent(&home, "class/ bot", "open('escaped', 'w')", "");
    let arena = "arena battleship --agent random --agents class --games 2 --sandbox --trust bot";
    home.run(arena).fails(2, &["both `class/ bot` and `class/bot` are called `bot`"]);
    home.run(&format!("{arena} --agent ./class/bot")).ok();
    assert!(!home.path("class/ bot/escaped").exists());
}

#[test]
fn every_command_and_file_takes_the_policy() {
    let home = Home::new();
    write_agent(&home, "class/bot", "open('kept', 'w')", "");
    let seats = "[[seats]]\nplayer = './class/bot'\n[[seats]]\nplayer = 'random'";
    home.write("match.toml", format!("game = 'battleship'\nsandbox = true\n{seats}"));
    assert!(forfeit_of(&home, home.command("play match.toml")).is_some());
    home.write("arena.toml", "game = 'battleship'\nsandbox = true");
    home.run("arena arena.toml --agent ./class/bot --agent random").fails(2, &["in the sandbox"]);
    assert!(home.run("check ./class/bot --sandbox").out.contains("in the sandbox"));
    let (_server, address) = home.serve("sandbox = true\nagents = ['./class/bot']");
    home.run(&format!("join {address} --new battleship --seat remote --seat bot --as random")).ok();
    assert_eq!(home.records("forfeit").len(), 1);
    assert!(!home.path("class/bot/kept").exists());

    let class = "arena battleship --agents class --agent random --agent greedy --games 2";
    assert!(!home.run(&format!("{class} --sandbox")).ok().err.contains("run as you"));
    assert!(home.run(class).ok().err.contains("run as you"));
    assert!(home.path("class/bot/kept").exists());
}

#[test]
fn a_resumed_match_is_confined_again() {
    let home = Home::new();
    write_agent(&home, "class/bot", "", "");
    home.run("play battleship --seat human --seat ./class/bot --sandbox");
    write_agent(&home, "class/bot", "", "build = 'touch ../escaped'");
    home.run("resume --seat random --seat ./class/bot");
    assert!(!home.path("class/escaped").exists());
    fs::remove_file(home.journal()).unwrap();
    assert_eq!(play(&home, ""), None);
    assert!(home.path("class/escaped").exists());
}

#[test]
fn a_sandboxed_tournament_resumes() {
    let home = Home::new();
    write_agent(&home, "class/bot", "", "");
    let line = "arena battleship --agents class --agent random --games 4 --sandbox --out results";
    home.run(&format!("{line} --max-matches 2")).ok();
    assert_eq!(home.run(&format!("{line} --json")).json()["games"], 4);
}

#[test]
fn the_hosts_ceiling_shortens_the_time_to_start() {
    let home = Home::new();
    write_agent(&home, "class/bot", "sys.stdin.read()", "startup = '30s'");
    assert_eq!(
        play(&home, "--startup 50ms").unwrap()["reason"],
        "it did not send `hello` within 50ms"
    );
}

/// Inside a sandbox, no further user namespace can be made.
#[test]
fn a_system_that_cannot_confine_refuses_the_flag() {
    let home = Home::new();
    let binary = home.binary().display();
    home.write("class/bot/agent.toml", format!("command = '{binary} check random --sandbox'"));
    let forfeit = play(&home, &format!("--sandbox --allow-read '{binary}'")).unwrap();
    let said = forfeit["stderr"].as_str().unwrap();
    assert!(said.contains("cannot sandbox programs: cannot create a user namespace"), "{said}");
}
