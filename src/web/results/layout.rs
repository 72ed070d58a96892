//! What surrounds every page.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::pages::Pages;
use super::route::Route;
use super::shared_files::SharedFiles;
use crate::web::page::for_script;

const POLICY: &str = "default-src 'none'; style-src 'self' file:; img-src 'self' file:; \
    script-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'";
/// It tells a page that may be replaced from a user's own.
pub const GENERATOR: &str = r#"<meta name="generator" content="playhouse">"#;

pub fn page(pages: &Pages, route: Route<'_>, title: &str, body: Markup) -> String {
    let revision = pages.is_live().then_some(pages.snapshot.revision.as_str());
    frame(&pages.files, route, title, revision, body)
}

/// The live site until the first standings come.
#[cfg(feature = "web")]
pub fn waiting_page(files: &SharedFiles, route: Route<'_>) -> String {
    let body = html! {
        h1 { "The tournament is starting" }
        p { "Its agents are being built and checked. This page updates by itself." }
    };
    frame(files, route, "Starting", Some(""), body)
}

/// Only a live page has a `revision`.
fn frame(
    files: &SharedFiles,
    route: Route<'_>,
    title: &str,
    revision: Option<&str>,
    body: Markup,
) -> String {
    let tab = |to: Route<'_>, label, is_current: bool| {
        html! { a href=(route.link_to(to)) aria-current=[is_current.then_some("page")] { (label) } }
    };
    let head = html! {
        link rel="stylesheet" href=(files.link(route, "style.css"));
        @if revision.is_some() { script type="module" src=(files.link(route, "live.js")) {} }
    };
    let body = html! {
        header.page-header {
            span.brand { img src=(files.link(route, "icon.svg")) alt=""; span { "Playhouse" } }
            nav aria-label="Site" {
                (tab(Route::Standings, "Standings", route == Route::Standings))
                (tab(Route::HeadToHead(1), "Head to head", matches!(route, Route::HeadToHead(_))))
            }
        }
        @if revision.is_some() { p #connection role="status" {} }
        main data-revision=[revision] { (body) }
    };
    document(files, route, title, POLICY, head, body)
}

pub fn replay_page(files: &SharedFiles, number: u64, json: &str) -> String {
    let route = Route::Match(number);
    let head = html! {
        link rel="index" href=(route.link_to(Route::Standings));
        script defer src=(files.link(route, "viewer.js")) {}
    };
    let body = html! {
        div #app {}
        noscript { "A replay needs JavaScript. Turn it on, and reload this page." }
        script #replay type="application/json" { (PreEscaped(for_script(json))) }
    };
    document(files, route, &format!("Match {number}"), &files.replay_policy, head, body)
}

fn document(
    files: &SharedFiles,
    route: Route<'_>,
    title: &str,
    policy: &str,
    head: Markup,
    body: Markup,
) -> String {
    let document = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                (PreEscaped(GENERATOR))
                meta http-equiv="Content-Security-Policy" content=(policy);
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) " · " (files.game.entry.name()) }
                link rel="icon" href=(files.link(route, "icon.svg"));
                link rel="stylesheet" href=(files.link(route, "base.css"));
                (head)
            }
            body { (body) }
        }
    };
    document.into_string()
}

/// Labels, each with its value.
pub fn facts<'a>(facts: impl IntoIterator<Item = (&'a str, Markup)>) -> Markup {
    html! { dl.facts { @for (label, value) in facts { div { dt { (label) } dd { (value) } } } } }
}
