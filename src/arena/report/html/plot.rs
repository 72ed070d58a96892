//! Ratings with their intervals. Each table row holds a strip of the plot, so it fits any width.

use maud::{Markup, html};

use super::{Ranked, row_header, section};
use crate::arena::report::numbers;
use crate::arena::stats::AgentStanding;

const NOTE: &str = "Elo ratings. The dot is the rating and the bar its 95% interval.";

pub fn render(ranked: &Ranked) -> Markup {
    let axis = Axis::spanning(ranked);
    let rows = html! {
        tr { th { "Agent" } th { "Elo" } th { "95% interval" } th { (tick_labels(&axis)) } }
        @for (place, (_, agent)) in (1..).zip(ranked) {
            tr {
                (row_header(place, agent))
                td { (numbers::elo(agent.elo)) }
                td.note { (numbers::interval(agent.elo_ci, numbers::elo)) }
                td { (error_bar(&axis, agent)) }
            }
        }
    };
    section("plot", "Ratings", NOTE, rows)
}

fn tick_labels(axis: &Axis) -> Markup {
    html! {
        svg { @for tick in axis.ticks() { text x=(axis.x(tick)) y="17" { (numbers::elo(tick)) } } }
    }
}

fn error_bar(axis: &Axis, agent: &AgentStanding) -> Markup {
    let [low, dot, high] = [agent.elo_ci.low, agent.elo, agent.elo_ci.high].map(|elo| axis.x(elo));
    html! {
        svg aria-hidden="true" {
            @for tick in axis.ticks() {
                @let x = axis.x(tick);
                line class=(if tick == 0.0 { "zero" } else { "grid" }) x1=(x) x2=(x) y2="100%" {}
            }
            line.bar x1=(low) x2=(high) y1="50%" y2="50%" {}
            circle cx=(dot) cy="50%" r="4.5" {}
        }
    }
}

/// A scale that ends on round numbers.
struct Axis {
    /// The Elo between ticks.
    step: f64,
    /// The outermost ticks, in steps from 0.
    first: i32,
    last: i32,
}

impl Axis {
    const MAX_STEPS: f64 = 7.0;

    fn spanning(ranked: &Ranked) -> Self {
        let low = ranked.iter().map(|(_, agent)| agent.elo_ci.low).fold(-1.0, f64::min);
        let high = ranked.iter().map(|(_, agent)| agent.elo_ci.high).fold(1.0, f64::max);
        let min_step = ((high - low) / Self::MAX_STEPS).max(1.0);
        let decade = 10.0_f64.powf(min_step.log10().floor());
        let multiple = [1.0, 2.0, 5.0].into_iter().find(|multiple| multiple * decade >= min_step);
        let step = multiple.unwrap_or(10.0) * decade;
        Self { step, first: (low / step).floor() as i32, last: (high / step).ceil() as i32 }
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
