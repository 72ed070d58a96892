//! An arena's results as a site. The pages need no script, and are the same whether they are served
//! or written to files.

mod agent_page;
mod agents;
mod folder;
mod layout;
mod map_page;
mod match_list;
mod pages;
mod render;
mod route;
mod shared_files;
mod standings_page;

pub use folder::{SiteError, SiteFolder};
#[cfg(feature = "web")]
pub use {
    layout::waiting_page,
    match_list::Selection,
    pages::Pages,
    render::{PageError, render_page},
    route::Route,
    shared_files::SharedFiles,
};
