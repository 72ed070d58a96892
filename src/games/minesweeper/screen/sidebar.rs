//! The panel beside the grid.

use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::tiles::{HEAT, glyph, safe_glyph};
use super::{MinesweeperScreen, ScreenContext, victory};
use crate::games::minesweeper::legend::{LOW_ACTIONS_WARNING, SAFE_CELL_MEANING, legend};
use crate::games::minesweeper::{Phase, View};
use crate::tui::screen::{Canvas, bar, minutes, theme, wrapped};

pub const WIDTH: u16 = 17;
pub const HEIGHT: u16 = 17;
/// The columns inside the frame.
const INNER_WIDTH: usize = WIDTH as usize - 3;
/// The rows inside the frame that the counters leave.
const ROWS_FOR_LOSS: usize = HEIGHT as usize - 7;

pub fn draw(
    screen: &MinesweeperScreen,
    context: ScreenContext<'_>,
    canvas: &mut Canvas,
    area: Rect,
) {
    let view = context.view;
    let counter = if view.phase == Phase::Won { 0 } else { view.counter() };
    let mut lines = vec![stat_line("Mines", counter.to_string())];
    if let Some(now) = context.now {
        lines.push(stat_line("Time", minutes(screen.stopwatch.read(now))));
        if let Some(next) = screen.stopwatch.next_second(now) {
            canvas.expire_at(next);
        }
    }
    lines.extend(progress(view));
    if view.actions_left < LOW_ACTIONS_WARNING {
        lines.push(stat_line("Actions", view.actions_left.to_string()));
    }
    lines.push(Line::default());

    let cursor = screen.viewport.cursor();
    match (view.phase, &screen.hint) {
        (Phase::Won, _) => lines.extend(victory::trophy(view)),
        (Phase::Lost, _) => lines.extend(loss(view)),
        (Phase::Playing, hint) => {
            lines.push(stat_line("Cell", cursor.to_string()));
            if let Some(hint) = hint {
                lines.push(stat_line(
                    "Risk",
                    hint.risk(cursor).map_or("-".into(), |it| it.to_string()),
                ));
                lines.push(Line::default());
                lines.extend(
                    HEAT.map(|(_, shade, style, meaning)| {
                        legend_line((shade.into(), style), meaning)
                    }),
                );
            }
        }
    }
    let inner = canvas.panel(area, "", theme::MUTED).inner(Margin::new(1, 0));
    canvas.lines(Rect { width: INNER_WIDTH as u16, ..inner }, lines);
}

fn stat_line(name: &'static str, value: String) -> Line<'static> {
    let value = format!("{value:>0$}", INNER_WIDTH - 1 - name.len());
    Line::from(vec![name.into(), Span::styled(value, theme::STRONG)])
}

fn progress(view: &View) -> [Line<'static>; 2] {
    let open = view.grid.count(|tile| tile.number().is_some());
    let safe = view.grid.extent().area().saturating_sub(view.mines.into()).max(1);
    let gauge = bar(open, safe, INNER_WIDTH - 1, theme::GOOD).into_iter().collect();
    [stat_line("Open", format!("{}%", 100 * open / safe)), gauge]
}

/// The review, then the legend.
fn loss(view: &View) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    if let Some(review) = view.review() {
        lines.push(Line::styled(review.headline(), theme::WARNING.bold()));
        lines.extend(wrapped(&review.reason().into(), INNER_WIDTH as u16 - 1));
        // The longest review and a full legend leave no row for a gap.
        lines.extend((lines.len() + legend(view).count() < ROWS_FOR_LOSS).then(Line::default));
    }
    lines.extend(view.missed_safe_cell().map(|_| legend_line(safe_glyph(), SAFE_CELL_MEANING)));
    lines.extend(legend(view).map(|(tile, meaning)| legend_line(glyph(tile), meaning)));
    lines
}

fn legend_line((symbol, style): (String, Style), meaning: &str) -> Line<'static> {
    Line::from(vec![Span::styled(symbol, style), format!(" {meaning}").into()])
}
