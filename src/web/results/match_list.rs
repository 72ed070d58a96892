//! An agent's matches, losses first.

use std::collections::HashMap;

use itertools::Itertools;
use maud::{Markup, html};

use super::agents::{Agent, Appearance};
use super::pages::{Hosting, Pages, link_to};
use super::route::Route;
use crate::arena::report::html::{linked, section};
use crate::arena::{Comparison, EntryId};
use crate::model::{Ranking, Verdict};
use crate::text::counted;

const MATCHES_PER_PAGE: usize = 50;
/// Of so many replays in the site's files, one is a win.
const REPLAYS_PER_WIN: usize = 5;

/// Which of an agent's matches a live page lists. By default those that the standings hold.
#[derive(Clone, Copy, Default)]
pub struct Selection {
    pub version: Option<EntryId>,
    pub against: Option<EntryId>,
    /// From 0.
    pub page: usize,
}

impl Selection {
    /// What it cannot read has its default.
    #[cfg(feature = "web")]
    pub fn parse(query: &str) -> Self {
        let number = |key: &str| {
            query.split('&').find_map(|field| field.strip_prefix(key)?.parse::<u32>().ok())
        };
        Self {
            version: number("version=").map(EntryId),
            against: number("against=").map(EntryId),
            page: number("page=").map_or(0, |page| page.saturating_sub(1) as usize),
        }
    }

    /// From the agent's own page.
    pub(super) fn link(self) -> String {
        let fields = [("version", self.version), ("against", self.against)];
        let fields = fields.into_iter().filter_map(|(key, id)| Some(format!("{key}={}&", id?.0)));
        format!("?{}page={}#matches", fields.format(""), self.page + 1)
    }
}

/// The numbers of so many of a current version's matches: its worst, and a few wins.
pub(super) fn sample(pages: &Pages, entry: EntryId, count: usize) -> Vec<u64> {
    let all = worst_first(pages, entry, |it| it.is_counted);
    let is_win =
        |it: &&&Appearance| it.outcome.is_some_and(|it| it.standing.result == Verdict::Win);
    let wins = all.iter().filter(is_win).take(count / REPLAYS_PER_WIN);
    wins.chain(&all).map(|it| it.number).unique().take(count).collect()
}

/// Forfeits, losses, draws and then wins. Within each, the opponents take turns. With one seat,
/// the worse score comes first.
fn worst_first(
    pages: &Pages,
    entry: EntryId,
    is_wanted: impl Fn(&Appearance) -> bool,
) -> Vec<&Appearance> {
    let comparison = pages.snapshot.public_summary().ledger.comparison();
    let mut seen = HashMap::new();
    let mut key = |it: &'_ Appearance| {
        let Some(outcome) = it.outcome else { return (0, 0) };
        let group = match (outcome.forfeit, outcome.standing.result) {
            (Some(_), _) => 1,
            (None, Verdict::Loss) => 2,
            (None, Verdict::Draw) => 3,
            (None, Verdict::Win) => 4,
        };
        let score = i128::from(outcome.standing.score);
        let within = match comparison {
            Comparison::Solo(Ranking::Higher) => score,
            Comparison::Solo(Ranking::Lower) => -score,
            _ => *seen.entry((group, it.opponents.clone())).and_modify(|it| *it += 1).or_insert(0),
        };
        (group, within)
    };
    let wanted = pages.agents.appearances(entry).iter().filter(|it| is_wanted(it));
    wanted.map(|it| (key(it), it)).sorted_by_key(|(key, _)| *key).map(|(_, it)| it).collect()
}

