//! Puts the `playhouse` command in `OUT_DIR`, from where maturin takes it into the wheel. maturin
//! itself builds a module or a command, but not both.

use std::error::Error;
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

/// Names a command that is built already.
const PREBUILT: &str = "PLAYHOUSE_COMMAND";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-env-changed={PREBUILT}");
    if !cfg!(feature = "command") {
        return Ok(());
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let is_windows = env::var_os("CARGO_CFG_WINDOWS").is_some();
    let name = if is_windows { "playhouse.exe" } else { "playhouse" };
    let built = if let Some(path) = env::var_os(PREBUILT).map(PathBuf::from) {
        println!("cargo::rerun-if-changed={}", path.display());
        path
    } else {
        for source in ["../src", "../agents", "../Cargo.toml", "../Cargo.lock"] {
            println!("cargo::rerun-if-changed={source}");
        }
        // The outer build has locked its own target folder.
        let (target, folder) = (env::var("TARGET")?, out.join("target"));
        let mut cargo = Command::new(env::var("CARGO")?);
        cargo.args(["build", "--release", "--package", "playhouse", "--target", &target]);
        if !cargo.arg("--target-dir").arg(&folder).status()?.success() {
            return Err("the `playhouse` command could not be built".into());
        }
        folder.join(target).join("release").join(name)
    };
    fs::copy(built, out.join(name))?;
    Ok(())
}
