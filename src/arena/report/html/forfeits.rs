use itertools::Itertools;
use maud::{Markup, html};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::section;
use crate::arena::report::ForfeitGroup;
use crate::model::printable;

const NOTE: &str =
    "Grouped by agent and cause. The reason is that of the first forfeit in each group.";

/// `link` gives a link to the first match of a group.
pub fn forfeits(groups: &[ForfeitGroup], link: impl Fn(&ForfeitGroup) -> Option<Markup>) -> Markup {
    if groups.is_empty() {
        return html! { h2 { "Forfeits" } p.note { "None." } };
    }
    let rows = html! {
        tr { th { "Agent" } th { "Cause" } th { "Matches" } th { "Reason" } }
        @for group in groups { (row(group, link(group))) }
    };
    section("forfeits", "Forfeits", NOTE, rows)
}

fn row(group: &ForfeitGroup, link: Option<Markup>) -> Markup {
    let agent = printable(&group.agent);
    let reason = group.reason.replace('\t', "    ");
    html! {
        tr {
            th scope="row" title=(agent) { (agent) }
            td { (printable(&group.cause)) }
            td { (group.count) }
            td {
                pre { @for line in reason.lines() { (printable(line)) "\n" } }
                @if let Some(link) = link { (link) }
            }
        }
    }
}

/// A link to a relative path, whose URL can name no scheme and no host.
pub(super) fn file_link(path: &str) -> Markup {
    const ENCODED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');
    let segments = path.split(std::path::is_separator);
    let url = segments.map(|segment| utf8_percent_encode(segment, ENCODED)).join("/");
    html! { a href={ "./" (url) } { (printable(path)) } }
}
