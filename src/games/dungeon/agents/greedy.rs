use super::errand::{best_heading, firing_posts, move_on, on_offer};
use super::route::Route;
use crate::games::dungeon::{Action, Dungeon, Side, View};
use crate::model::{Agent, Context};

/// Gets in line with the nearest monster and fires at it, whatever comes its way.
pub struct Greedy;

impl Agent<Dungeon> for Greedy {
    fn act(&mut self, view: &View, _: &mut Context) -> Action {
        let Some(hero) = view.hero() else { return Action::default() };
        let places = view.room.monsters.iter().map(|monster| monster.body.at);
        let Some(nearest) = places.min_by_key(|&at| (at - hero.body.at).length()) else {
            return move_on(view, hero, on_offer(view, hero).find(|item| item.price == 0));
        };
        let route = Route::to(&view.room.floor, firing_posts(&view.room.floor, hero, nearest));
        let fire = route.rock_ahead(hero.body.at).unwrap_or(Side::toward(nearest - hero.body.at));
        Action::steer(best_heading(|heading| route.left_after(*hero, heading)), Some(fire))
    }
}
