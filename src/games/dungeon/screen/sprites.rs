//! How each thing looks, at eight dots to a tile. No two are told apart by colour alone.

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
/// A monster's end, frame by frame.
pub const BURST: [Sprite; 2] = [
    &["# #", " # ", "# #"],
    &["#  #  #", "       ", "       ", "#     #", "       ", "       ", "#  #  #"],
];

/// Two frames of its movement.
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
