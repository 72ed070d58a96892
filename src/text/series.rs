use std::cmp::Reverse;

use itertools::Itertools;

use crate::model::{Name, Names, Outcome, Verdict};

/// The score of the matches that the same players have played in a row.
#[derive(Default)]
pub struct Series {
    /// By name, since a rematch changes the seats.
    wins: Vec<(Name, u32)>,
    played: u32,
    draws: u32,
    /// Whether any match was not won or lost by all together.
    is_contest: bool,
}

impl Series {
    /// Other players start a new series.
    pub fn add(&mut self, outcome: &Outcome, names: &Names) {
        let is_same = self.wins.len() == names.seats().count()
            && self.wins.iter().all(|(name, _)| names.contains(name));
        if !is_same {
            let wins = names.seats().map(|seat| (names.of(seat), 0)).collect();
            *self = Self { wins, ..Self::default() };
        }
        let results = || outcome.seats().map(|(seat, entry)| (seat, entry.standing.result));
        for (name, wins) in &mut self.wins {
            let has_won = results().any(|(seat, it)| it == Verdict::Win && names.of(seat) == *name);
            *wins += u32::from(has_won);
        }
        let is_draw = results().any(|(_, result)| result == Verdict::Draw);
        self.played += 1;
        self.draws += u32::from(is_draw);
        self.is_contest |= is_draw || !results().map(|(_, result)| result).all_equal();
    }

    pub fn played(&self) -> u32 {
        self.played
    }

    /// Such as `Series: Ana leads 2–1`. None before the first match, and for one player.
    pub fn score(&self) -> Option<String> {
        let [(_, wins), _, ..] = self.wins[..] else { return None };
        if !self.is_contest {
            return Some(format!("Series: won {wins} of {}", self.played));
        }
        let ranked = self.wins.iter().sorted_by_key(|(_, wins)| Reverse(*wins)).collect_vec();
        let score = match ranked[..] {
            [(_, most), (_, fewest)] if most == fewest => format!("tied {most}–{fewest}"),
            [(leader, most), (_, fewest)] => format!("{leader} leads {most}–{fewest}"),
            _ => ranked.iter().map(|(name, wins)| format!("{name} ({wins})")).join(", "),
        };
        let draws = (self.draws > 0).then(|| format!("{} drawn", self.draws));
        Some(format!("Series: {}", [score].into_iter().chain(draws).join(", ")))
    }
}

#[cfg(test)]
mod tests {
    use super::Verdict::{Draw, Loss, Win};
    use super::*;
    use crate::model::Standings;

    fn score(matches: &[[(&str, Verdict); 2]]) -> String {
        let mut series = Series::default();
        for seats in matches {
            let standings = Standings::by_result(seats.map(|(_, result)| (result, 0)));
            let names = seats.iter().map(|(name, _)| Some(Name::shortened(name))).collect();
            series.add(&Outcome::new(&standings, [None; 2]), &names);
        }
        series.score().unwrap()
    }

    #[test]
    fn wins_follow_the_players_from_seat_to_seat_until_one_is_replaced() {
        let mut matches = vec![
            [("Ana", Win), ("Bo", Loss)],
            [("Bo", Loss), ("Ana", Win)],
            [("Ana", Draw), ("Bo", Draw)],
        ];
        assert_eq!(score(&matches), "Series: Ana leads 2–0, 1 drawn");
        matches.push([("Ana", Loss), ("Cy", Win)]);
        assert_eq!(score(&matches), "Series: Cy leads 1–0");
    }

    #[test]
    fn companions_have_one_score() {
        let matches = [[("Ana", Win), ("Bo", Win)], [("Bo", Loss), ("Ana", Loss)]];
        assert_eq!(score(&matches), "Series: won 1 of 2");
    }
}
