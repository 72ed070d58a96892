//! Questions to a person outside a match.

use crate::tui::screen::{Chooser, Item};
use crate::tui::window::Pager;

/// Has one of `items` picked on the full screen. None if the person leaves.
pub async fn choose<T: Clone>(title: &str, lead: &str, items: Vec<Item<T>>) -> Option<T> {
    Pager::open().ok()?.run(&mut Chooser::new(title, lead, items)).await.ok()?
}
