//! Ratings with their intervals. Each table row holds a strip of the plot, so it fits any width.

use maud::{Markup, html};

use super::{Row, section};
use crate::arena::report::numbers;
use crate::arena::stats::AgentStanding;

const NOTE: &str = "Elo ratings. The dot is the rating and the bar its 95% interval.";

pub fn render(rows: &[Row]) -> Markup {
    let axis = Axis::spanning(rows);
    let rows = html! {
        tr { th { "Agent" } th { "Elo" } th { "95% interval" } th { (axis.labels()) } }
        @for row in rows {
            tr {
                (row.header())
                td { (numbers::elo(row.standing.elo)) }
                td.note { (numbers::interval(row.standing.elo_ci, numbers::elo)) }
                td { (axis.error_bar(&row.standing)) }
            }
        }
    };
    section("plot", "Ratings", NOTE, rows)
}

/// A scale that ends on round numbers.
pub struct Axis {
    /// The Elo between ticks.
    step: f64,
    /// The outermost ticks, in steps from 0.
    first: i32,
    last: i32,
}

impl Axis {
    const MAX_STEPS: f64 = 7.0;

    pub fn spanning(rows: &[Row]) -> Self {
        let low = rows.iter().map(|row| row.standing.elo_ci.low).fold(-1.0, f64::min);
        let high = rows.iter().map(|row| row.standing.elo_ci.high).fold(1.0, f64::max);
        let min_step = ((high - low) / Self::MAX_STEPS).max(1.0);
        let decade = 10.0_f64.powf(min_step.log10().floor());
        let multiple = [1.0, 2.0, 5.0].into_iter().find(|multiple| multiple * decade >= min_step);
        let step = multiple.unwrap_or(10.0) * decade;
        Self { step, first: (low / step).floor() as i32, last: (high / step).ceil() as i32 }
    }

    pub fn labels(&self) -> Markup {
        html! {
            svg { @for tick in self.ticks() { text x=(self.x(tick)) y="17" { (numbers::elo(tick)) } } }
        }
    }

    pub fn error_bar(&self, agent: &AgentStanding) -> Markup {
        let [low, dot, high] =
            [agent.elo_ci.low, agent.elo, agent.elo_ci.high].map(|it| self.x(it));
        html! {
            svg aria-hidden="true" {
                @for tick in self.ticks() {
                    @let x = self.x(tick);
                    line class=(if tick == 0.0 { "zero" } else { "tick" }) x1=(x) x2=(x) y2="100%" {}
                }
                line.bar x1=(low) x2=(high) y1="50%" y2="50%" {}
                circle cx=(dot) cy="50%" r="4.5" {}
            }
        }
    }

    fn ticks(&self) -> impl Iterator<Item = f64> {
        (self.first..=self.last).map(|tick| f64::from(tick) * self.step)
    }

    /// Where `elo` lies across a strip, as a percentage.
    fn x(&self, elo: f64) -> String {
        let fraction =
            (elo / self.step - f64::from(self.first)) / f64::from(self.last - self.first);
        format!("{:.2}%", 100.0 * fraction)
    }
}
