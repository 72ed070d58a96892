//! The report as one page. `maud` escapes every value. Text from a user or an agent also goes
//! through [`printable`], which replaces control characters.

mod forfeits;
mod heat_map;
mod plot;
mod results;
mod skipped;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{Summary, sentences};
use crate::arena::stats::AgentStanding;
use crate::model::printable;

const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";
const STYLE: &str = include_str!("style.css");

/// The standings, best first, each with the agent's index.
type Ranked = [(usize, AgentStanding)];

pub fn render(summary: &Summary<'_>) -> String {
    let ranked = summary.ranked();
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(CONTENT_SECURITY_POLICY);
                title { "Arena: " (printable(summary.game)) }
                style { (PreEscaped(STYLE)) }
            }
            body {
                (header(summary))
                @if summary.matches > 0 {
                    @if summary.is_rated() { (plot::render(&ranked)) }
                    @if ranked.len() > 1 {
                        (heat_map::render(&ranked, summary.ledger))
                    }
                    (results::render(&ranked, summary))
                }
                (skipped::render(summary.skipped))
                (forfeits::render(summary.forfeits))
            }
        }
    };
    page.into_string()
}

fn header(summary: &Summary<'_>) -> Markup {
    html! {
        h1 { "Arena: " (printable(summary.game)) }
        p.note {
            (sentences::progress(summary))
            @for (name, value) in summary.options.as_object().into_iter().flatten() {
                " · " code { (printable(&format!("{name}={value}"))) }
            }
        }
        @for finding in summary.findings() {
            p.finding { (printable(&finding)) }
        }
    }
}

/// A table with a title and a note. It scrolls sideways if it is too wide.
fn section(class: &str, title: &str, note: &str, rows: Markup) -> Markup {
    html! {
        h2 { (title) }
        p.note { (note) }
        div.scroll { table class=(class) { (rows) } }
    }
}

/// The first cell in the row of the agent at `place`, counted from 1.
fn row_header(place: usize, agent: &AgentStanding) -> Markup {
    let name = printable(&agent.name);
    html! { th scope="row" title=(name) { span { (place) } " " (name) } }
}
