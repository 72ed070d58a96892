//! Kills the agents when Playhouse dies without the chance to, as by SIGKILL. Linux's parent-death
//! signal would reach an agent, but not what it has started.

use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

/// Keeps a list of process groups, and kills them when its input ends.
const SCRIPT: &str = r#"
groups=' '
while read -r change leader; do
    case $change$groups in
        add*) groups="$groups-$leader " ;;
        *" -$leader "*) groups="${groups%% -$leader *} ${groups#* -$leader }" ;;
    esac
done
for group in $groups; do kill -s KILL -- "$group"; done
"#;

/// A shell whose input only this process holds open, so that it ends when this process does.
pub struct Reaper(Option<Child>);

impl Reaper {
    pub const NOT_STARTED: Self = Self(None);

    /// Starts the shell unless it is running, and gives a new one the `leaders` so far. A system
    /// with no shell does without.
    pub fn start(&mut self, leaders: impl Iterator<Item = u32>) -> io::Result<()> {
        if self.0.as_mut().is_some_and(|shell| matches!(shell.try_wait(), Ok(None))) {
            return Ok(());
        }
        let mut shell = Command::new("/bin/sh");
        // In a group of its own, it outlives a signal to the whole job.
        shell.args(["-c", SCRIPT]).process_group(0).current_dir("/").env_clear();
        match shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn() {
            Ok(shell) => self.0 = Some(shell),
            Err(error) if is_unavailable(&error) => return Ok(()),
            Err(error) => return Err(error),
        }
        for leader in leaders {
            self.add(leader);
        }
        Ok(())
    }

    pub fn add(&mut self, leader: u32) {
        self.send(&format!("add {leader}\n"));
    }

    pub fn remove(&mut self, leader: u32) {
        self.send(&format!("remove {leader}\n"));
    }

    /// Ends the shell, which then kills nothing.
    pub fn stop(&mut self) {
        if let Some(mut shell) = self.0.take() {
            shell.kill().and_then(|()| shell.wait()).ok();
        }
    }

    fn send(&mut self, line: &str) {
        if let Some(input) = self.0.as_mut().and_then(|shell| shell.stdin.as_mut()) {
            input.write_all(line.as_bytes()).ok();
        }
    }
}

fn is_unavailable(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::PermissionDenied)
}

#[cfg(test)]
mod tests {
    use std::os::unix::process::ExitStatusExt;

    use rustix::process::{Pid, Signal, kill_process};

    use super::*;

    /// The id of a group that was removed may be another program's by then.
    #[test]
    fn it_kills_only_the_groups_that_are_still_listed() {
        let start = |_| Command::new("cat").stdin(Stdio::piped()).process_group(0).spawn().unwrap();
        let mut leaders: [Child; 5] = std::array::from_fn(start);
        let mut reaper = Reaper::NOT_STARTED;
        reaper.start(leaders.iter().map(Child::id)).unwrap();
        for index in [0, 2, 4, 2] {
            reaper.remove(leaders[index].id());
        }
        // This closes its input.
        reaper.0.unwrap().wait().unwrap();
        let signals = leaders.each_mut().map(|leader| {
            kill_process(Pid::from_child(leader), Signal::TERM).ok();
            leader.wait().unwrap().signal().unwrap()
        });
        let (killed, spared) = (Signal::KILL.as_raw(), Signal::TERM.as_raw());
        assert_eq!(signals, [spared, killed, spared, killed, spared]);
    }
}
