//! Diagnostics go to a file in the log folder, and never over a game's screen.

use std::fs::File;
use std::io::{self, Write};
use std::sync::{Arc, OnceLock};

use tracing::level_filters::LevelFilter;
use tracing_subscriber::EnvFilter;

use crate::journal::{LogFolder, private_file};
use crate::runtime::is_catching_panics;
use crate::tui::terminal::mode;

const FILE_NAME: &str = "playhouse.log";

/// Starts diagnostics at the level that `RUST_LOG` gives, or else at `level`, unless they run already.
pub fn start(folder: Option<LogFolder>, level: LevelFilter) {
    if let Some(folder) = folder {
        let filter = EnvFilter::builder().with_default_directive(level.into()).from_env_lossy();
        let file = Arc::new(LogFile { folder, file: OnceLock::new() });
        let subscriber = tracing_subscriber::fmt().with_env_filter(filter).with_writer(file);
        // A program that embeds this command line may have its own subscriber already.
        subscriber.log_internal_errors(false).try_init().ok();
    }
}

/// Logs every panic. One that nothing catches is also printed, once the terminal is restored.
pub fn hook_panics() {
    let print_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        tracing::error!(%panic);
        if !is_catching_panics() {
            mode::leave();
            print_panic(panic);
        }
    }));
}

/// It is made when the first line is written. Diagnostics that cannot be written are dropped.
struct LogFile {
    folder: LogFolder,
    file: OnceLock<Option<File>>,
}

impl Write for &LogFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let open = || {
            let path = self.folder.path().join(FILE_NAME);
            self.folder.open(&path, private_file().append(true).create(true)).ok()
        };
        self.file.get_or_init(open).as_ref().map_or(Ok(bytes.len()), |mut file| file.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
