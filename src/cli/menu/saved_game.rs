//! A game's own save, opened from the menu.

use std::path::Path;

use tracing::level_filters::LevelFilter;

use crate::cli::access::Access;
use crate::cli::flags::HostFlags;
use crate::cli::local_host::{BoundMatch, LocalHost};
use crate::cli::signals::Signals;
use crate::cli::{Failure, diagnostics};
use crate::config::read_small_file;
use crate::engine::{Games, Import, Lineup, PreparedMatch, Role};
use crate::journal::draw_seed;
use crate::model::Name;
use crate::registry::Catalog;

/// None for a journal, and for a damaged save, which `resume` explains.
pub fn read(games: &Games, path: &Path) -> Option<Import> {
    Import::read(games, &read_small_file(path).ok()?).ok()
}

/// A save names nobody, so its first person gets `name`.
pub async fn play(catalog: &Catalog, save: Import, name: Option<Name>) -> Result<(), Failure> {
    let mut prepared = PreparedMatch::import(save, draw_seed(), &Lineup::default())?;
    let is_free = |name: &Name| prepared.seats.iter().all(|it| it.name.as_ref() != Some(name));
    if let Some(name) = name.filter(is_free)
        && let Some(seat) = prepared.seats_of(Role::Human).iter().next()
    {
        prepared.seats[seat.index()].name = Some(name);
    }
    let (flags, signals) = (&HostFlags::default(), &mut Signals::catch()?);
    let folder = flags.logs.folder(None);
    diagnostics::start(folder.clone(), LevelFilter::INFO);
    let bound =
        BoundMatch::bind(prepared, Access::default(), &flags.logs.certificate_folder(None), false)?;
    LocalHost { catalog, folder, flags, signals }.run_new(bound).await
}