pub(super) fn render(pages: &Pages, agent: &Agent, selection: Selection) -> Markup {
    let current = agent.index.map(|index| pages.snapshot.entries[index]);
    let chosen = selection.version.filter(|version| agent.versions.contains(version));
    let Some(entry) = chosen.or(current).or(agent.versions.last().copied()) else {
        return html! {};
    };
    let against =
        selection.against.filter(|it| it.index() < pages.snapshot.tournament.agents.len());
    let is_history = chosen.is_some() || current.is_none();
    let all = worst_first(pages, entry, |it| {
        (is_history || it.is_counted) && against.is_none_or(|other| it.opponents.contains(&other))
    });
    let last_page = all.len().saturating_sub(1) / MATCHES_PER_PAGE;
    let selection = Selection { version: chosen, against, page: selection.page.min(last_page) };

    let mut note = counted(all.len(), "match");
    if is_history {
        let version = pages.snapshot.tournament.agents[entry.index()].agent.version();
        note += &format!(" of version {}", version.short());
    }
    note.extend(against.map(|other| format!(" against {}", pages.agents.of(other).name)));
    note += ", losses first.";
    let shown = match &pages.hosting {
        Hosting::Live => {
            if pages.snapshot.folder.is_none() {
                note += " Replays need the arena's --out.";
            }
            all.into_iter().skip(selection.page * MATCHES_PER_PAGE).take(MATCHES_PER_PAGE).collect()
        }
        Hosting::Files { replays, per_agent } => {
            let shown = all.iter().copied().filter(|it| replays.contains(&it.number)).collect_vec();
            if shown.len() < all.len() {
                note += &format!(
                    " These files keep {} for each agent, and so have {} of these. The live site has them all.",
                    counted(*per_agent, "replay"),
                    shown.len(),
                );
            }
            shown
        }
    };
    let has_opponents = pages.snapshot.tournament.players > 1;
    let rows = html! {
        tr {
            th { "Match" } th.text { "Result" } @if has_opponents { th.text { "Against" } }
            th { "Score" } th.wide { "Actions" }
        }
        @for appearance in shown { (row(pages, Route::Agent(&agent.slug), appearance)) }
    };
    html! {
        (section("list", "Matches", &note, rows))
        @if pages.is_live() { (paging(selection, last_page)) }
    }
}

fn row(pages: &Pages, here: Route<'_>, appearance: &Appearance) -> Markup {
    let Appearance { number, seat, opponents, outcome, actions, .. } = appearance;
    let link =
        pages.replay_link(here, *number).map(|it| format!("{it}#move=0&seat={}", seat.index()));
    let (class, result) = match outcome.map(|it| it.standing.result) {
        Some(Verdict::Win) => ("text won", "Won"),
        Some(Verdict::Draw) => ("text", "Drew"),
        Some(Verdict::Loss) => ("text lost", "Lost"),
        None => ("text", "The game failed"),
    };
    html! {
        tr {
            th scope="row" { (linked(&format!("Match {number}"), link.as_deref())) }
            td class=(class) {
                (result) @if let Some(cause) = outcome.and_then(|it| it.forfeit) { ": " (cause.phrase()) }
            }
            @if !opponents.is_empty() {
                td.text {
                    @for (at, other) in opponents.iter().map(|&it| pages.agents.of(it)).enumerate() {
                        @if at > 0 { ", " }
                        a href=(link_to(here, other)) { (other.name) }
                    }
                }
            }
            td { @if let Some(outcome) = outcome { (outcome.standing.score) } }
            td.wide { (actions) }
        }
    }
}

fn paging(selection: Selection, last_page: usize) -> Markup {
    let page = selection.page;
    let turn_to = |page| Selection { page, ..selection }.link();
    html! {
        p.links {
            @if page > 0 { a href=(turn_to(page - 1)) { "Previous" } " " }
            @if last_page > 0 { span.note { "Page " (page + 1) " of " (last_page + 1) } " " }
            @if page < last_page {
                a href=(turn_to(page + 1)) { "Next" } " " a href=(turn_to(last_page)) { "Last" } " "
            }
            @if selection.version.is_some() || selection.against.is_some() {
                a href=(Selection::default().link()) { "All current matches" }
            }
        }
    }
}
