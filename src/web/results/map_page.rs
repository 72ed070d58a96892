//! The head-to-head map.

use maud::{Markup, html};

use super::pages::Pages;
use super::route::Route;
use crate::arena::report::html::{HeatMap, Row};

/// None if the map has no such page.
pub fn render(pages: &Pages, page: usize) -> Option<Markup> {
    let here = Route::HeadToHead(page);
    let rows = pages.rows(here);
    let map = HeatMap::new(&rows, pages.snapshot.public_summary().ledger);
    let parts: Vec<_> = map.pages().collect();
    let places = |part: &[Row]| format!("{} to {}", part[0].place, part[part.len() - 1].place);
    let shown =
        if rows.is_empty() && page == 1 { &[][..] } else { parts.get(page.checked_sub(1)?)? };
    Some(html! {
        h1.visually-hidden { "Head to head" }
        @if parts.len() > 1 {
            nav.links aria-label="Places" {
                "Places "
                @for (number, part) in (1..).zip(&parts) {
                    a href=(here.link_to(Route::HeadToHead(number)))
                        aria-current=[(number == page).then_some("page")] { (places(part)) } " "
                }
            }
        }
        (map.render(shown))
    })
}
