use maud::{Markup, html};

use super::section;
use crate::arena::Skipped;
use crate::model::printable;

const NOTE: &str = "These hand-ins are not rated, and no match against them is counted.";

pub fn render(skipped: &[Skipped]) -> Markup {
    let rows = html! {
        tr { th { "Hand-in" } th { "Reason" } }
        @for Skipped { name, reason } in skipped {
            tr { th scope="row" title=(name) { (name) } td { (printable(reason)) } }
        }
    };
    html! { @if !skipped.is_empty() { (section("forfeits", "Skipped", NOTE, rows)) } }
}
