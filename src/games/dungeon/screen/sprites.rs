//! Sprites, at eight dots per tile. No two differ only in colour.

use crate::games::dungeon::{ItemKind, MonsterKind};

/// Rows of dots, with `#` for one that is lit.
pub type Sprite = &'static [&'static str];

#[rustfmt::skip]
pub const HERO: [Sprite; 2] = [
    &[" #### ",
      "######",
      "# ## #",
      "######",
      " #### ",
      "######",
      " #### ",
      " #  # "],
    &[" #### ",
      "######",
      "# ## #",
      "######",
      " #### ",
      "######",
      " #### ",
      "#    #"],
];

#[rustfmt::skip]
pub const GRAVE: Sprite =
    &["  ##  ",
      "######",
      "  ##  ",
      "  ##  ",
      "######"];

pub const HERO_SHOT: Sprite = &["##", "##"];
pub const SHOT: Sprite = &[" ## ", "#  #", "#  #", " ## "];
/// The frames of a monster's death animation.
pub const BURST: [Sprite; 2] = [
    &["# #", " # ", "# #"],
    &["#  #  #", "       ", "       ", "#     #", "       ", "       ", "#  #  #"],
];

/// The two frames of a monster's animation.
#[rustfmt::skip]
pub fn monster(kind: MonsterKind) -> [Sprite; 2] {
    match kind {
        MonsterKind::Spider => [
            &[" #      # ",
              "# # ## # #",
              "   ####   ",
              " ######## ",
              "#  ####  #",
              "  #    #  "],
            &["#        #",
              " ## ## ## ",
              "   ####   ",
              "##########",
              "   ####   ",
              " ##    ## "],
        ],
        MonsterKind::Fly => [
            &["##    ##",
              "###  ###",
              "  ####  ",
              "   ##   "],
            &["        ",
              "  #  #  ",
              "########",
              "## ## ##"],
        ],
        MonsterKind::Boss => [
            &["#            #",
              "##  ######  ##",
              " ############ ",
              " ############ ",
              " ##   ##   ## ",
              " ##   ##   ## ",
              " ############ ",
              "  ####  ####  ",
              "   ########   ",
              "   # #  # #   ",
              "   ########   "],
            &["#            #",
              "##  ######  ##",
              " ############ ",
              " ## ###### ## ",
              " ##   ##   ## ",
              " ###  ##  ### ",
              " ############ ",
              "  ####  ####  ",
              "   # #  # #   ",
              "              ",
              "   ########   "],
        ],
    }
}

#[rustfmt::skip]
pub fn item(kind: ItemKind) -> Sprite {
    match kind {
        ItemKind::Heart =>
            &["        ",
              " ##  ## ",
              "########",
              "########",
              " ###### ",
              "  ####  ",
              "   ##   ",
              "        "],
        ItemKind::Coins =>
            &["        ",
              "  ####  ",
              " ##  ## ",
              " # ## # ",
              " # ## # ",
              " ##  ## ",
              "  ####  ",
              "        "],
        ItemKind::HealthUp =>
            &["  ####  ",
              "  ####  ",
              "########",
              "########",
              "########",
              "########",
              "  ####  ",
              "  ####  "],
        ItemKind::DamageUp =>
            &["   ##   ",
              "   ##   ",
              "   ##   ",
              "   ##   ",
              "   ##   ",
              " ###### ",
              "   ##   ",
              "   ##   "],
    }
}
