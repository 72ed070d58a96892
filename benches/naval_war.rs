//! How fair naval war is among three of one agent.
//!
//! `cargo bench --bench naval_war -- PRESET AGENT MATCHES`, by default `fair greedy 2000`.

use std::error::Error;
use std::thread;

use playhouse::simulator::{self, Simulator};
use playhouse::{Seat, Verdict, Viewer};
use serde_json::Value;

const SEATS: usize = 3;

/// The winner's seat and whether it had the fishers, and the last round.
type Match = (Option<(usize, bool)>, u64);

fn main() -> Result<(), Box<dyn Error>> {
    let given: Vec<_> = std::env::args().skip(1).filter(|it| it != "--bench").collect();
    let argument = |index: usize, default| given.get(index).map_or(default, String::as_str);
    let (preset, agent) = (argument(0, "fair"), argument(1, "greedy"));
    let count: usize = argument(2, "2000").parse()?;
    let simulator = playhouse::games::catalog().simulator("naval-war", Some(preset), "null")?;
    let seeds: Vec<u64> = (0..count).map(|_| rand::random()).collect();
    let share = count.div_ceil(thread::available_parallelism()?.get());
    let play_all =
        |seeds: &[u64]| seeds.iter().map(|&seed| play(&simulator, agent, seed)).collect::<Vec<_>>();
    let matches = thread::scope(|scope| {
        let threads: Vec<_> = seeds.chunks(share).map(|it| scope.spawn(|| play_all(it))).collect();
        threads.into_iter().flat_map(|it| it.join().unwrap()).collect::<Result<Vec<_>, _>>()
    })?;

    let wins: Vec<_> = matches.iter().filter_map(|(winner, _)| *winner).collect();
    let of_wins = |count: usize| format!("{:.1}%", 100.0 * count as f64 / wins.len() as f64);
    let by_seat = [0, 1, 2].map(|seat| of_wins(wins.iter().filter(|it| it.0 == seat).count()));
    println!("{count} matches of {preset} among three {agent}");
    println!("Wins by seat: {}", by_seat.join(", "));
    println!("Won by the fishers: {}", of_wins(wins.iter().filter(|it| it.1).count()));
    println!("Draws: {:.1}%", 100.0 * (count - wins.len()) as f64 / count as f64);
    println!(
        "Mean rounds: {:.1}",
        matches.iter().map(|it| it.1).sum::<u64>() as f64 / count as f64
    );
    Ok(())
}

fn play(simulator: &Simulator, agent: &str, seed: u64) -> Result<Match, simulator::Error> {
    let mut state = simulator.start(SEATS, seed)?;
    let players = Seat::all(SEATS).map(|seat| simulator.player(agent, "null", seat, seed));
    let mut players = players.collect::<Result<Vec<_>, _>>()?;
    while let Some(seat) = state.to_act().iter().next() {
        state.apply(seat, &players[seat.index()].act(&state))?;
    }
    let view: Value = state.view(Viewer::Spectator).to_json().parse().unwrap();
    let standings = state.standings().unwrap();
    let winner = standings.as_slice().iter().position(|it| it.result == Verdict::Win);
    let winner = winner.map(|seat| (seat, view["roles"][seat] == "fishers"));
    Ok((winner, view["round"].as_u64().unwrap()))
}
