use maud::{Markup, html};

use super::{linked, section};
use crate::arena::Skipped;
use crate::model::{Name, printable};

const NOTE: &str = "These hand-ins are not rated, and no match against them is counted.";

/// `link` gives where a name leads.
pub fn skipped(skipped: &[Skipped], link: impl Fn(&Name) -> Option<String>) -> Markup {
    let rows = html! {
        tr { th { "Hand-in" } th { "Reason" } }
        @for Skipped { name, reason } in skipped {
            tr {
                th scope="row" title=(name) { (linked(name.as_str(), link(name).as_deref())) }
                td { (printable(reason)) }
            }
        }
    };
    html! { @if !skipped.is_empty() { (section("forfeits", "Skipped", NOTE, rows)) } }
}
