//! Runs the target that `FUZZ_TARGET` names. One binary for all of them is linked once.

#![no_main]

use std::sync::LazyLock;

use playhouse::fuzzing::{TARGETS, Target};

static TARGET: LazyLock<Target> = LazyLock::new(|| {
    let name = std::env::var("FUZZ_TARGET").unwrap_or_default();
    let found = TARGETS.into_iter().find(|(known, _)| *known == name);
    found.expect("FUZZ_TARGET names a folder of tests/fuzz").1
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| TARGET(bytes));
