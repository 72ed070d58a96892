use std::time::Instant;

use ratatui::layout::Size;

use crate::engine::Timeline;
use crate::journal::ParsedJournal;
use crate::model::Viewer;
use crate::tui::replay::ReplayViewer;
use crate::tui::screen::{Canvas, Input, Page, Target};

#[test]
fn a_replays_progress_bar_is_clickable_with_or_without_the_output_panel_below_it() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/journals/battleship-output.jsonl");
    let journal = ParsedJournal::read(path.as_ref()).unwrap();
    let catalog = crate::games::catalog();
    let game = catalog.games.of_journal(&journal).unwrap();
    let (timeline, names) = (Timeline::load(game, &journal).unwrap(), journal.names().unwrap());
    let mut page =
        ReplayViewer::new(catalog.frontend(game), timeline, Viewer::Spectator, names).unwrap();
    for height in [24, 25, 40] {
        let mut canvas = Canvas::new(Size::new(80, height), Instant::now());
        page.draw(&mut canvas);
        let handle = canvas.area().positions().filter(|&at| canvas.buffer[at].symbol() == "●");
        let input = canvas.input_at(handle.last().unwrap());
        assert_eq!(input, Some(Input::Click(Target::Step(0))), "with {height} rows");
    }
}
