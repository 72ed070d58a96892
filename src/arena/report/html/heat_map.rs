use maud::{Markup, html};

use super::{Row, section};
use crate::arena::stats::{Ledger, Record};
use crate::model::printable;

const NOTE: &str = "The percentage of points that the row's agent scored against the column's. A \
    draw is half a point. Blue is above 50% and orange below. A dot means that they did not play.";
/// With more agents than this, names are turned on their side and records move into tooltips.
const MAX_DETAILED: usize = 8;
/// The map grows with the square of this, so further agents are left out.
const MAX_AGENTS: usize = 200;
/// More take a browser too long to lay out.
const MAX_CELLS_PER_PAGE: usize = 5000;
/// How many shades the style sheet has on each side of 50%.
const SHADES: f64 = 5.0;

/// Each agent's record against each other.
pub struct HeatMap<'a> {
    agents: &'a [Row],
    is_cut: bool,
    ledger: &'a Ledger,
}

impl<'a> HeatMap<'a> {
    pub fn new(rows: &'a [Row], ledger: &'a Ledger) -> Self {
        Self {
            agents: &rows[..rows.len().min(MAX_AGENTS)],
            is_cut: rows.len() > MAX_AGENTS,
            ledger,
        }
    }

    /// Its rows, in as few pages as open quickly.
    pub fn pages(&self) -> impl Iterator<Item = &'a [Row]> + use<'a> {
        self.agents.chunks(MAX_CELLS_PER_PAGE / self.agents.len().max(1))
    }

    pub fn whole(&self) -> Markup {
        self.render(self.agents)
    }

    pub fn render(&self, rows: &[Row]) -> Markup {
        let cut =
            if self.is_cut { format!(", among the best {MAX_AGENTS}") } else { String::new() };
        let is_detailed = self.agents.len() <= MAX_DETAILED;
        let rows = html! {
            tr {
                td {}
                @for Row { place, standing, .. } in self.agents {
                    @let name = printable(&standing.name);
                    th scope="col" title=(name) { div { @if !is_detailed { (place) " " } (name) } }
                }
            }
            @for row in rows {
                tr {
                    (row.numbered_header(row.place))
                    @for column in self.agents {
                        @if row.index == column.index { td.self {} } @else { (self.cell(row, column, is_detailed)) }
                    }
                }
            }
        };
        let class = if is_detailed { "heat" } else { "heat dense" };
        section(class, &format!("Head to head{cut}"), NOTE, rows)
    }

    fn cell(&self, row: &Row, column: &Row, is_detailed: bool) -> Markup {
        let record = self.ledger.head_to_head(row.index, column.index);
        let Some(share) = record.share() else { return html! { td { "·" } } };
        let Record { wins, draws, losses } = record;
        let (agent, opponent) = (&row.standing.name, &column.standing.name);
        let title = format!("{agent} against {opponent}: {wins} won, {draws} drawn, {losses} lost");
        html! {
            td class=(shade(share)) title=(printable(&title)) {
                (format!("{:.0}", 100.0 * share))
                @if is_detailed { "%" small { (wins) "-" (draws) "-" (losses) } }
            }
        }
    }
}

/// A share of the points, coloured as in the map.
pub fn shaded_cell(share: f64) -> Markup {
    html! { td class=(shade(share)) { (format!("{:.0}%", 100.0 * share)) } }
}

fn shade(share: f64) -> String {
    let side = if share >= 0.5 { "ahead" } else { "behind" };
    format!("{side} s{:.0}", SHADES * (2.0 * share - 1.0).abs())
}
