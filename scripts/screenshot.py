"""Makes the README's picture: it plays in tmux, and draws what the terminal shows as SVG.

Usage: python3 scripts/screenshot.py target/release/playhouse > docs/screenshot.svg
"""

import html
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace

COLUMNS, ROWS = 80, 24
WIDTH, HEIGHT, MARGIN = 9, 18, 12
BACKGROUND, FOREGROUND = "#14171f", "#d5dae3"
ANSI = ["#14171f", "#f0717a", "#8fd18b", "#ecc46c", "#5f9df2", "#cf92ea", "#62cfdd", "#d5dae3"]
# Fonts leave gaps between these, so they are drawn as boxes: top and height, in parts of a cell.
BLOCKS = {"█": (0.0, 1.0), "▀": (0.0, 0.5), "▄": (0.5, 0.5), "━": (0.42, 0.16)}
# The column and row of each bit of a Braille pattern, which many fonts lack.
BRAILLE_DOTS = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)]
PATIENCE_SECONDS = 30

# Each is a command line, then keys to press, each after the text that it waits for.
SCENES = [
    (
        "play naval-war --seat Ana=human --seat expert --seat greedy --seed 7",
        [("Your turn", "a"), ("end turn", "e"), ("Your turn", "Tab"), ("Your turn", "")],
    ),
    ("play dungeon --seat Ana=expert --seat Bo=greedy --seed 5", [("Room 3 of", "")]),
]


@dataclass(frozen=True)
class Pen:
    foreground: str = FOREGROUND
    background: str = BACKGROUND
    bold: bool = False
    dim: bool = False
    reverse: bool = False

    def after(self, codes: list[int]) -> "Pen":
        """The pen after one SGR escape."""
        pen = self
        while codes:
            match codes:
                case [38, 5, index, *codes]:
                    pen = replace(pen, foreground=colour(index))
                case [48, 5, index, *codes]:
                    pen = replace(pen, background=colour(index))
                case [code, *codes]:
                    pen = pen.after_code(code)
        return pen

    def after_code(self, code: int) -> "Pen":
        if code // 10 in (3, 9):
            return replace(self, foreground=FOREGROUND if code == 39 else colour(code % 10))
        if code // 10 in (4, 10):
            return replace(self, background=BACKGROUND if code == 49 else colour(code % 10))
        effects = {
            0: Pen(),
            1: replace(self, bold=True),
            2: replace(self, dim=True),
            7: replace(self, reverse=True),
        }
        return effects.get(code, self)


def colour(index: int) -> str:
    """One of a terminal's 256 colours."""
    if index < 16:
        return ANSI[index % 8]
    if index >= 232:
        return "#" + f"{8 + 10 * (index - 232):02x}" * 3
    levels = [(index - 16) // weight % 6 for weight in (36, 6, 1)]
    return "#" + "".join(f"{level and 55 + 40 * level:02x}" for level in levels)


def shapes(screen: str) -> Iterator[str]:
    pen = Pen()
    for row, line in enumerate(screen.splitlines()):
        column = 0
        for codes, symbol in re.findall(r"\x1b\[([\d;]*)m|(.)", line):
            if symbol:
                yield from cell(column * WIDTH, row * HEIGHT, symbol, pen)
                column += 1
            else:
                pen = pen.after([int(code or 0) for code in codes.split(";")])


def cell(x: int, y: int, symbol: str, pen: Pen) -> Iterator[str]:
    ink, paper = pen.foreground, pen.background
    if pen.reverse:
        ink, paper = paper, ink
    faint = ' opacity=".45"' if pen.dim else ""
    if paper != BACKGROUND:
        yield f'<path d="M{x} {y}h{WIDTH}v{HEIGHT}h-{WIDTH}" fill="{paper}"/>'
    if symbol in BLOCKS:
        top, height = (round(part * HEIGHT) for part in BLOCKS[symbol])
        yield f'<path d="M{x} {y + top}h{WIDTH}v{height}h-{WIDTH}" fill="{ink}"{faint}/>'
    elif "\u2800" <= symbol <= "\u28ff":
        lit = (dot for bit, dot in enumerate(BRAILLE_DOTS) if ord(symbol) >> bit & 1)
        dots = (f"M{x + col * WIDTH / 2} {y + row * HEIGHT / 4}h3.5v3.5h-3.5" for col, row in lit)
        path = "".join(dots)
        yield f'<path d="{path}" fill="{ink}"{faint}/>'
    elif symbol != " ":
        weight = ' font-weight="700"' if pen.bold else ""
        yield f'<text x="{x}" y="{y + 14}" fill="{ink}"{weight}{faint}>{html.escape(symbol)}</text>'


def picture(screens: list[str], columns: int = COLUMNS, rows: int = ROWS) -> str:
    """The screens, two to a row."""
    width, height = columns * WIDTH + 2 * MARGIN, rows * HEIGHT + 2 * MARGIN
    across, down = min(len(screens), 2), (len(screens) + 1) // 2
    size = f"{across * (width + MARGIN) - MARGIN} {down * (height + MARGIN) - MARGIN}"
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size}" font-size="15" '
        'font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" shape-rendering="crispEdges">'
    )
    parts = [opening]
    for index, screen in enumerate(screens):
        x, y = index % 2 * (width + MARGIN), index // 2 * (height + MARGIN)
        parts.append(f'<path d="M{x} {y}h{width}v{height}h-{width}" fill="{BACKGROUND}"/>')
        parts.append(f'<g transform="translate({x + MARGIN} {y + MARGIN})">')
        parts.append("".join(shapes(screen)) + "</g>")
    return "\n".join([*parts, "</svg>"])


def play(binary: str, command: str, steps: list[tuple[str, str]]) -> str:
    """The screen after the last step, with its escapes."""
    with tempfile.TemporaryDirectory() as folder:

        def tmux(*words: str) -> str:
            line = ["tmux", "-u", "-S", f"{folder}/socket", "-f", "/dev/null", *words]
            return subprocess.run(line, check=True, capture_output=True, text=True).stdout

        size = ["-x", str(COLUMNS), "-y", str(ROWS)]
        tmux("new-session", "-d", *size, binary, *command.split(), "--no-log")
        try:
            for text, keys in steps:
                deadline = time.monotonic() + PATIENCE_SECONDS
                time.sleep(0.2)
                while text not in tmux("capture-pane", "-p"):
                    if time.monotonic() > deadline:
                        sys.exit(f"`{command}` never showed `{text}`")
                    time.sleep(0.02)
                if keys:
                    tmux("send-keys", *keys.split())
            return tmux("capture-pane", "-p", "-e", "-N")
        finally:
            tmux("kill-server")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    print(picture([play(sys.argv[1], command, steps) for command, steps in SCENES]))
