//! The `playhouse` command, with the bundled games.

#[cfg(feature = "mimalloc")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    playhouse::run(&playhouse::games::catalog())
}
