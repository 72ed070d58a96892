use crossterm::event::{KeyEventKind, MouseButton, MouseEvent, MouseEventKind};
use proptest::prelude::*;

use super::*;

fn key(code: KeyCode) -> Event {
    Event::Key(code.into())
}

fn letter(letter: char, modifiers: KeyModifiers) -> Event {
    Event::Key(KeyEvent::new(KeyCode::Char(letter), modifiers))
}

fn mouse(kind: MouseEventKind, modifiers: KeyModifiers) -> Event {
    Event::Mouse(MouseEvent { kind, column: 9, row: 4, modifiers })
}

fn samples() -> Vec<(&'static str, Option<Event>)> {
    let click = mouse(MouseEventKind::Down(MouseButton::Left), KeyModifiers::NONE);
    let release = KeyEvent::new_with_kind(KeyCode::Up, KeyModifiers::NONE, KeyEventKind::Release);
    let known = [
        ("я", key(KeyCode::Char('я'))),
        ("\r", key(KeyCode::Enter)),
        ("\x03", letter('c', KeyModifiers::CONTROL)),
        ("\x1ba", letter('a', KeyModifiers::ALT)),
        ("\x1bя", letter('я', KeyModifiers::ALT)),
        ("\x1b[C", key(KeyCode::Right)),
        ("\x1bOC", key(KeyCode::Right)),
        ("\x1b\x1b[C", Event::Key(KeyEvent::new(KeyCode::Right, KeyModifiers::ALT))),
        ("\x1b[1;1:3A", Event::Key(release)),
        ("\x1b[Z", key(KeyCode::BackTab)),
        ("\x1b[6~", key(KeyCode::PageDown)),
        ("\x1b[27u", key(KeyCode::Esc)),
        ("\x1b[57414u", key(KeyCode::Enter)),
        ("\x1b[57426;129u", key(KeyCode::Delete)),
        ("\x1b[47:63;2u", letter('?', KeyModifiers::SHIFT)),
        // Ctrl-C in Greek, and in Dvorak, which has it on the key for I.
        ("\x1b[968::99;5u", letter('c', KeyModifiers::CONTROL)),
        ("\x1b[99::105;5u", letter('c', KeyModifiers::CONTROL)),
        ("\x1b[O", Event::FocusLost),
        ("\x1b[<0;10;5M", click.clone()),
        ("\x1b[32;10;5M", click.clone()),
        ("\x1b[M *%", click),
        ("\x1b[<35;10;5M", mouse(MouseEventKind::Moved, KeyModifiers::NONE)),
        ("\x1b[<69;10;5M", mouse(MouseEventKind::ScrollDown, KeyModifiers::SHIFT)),
        ("\x1b[200~R\x1b[20\x1b\x1b[201~", Event::Paste("R\x1b[20\x1b".into())),
    ];
    let unknown = [
        "\x1b[E",
        "\x1b[[A",
        "\x1b[3$",
        "\x1b[5;7R",
        "\x1b[57441u",
        "\x1b[?2026;2$y",
        "\x1b[>0;276;0c",
        "\x1b[<0;10;5m",
        "\x1b[<0;0;0M",
        "\x1b[<0;99999999999;1M",
        "\x1b]11;rgb:ffff/ffff/ffff\x07",
        "\u{9b}",
    ];
    let known = known.into_iter().map(|(text, event)| (text, Some(event)));
    known.chain(unknown.map(|text| (text, None))).collect()
}

#[test]
fn a_sequence_means_the_same_wherever_it_is_split_and_leaves_the_next_key_alone() {
    for (text, event) in samples() {
        let expected: Vec<_> = event.into_iter().chain([key(KeyCode::Char('x'))]).collect();
        for at in 0..text.len() {
            let (mut decoder, (head, tail)) = (Decoder::default(), text.as_bytes().split_at(at));
            let events = [head, tail, b"x"].map(|bytes| decoder.decode(bytes));
            assert_eq!(events.concat(), expected, "{text:?} at {at}");
        }
    }
}

#[test]
fn a_sequence_that_comes_after_its_escape_was_reported_takes_it_back() {
    let mut decoder = Decoder::default();
    assert_eq!((decoder.decode(b"\x1b"), decoder.timeout()), (vec![], Some(ESCAPE_TIMEOUT)));
    assert_eq!((decoder.on_timeout(), decoder.timeout()), (vec![key(KeyCode::Esc)], None));
    assert_eq!(decoder.decode(b"[C"), [key(FALSE_ESCAPE), key(KeyCode::Right)]);

    decoder.decode(b"\x1b\x1b");
    assert_eq!(decoder.on_timeout(), [key(KeyCode::Esc), key(KeyCode::Esc)]);
    assert_eq!(decoder.decode(b"y["), [key(KeyCode::Char('y')), key(KeyCode::Char('['))]);
}

#[test]
fn what_never_ends_gives_the_keyboard_back() {
    for start in ["\x1b[", "\x1bO", "\x1b]", "\x1bPabc", "\x1b[200~abc"] {
        let mut decoder = Decoder::default();
        decoder.decode(start.as_bytes());
        assert!(decoder.timeout().is_some(), "{start:?}");
        decoder.on_timeout();
        assert_eq!(decoder.decode(b"q"), [key(KeyCode::Char('q'))], "{start:?}");
    }
}

#[test]
fn long_input_is_cut_and_none_of_it_becomes_a_key() {
    let digits = "0".repeat(100_000);
    let events =
        Decoder::default().decode(format!("\x1b[{digits}A\x1b[200~{digits}\x1b[201~").as_bytes());
    assert_eq!(events, [Event::Paste(digits[..MAX_PASTE_BYTES].into())]);
}

proptest! {
    #[test]
    fn ctrl_c_works_after_any_bytes(
        bytes in prop::collection::vec(
            prop_oneof![any::<u8>(), prop::sample::select(&b"\x1b\x1b[[O<;:0139Mmu~"[..])],
            0..60,
        )
    ) {
        let mut decoder = Decoder::default();
        decoder.decode(&bytes);
        if decoder.timeout().is_some() {
            decoder.on_timeout();
        }
        prop_assert_eq!(decoder.decode(b"\x03"), [letter('c', KeyModifiers::CONTROL)]);
    }
}
