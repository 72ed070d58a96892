use maud::{Markup, html};

use super::{Row, section};
use crate::arena::report::Summary;
use crate::arena::report::numbers::{interval, percent, score, time};

const NOTE: &str = "Intervals count all the matches of one seed as one sample. \
    Times are for one action, in milliseconds.";
const COLUMNS: [&str; 12] = [
    "Agent",
    "Matches",
    "Wins",
    "Draws",
    "Losses",
    "Forfeits",
    "Win %",
    "95% interval",
    "Mean score",
    "95% interval",
    "Mean ms",
    "Worst ms",
];

pub fn render(rows: &[Row], summary: &Summary<'_>) -> Markup {
    let rows = html! {
        tr { @for column in COLUMNS { th { (column) } } }
        @for row @ Row { index, standing: agent, .. } in rows {
            tr {
                (row.header())
                @for count in [agent.games, agent.wins, agent.draws, agent.losses, agent.forfeits] {
                    td { (count) }
                }
                td { (percent(agent.win_rate)) }
                td.note { (interval(agent.win_rate_ci, percent)) }
                td { (score(agent.mean_score)) }
                td.note { (interval(agent.mean_score_ci, score)) }
                @for milliseconds in summary.times_of(*index) { td { (time(milliseconds)) } }
            }
        }
    };
    section("results", "Results", NOTE, rows)
}
