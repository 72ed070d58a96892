//! The options of the presets. `docs/games/dungeon.md` has their win rates.

use super::Options;

pub fn easy() -> Options {
    let mut options = Options { pause: 60, ..Options::default() };
    (options.hero.health, options.hero.coins) = (10, 15);
    options.spider.speed = 130;
    options.fly.reload = 140;
    (options.boss.speed, options.boss.shot, options.boss.reload) = (130, 1, 24);
    options
}

pub fn hard() -> Options {
    let mut options = Options { rooms: 9, ..Options::default() };
    options.hero.safety = 60;
    (options.spider.health, options.spider.touch) = (10, 2);
    (options.fly.health, options.fly.speed, options.fly.reload) = (7, 20, 60);
    (options.boss.health, options.boss.touch) = (160, 2);
    options
}
