//! The targets of `fuzz/`. Each gives any bytes to a parser, and uses what it accepts as the product
//! would. A panic is a finding. Only `cargo fuzz` and the tests build this module.

mod files;
mod messages;
mod notation;
mod results;

use std::sync::LazyLock;

use crate::registry::Catalog;

/// A function that takes any bytes.
pub type Target = fn(&[u8]);

/// By the name of the folder in `tests/fuzz/` that holds its inputs.
pub const TARGETS: [(&str, Target); 8] = [
    ("configs", files::config),
    ("frames", messages::frame),
    ("journals", files::journal),
    ("json-lines", messages::json_line),
    ("maps", files::map),
    ("notation", notation::entries),
    ("results", results::folder),
    ("saves", files::save),
];

static CATALOG: LazyLock<Catalog> = LazyLock::new(crate::games::catalog);

#[cfg(test)]
mod tests {
    use std::fs;
    use std::panic::catch_unwind;
    use std::path::Path;

    use super::*;

    #[test]
    fn every_kept_input_passes() {
        for (name, target) in TARGETS {
            let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fuzz").join(name);
            for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
                let input = fs::read(&path).unwrap();
                assert!(catch_unwind(|| target(&input)).is_ok(), "{}", path.display());
            }
        }
    }
}
