//! Which agent is better, in words: of two, or of the values in a sweep.

use itertools::Itertools;

use super::{Summary, numbers};
use crate::arena::stats::{Interval, Lead, Measure, Paired};

pub fn all(summary: &Summary<'_>) -> Vec<String> {
    let of_group = |paired: &Paired| match &summary.agents[paired.agents()[0]].tuned_from {
        Some(agent) => sweep(summary, agent.as_str(), paired),
        None => paired.lead(0, 1).map(|lead| duel(summary, lead.interval, &amount(lead))),
    };
    if summary.paired.is_empty() && summary.agents.len() == 2 {
        return vec![elo_duel(summary)];
    }
    summary.paired.iter().filter_map(of_group).collect()
}

fn elo_duel(summary: &Summary<'_>) -> String {
    let first = summary.ledger.clone().anchored(Some(1)).standings().swap_remove(0);
    let (lead, interval) = (numbers::elo(first.elo), numbers::interval(first.elo_ci, numbers::elo));
    duel(summary, first.elo_ci, &format!("{lead} Elo (95% interval {interval})"))
}

/// `lead` is that of the first agent over the second.
fn duel(summary: &Summary<'_>, lead: Interval, amount: &str) -> String {
    let (first, second) = (&summary.agents[0].name, &summary.agents[1].name);
    if lead.low > 0.0 {
        format!("{first} is better than {second}: {amount}.")
    } else if lead.high < 0.0 {
        format!("{first} is worse than {second}: {amount}.")
    } else {
        format!("{first} against {second} is undecided: {amount}.")
    }
}

fn sweep(summary: &Summary<'_>, agent: &str, paired: &Paired) -> Option<String> {
    let ranked = summary.ranked().into_iter().map(|(index, _)| index);
    let mut values = ranked.filter(|index| paired.agents().contains(index));
    let best = values.next()?;
    let others = values.map(|other| (other, paired.lead(best, other))).collect_vec();
    let is_worse = |(_, lead): &(usize, Option<Lead>)| lead.is_some_and(|it| it.interval.low > 0.0);
    let (worse, close): (Vec<_>, Vec<_>) = others.iter().copied().partition(is_worse);
    let name = |index: usize| &summary.agents[index].name;
    let names = |agents: &[(usize, _)]| agents.iter().map(|it| name(it.0)).join(", ");

    let best = name(best);
    let mut verdict = if close.is_empty() {
        format!("Sweep of {agent}: {best} is the best.")
    } else {
        let close = names(&close);
        format!("Sweep of {agent}: undecided. {best} leads, but {close} may be as good.")
    };
    if let &(next, Some(lead)) = close.first().or(worse.first())? {
        verdict += &format!(" Against {} on the same seeds it has {}.", name(next), amount(lead));
    }
    if !close.is_empty() && !worse.is_empty() {
        verdict += &format!(" Clearly worse: {}.", names(&worse));
    }
    if !close.is_empty() {
        verdict += " More --games would narrow that.";
    }
    Some(verdict)
}

/// A difference in its own unit, so that of a low score is negative for the better agent.
fn amount(Lead { measure, mean, interval }: Lead) -> String {
    let (scale, unit) = match measure {
        Measure::Points => (100.0, "points in 100"),
        Measure::WinRate => (100.0, "wins in 100"),
        Measure::HighScore => (1.0, "in mean score"),
        Measure::LowScore => (-1.0, "in mean score"),
    };
    let [one, other] = [interval.low, interval.high].map(|end| scale * end);
    let [mean, low, high] = [scale * mean, one.min(other), one.max(other)].map(numbers::difference);
    format!("{mean} {unit} (95% interval {low} to {high})")
}
