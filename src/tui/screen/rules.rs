use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::{Canvas, KeyHint, Popup, centred, lines_of, theme, wrapped};
use crate::text::Text;

const WIDTH: u16 = 90;

/// Draws the rules and all keys in the middle of `area`.
pub fn draw(popup: &mut Popup, canvas: &mut Canvas, area: Rect, rules: &Text, keys: &[KeyHint]) {
    let width = WIDTH.min(area.width);
    let mut rows: Vec<_> =
        lines_of(rules).iter().flat_map(|it| wrapped(it, width - Popup::FRAME_WIDTH)).collect();
    rows.push(Line::default());
    let entry = |hint: &KeyHint| {
        let label = Span::styled(format!("{:>11}  ", hint.label), theme::ACCENT.bold());
        [label, format!("{:24}", hint.effect).into()]
    };
    rows.extend(keys.chunks(2).map(|pair| pair.iter().flat_map(entry).collect::<Line>()));
    popup.draw(canvas, centred(area, width, rows.len() as u16 + 2), "Rules and keys", rows);
}
