//! The product as its users meet it: the real binary, real sockets and real terminals.
#![cfg(unix)]

mod addresses;
mod arena;
mod chaos;
mod compatibility;
mod config;
mod conformance;
mod console;
mod display;
mod docs;
mod dungeon;
#[cfg(target_os = "linux")]
mod durability;
mod example;
mod fair_share;
mod hand_ins;
mod host_faults;
mod hot_seat;
mod joining;
mod journal;
mod language_model;
mod layers;
mod links;
mod log_folder;
mod minesweeper;
mod new;
mod notes;
mod pipes;
mod presets;
mod programs;
mod protocol;
mod random_input;
mod records;
mod recovery;
mod rematch;
#[cfg(target_os = "linux")]
mod sandbox;
mod screen;
mod secrets;
mod serving;
mod starting;
mod support;
#[cfg(feature = "tls")]
mod tls;
#[cfg(feature = "web")]
mod web;
