use maud::{Markup, html};

use super::{Ranked, row_header, section};
use crate::arena::stats::{Ledger, Record};
use crate::model::printable;

const NOTE: &str = "The percentage of points that the row's agent scored against the column's. A \
    draw is half a point. Blue is above 50% and orange below. A dot means that they did not play.";
/// With more agents than this, columns are numbered and records move into tooltips.
const MAX_NAMED_COLUMNS: usize = 8;
/// The map grows with the square of this, so further agents are left out.
const MAX_AGENTS: usize = 200;
/// The colour's opacity at 0% and 100%. Text stays readable on it in both themes.
const MAX_OPACITY: f64 = 0.6;

pub fn render(ranked: &Ranked, ledger: &Ledger) -> Markup {
    let title = if ranked.len() > MAX_AGENTS {
        format!("Head to head, among the best {MAX_AGENTS}")
    } else {
        "Head to head".into()
    };
    let ranked = &ranked[..ranked.len().min(MAX_AGENTS)];
    let is_detailed = ranked.len() <= MAX_NAMED_COLUMNS;
    let rows = html! {
        tr {
            td {}
            @for (place, (_, agent)) in (1_usize..).zip(ranked) {
                @let name = printable(&agent.name);
                th scope="col" title=(name) { @if is_detailed { (name) } @else { (place) } }
            }
        }
        @for (place, &(row, ref agent)) in (1..).zip(ranked) {
            tr {
                (row_header(place, agent))
                @for &(column, ref opponent) in ranked {
                    @if row == column {
                        td {}
                    } @else {
                        (cell(&agent.name, &opponent.name, ledger.head_to_head(row, column), is_detailed))
                    }
                }
            }
        }
    };
    section(if is_detailed { "heat" } else { "heat dense" }, &title, NOTE, rows)
}

fn cell(agent: &str, opponent: &str, record: Record, is_detailed: bool) -> Markup {
    let Some(share) = record.share() else { return html! { td { "·" } } };
    let Record { wins, draws, losses } = record;
    let class = if share >= 0.5 { "ahead" } else { "behind" };
    let style = format!("--opacity:{:.2}", MAX_OPACITY * (2.0 * share - 1.0).abs());
    let title = format!("{agent} against {opponent}: {wins} won, {draws} drawn, {losses} lost");
    html! {
        td class=(class) style=(style) title=(printable(&title)) {
            (format!("{:.0}", 100.0 * share))
            @if is_detailed { "%" small { (wins) "-" (draws) "-" (losses) } }
        }
    }
}
