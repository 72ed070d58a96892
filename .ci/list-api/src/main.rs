//! Prints a crate's public API from its rustdoc JSON, one fact on each line.
//!
//! A line holds only what a user of the crate can depend on, so that it outlives a refactoring.

use std::error::Error;

use public_api::PublicItem;
use public_api::tokens::Token;
use rustdoc_types::{Crate, Id, ItemEnum};

/// Auto traits that stable Rust cannot name.
const UNSTABLE: [&str; 2] = ["core::marker::Freeze for", "core::marker::UnsafeUnpin for"];

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("usage: list-api RUSTDOC.json")?;
    let docs: Crate = serde_json::from_slice(&std::fs::read(&path)?)?;
    // Blanket impls follow from the other impls, and change with the dependencies.
    let api = public_api::Builder::from_rustdoc_json(path).omit_blanket_impls(true).build()?;
    for item in api.items().filter(|item| !is_implied(item, &docs)) {
        let line = render(item);
        // A type that is `!Send` today may become `Send`.
        if line.contains(" !core::") || UNSTABLE.iter().any(|name| line.contains(name)) {
            continue;
        }
        println!("{line}");
        // On a line of its own, so that an item may gain a default but not lose one.
        if has_default(item, &docs) {
            println!("{line} has a default");
        }
    }
    Ok(())
}

/// Whether it is a method or constant of a trait impl. The trait fixes its signature, and users
/// cannot tell whether it is derived, written by hand or left to the default.
fn is_implied(item: &PublicItem, docs: &Crate) -> bool {
    let parent = item.parent_id().and_then(|id| kind(id, docs));
    matches!(parent, Some(ItemEnum::Impl(block)) if block.trait_.is_some())
        && !matches!(kind(item.id(), docs), Some(ItemEnum::AssocType { .. }))
}

/// Whether it is an item of a trait that an implementor may leave out.
fn has_default(item: &PublicItem, docs: &Crate) -> bool {
    let parent = item.parent_id().and_then(|id| kind(id, docs));
    match (parent, kind(item.id(), docs)) {
        (Some(ItemEnum::Trait(_)), Some(ItemEnum::Function(function))) => function.has_body,
        (Some(ItemEnum::Trait(_)), Some(ItemEnum::AssocConst { value, .. })) => value.is_some(),
        _ => false,
    }
}

fn kind(id: Id, docs: &Crate) -> Option<&ItemEnum> {
    docs.index.get(&id).map(|item| &item.inner)
}

/// The item with its generic parameters numbered, and without the private fields of a tuple struct.
fn render(item: &PublicItem) -> String {
    let (mut types, mut lifetimes) = (Vec::new(), Vec::new());
    let words = item.tokens().map(|token| match token {
        Token::Generic(name) if name != "Self" => format!("T{}", number(&mut types, name)),
        Token::Lifetime(name) if name != "'static" && name != "'_" => {
            format!("'l{}", number(&mut lifetimes, name))
        }
        other => other.text().to_owned(),
    });
    let line: String = words.collect();
    match line.split_once("(_") {
        Some((head, rest)) if rest.trim_start_matches(", _") == ")" => head.to_owned(),
        _ => line,
    }
}

/// Counts from 1, in the order of first use.
fn number<'a>(seen: &mut Vec<&'a str>, name: &'a str) -> usize {
    if !seen.contains(&name) {
        seen.push(name);
    }
    1 + seen.iter().take_while(|&&known| known != name).count()
}
