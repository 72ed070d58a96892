use std::path::Path;

use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::{self, PemObject};

use crate::config::{ConfigError, read_small_file};

pub fn read_pem(path: &Path) -> Result<String, ConfigError> {
    // A pipe could not be read again, and might never end.
    if path.metadata().is_ok_and(|file| !file.is_file()) {
        let error = ConfigError::new(format!("{} is not a plain file", path.display()));
        return Err(error.help("give the path of a PEM file"));
    }
    let bytes = read_small_file(path)?;
    // This drops a byte order mark.
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// There is at least one. `text` is what the file at `path` holds.
pub fn certificates(path: &Path, text: &str) -> Result<Vec<CertificateDer<'static>>, ConfigError> {
    CertificateDer::pem_slice_iter(text.as_bytes())
        .collect::<Result<Vec<_>, _>>()
        .and_then(|all| if all.is_empty() { Err(pem::Error::NoItemsFound) } else { Ok(all) })
        .map_err(|error| {
            not_pem(path, "certificate", &error)
                .help("give a PEM file with a block that starts `-----BEGIN CERTIFICATE-----`")
        })
}

pub fn not_pem(path: &Path, wanted: &str, error: &pem::Error) -> ConfigError {
    ConfigError::new(match error {
        pem::Error::NoItemsFound => format!("{} holds no {wanted}", path.display()),
        _ => format!("{} is damaged or cut short", path.display()),
    })
}
