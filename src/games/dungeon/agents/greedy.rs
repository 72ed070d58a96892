use super::goals::{available_items, best_heading, clear_room_action, firing_positions};
use super::route::Route;
use crate::games::dungeon::{Action, Dungeon, Side, View};
use crate::model::{Agent, Context};

/// Lines up with the nearest monster and fires at it. It never dodges.
pub struct Greedy;

impl Agent<Dungeon> for Greedy {
    fn act(&mut self, view: &View, _: &mut Context) -> Action {
        let Some(hero) = view.hero() else { return Action::default() };
        let places = view.room.monsters.iter().map(|monster| monster.body.at);
        let Some(nearest) = places.min_by_key(|&at| (at - hero.body.at).length()) else {
            return clear_room_action(
                view,
                hero,
                available_items(view, hero).find(|item| item.price == 0),
            );
        };
        let route = Route::to(&view.room.floor, firing_positions(&view.room.floor, hero, nearest));
        let fire = route.rock_ahead(hero.body.at).unwrap_or(Side::toward(nearest - hero.body.at));
        Action::steer(best_heading(|heading| route.cost_after(*hero, heading)), Some(fire))
    }
}
