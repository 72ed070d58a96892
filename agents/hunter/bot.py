"""A Battleship agent that searches on a checkerboard, and follows each hit until the ship sinks."""

import json
import random
import sys
from typing import Any

Json = dict[str, Any]
Cell = tuple[int, int]  # row and column, from 0

UNKNOWN, HIT = ".", "x"
DIRECTIONS = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def enemy_board(view: Json) -> dict[Cell, str]:
    """The marks on the grid to shoot at. In practice there is only one grid."""
    boards = view["boards"]
    rows = boards[(view["seat"] + 1) % len(boards)]
    return {(row, col): mark for row, marks in enumerate(rows) for col, mark in enumerate(marks)}


def longest_line_of_hits(board: dict[Cell, str], cell: Cell) -> int:
    """How many hits in a row lead up to the cell. The ship most likely continues that way."""
    longest = 0
    for down, across in DIRECTIONS:
        length = 0
        while board.get((cell[0] + down * (length + 1), cell[1] + across * (length + 1))) == HIT:
            length += 1
        longest = max(longest, length)
    return longest


def choose(view: Json, settings: Json, rng: random.Random) -> str:
    if view["phase"] == "placing":
        return "place auto"
    board = enemy_board(view)

    def promise(cell: Cell) -> tuple[int, bool, float]:
        is_searched = settings.get("checkerboard", True) and sum(cell) % 2 == 0
        return longest_line_of_hits(board, cell), is_searched, rng.random()

    row, col = max((cell for cell, mark in board.items() if mark == UNKNOWN), key=promise)
    return f"fire {chr(ord('A') + col)}{row + 1}"


def main() -> None:
    rng = random.Random()
    settings: Json = {}
    # It finds its own actions, so it asks for no lists of them.
    print(json.dumps({"type": "hello", "protocol": 1, "legal": False}), flush=True)
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "seated":
            rng.seed(message["agent_seed"])
            settings = message["settings"]
        elif prompt := message.get("prompt"):
            action = choose(message["view"], settings, rng)
            print(json.dumps({"type": "act", "id": prompt["id"], "action": action}), flush=True)


if __name__ == "__main__":
    main()
