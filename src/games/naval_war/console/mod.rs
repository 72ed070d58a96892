//! Naval war in the line console.

mod board;
mod messages;
mod question;
mod roster;
#[cfg(test)]
mod tests;

use self::question::{Next, Question};
use super::agents::random;
use super::legend::{mark, team_letter, team_style};
use super::{Action, Event, NavalWar, Phase};
use crate::model::{Illegal, Rng, Words};
use crate::text::{self, Dialogue, Reply, Text};

type Scene<'a> = text::Scene<'a, NavalWar>;

/// Builds each action through menus, but accepts a complete action at any prompt.
pub struct Console {
    question: Question,
    /// Whether the player asked to place the rest of the fleet at random.
    auto_places: bool,
    rng: Rng,
}

impl Console {
    pub fn new(rng: Rng) -> Self {
        Self { question: Question::Row, auto_places: false, rng }
    }

    fn ask(&mut self, scene: Scene<'_>, mut lead: Text, question: Question) -> Reply<Action> {
        lead.append(question.menu(scene));
        self.question = question;
        Reply::ask(lead, self.question.prompt(scene.view))
    }
}

impl Dialogue<NavalWar> for Console {
    fn rules(&self, scene: Scene<'_>) -> Text {
        messages::rules(scene.view)
    }

    fn help(&self, _scene: Scene<'_>) -> Text {
        messages::help()
    }

    fn introduce(&self, scene: Scene<'_>) -> Text {
        messages::roles(scene)
    }

    fn draw(&self, scene: Scene<'_>) -> Text {
        let mut text = messages::heading(scene);
        text.append(board::draw(scene.view)).end_line();
        if scene.view.phase != Phase::Placing {
            text.append(roster::draw(scene)).end_line();
        }
        text
    }

    fn tell(&self, scene: Scene<'_>, event: &Event) -> Text {
        messages::event(scene, *event)
    }

    fn begin(&mut self, scene: Scene<'_>) -> Reply<Action> {
        let view = scene.view;
        let mut lead = self.draw(scene);
        let Some(ship) = view.next_ship().filter(|_| view.phase == Phase::Placing) else {
            return self.ask(scene, lead, Question::ships(view));
        };
        if self.auto_places
            && let Some(placement) = random::order(view, ship, &mut self.rng)
        {
            return Reply::Act(placement);
        }
        lead.append(messages::ship_to_place(view, ship));
        self.ask(scene, lead, Question::Row)
    }

    fn answer(&mut self, scene: Scene<'_>, entry: &str) -> Result<Reply<Action>, Illegal> {
        let mut words = Words::new(entry);
        match words.next() {
            Some(word) if Action::KEYWORDS.iter().any(|keyword| word.is(keyword)) => {
                entry.parse().map(Reply::Act)
            }
            Some(word) if word.is("auto") && scene.view.phase == Phase::Placing => {
                words.finish()?;
                self.auto_places = true;
                Ok(self.begin(scene))
            }
            _ => Ok(match self.question.answer(scene.view, entry)? {
                Next::Act(action) => Reply::Act(action),
                Next::Ask(question) => self.ask(scene, Text::new(), question),
                Next::BackTo(question, why) => self.ask(scene, Text::warning(why), question),
            }),
        }
    }
}
