"""What the model is told, and how its action is read from its answer."""

import re

from settings import Json

EXAMPLES_PER_KIND = 12
MAX_ACTION_CHARS = 200
ANSWER_FORMAT = (
    "Reason briefly, then end with a line in this form, with exactly one action:\nAction: <action>"
)
LABELLED = re.compile(r"[\s*_#>`]*(?:final |my )?action[\s*_]*:(.*)", re.IGNORECASE)
MARKUP = " \t*`\"'"

# The host's `rules` and `text` are what a person sees, who learns the notation from the console's
# questions. In a game that is not listed here, the legal actions show it.
NOTATION = {
    "battleship": """\
A cell is its column's letter and its row's number, with A1 at the top left.
place SHIP FROM TO: place a ship between its two end cells, as in `place carrier A1 A5`
place auto: place all your remaining ships at random
fire CELL: shoot at a cell of the fleet that is not yours, as in `fire B7`""",
    "minesweeper": """\
In the grid, # is hidden, . has no mine around it, F is a flag and ? is a question mark.
A cell is ROW,COL, both counted from 0 at the top left.
Each row has its number at both ends. A column's number is above it, with any tens above the units.
reveal ROW,COL: open a hidden cell that has no mark
mark ROW,COL: cycle a hidden cell through flag, question mark and no mark. Winning needs no marks
chord ROW,COL: on a number with that many flags around it, open its other neighbours
You cannot ask for the hint.""",
    "naval-war": """\
A cell is ROW,COL, both counted from 0 at the top left. ~ or a small letter is free water.
SHIP and TARGET are numbers: A:D11 is team A's destroyer 11. S is a submarine and T a trawler.
place ROW,COL: put your next ship on the sea. A battalion places D, S, D, S, D, and fishers five T
move SHIP ROW,COL: move through free cells, diagonals too, as many steps as its speed allows
attack SHIP TARGET: hit an enemy ship
fish SHIP: have a trawler capture the enemy submarine under it
repair SHIP: restore some of its hit points
end: end your turn. Until then you are asked again for each ship that has not acted""",
}


class NoAction(Exception):
    """An answer does not name exactly one action. The message tells the model why."""


def system(seated: Json, instructions: str) -> str:
    game, name = seated["game"], seated["players"][seated["seat"]]
    parts = [
        f'You are playing {game} as the player "{name}". Play to win.',
        seated["rules"].strip() and f"Rules:\n{seated['rules'].strip()}",
        game in NOTATION and f"Notation:\n{NOTATION[game]}",
        instructions.strip(),
    ]
    return "\n\n".join(part for part in parts if isinstance(part, str) and part)


def turn(text: str, recent: list[str], legal: list[str], max_listed: int) -> str:
    position = text.strip("\n")
    history = [f"Your latest actions, oldest first: {'; '.join(recent)}"] if recent else []
    return "\n\n".join(
        [f"Position:\n{position}", *history, list_actions(legal, max_listed), ANSWER_FORMAT]
    )


def retry(reason: str) -> str:
    return f"That was refused: {reason}\nAnother illegal action may lose the match. {ANSWER_FORMAT}"


def list_actions(legal: list[str], most: int) -> str:
    """Lists at most so many. Rare kinds of action are listed in full, and the rest by examples."""
    if len(legal) <= most:
        return "\n".join(["Legal actions:", *legal])
    kinds: dict[tuple[str, int], list[str]] = {}
    for action in legal:
        verb, *arguments = action.split(" ")
        kinds.setdefault((verb if arguments else "", len(arguments)), []).append(action)
    lines = [f"There are {len(legal)} legal actions, too many to list. You may play any of them."]
    rarest_first = sorted(kinds.values(), key=len)[:most]
    for index, actions in enumerate(rarest_first):
        share = most // (len(rarest_first) - index)
        if len(actions) <= share:
            shown = actions
            lines.append("All of one kind:")
        else:
            count = min(share, EXAMPLES_PER_KIND)
            shown = [actions[at * len(actions) // count] for at in range(count)]
            lines.append(f"Examples of a kind that has {len(actions)}:")
        lines += shown
        most -= len(shown)
    return "\n".join(lines)


def read_action(answer: str, legal: list[str]) -> str:
    """The action after `Action:`, or else the last line. Only markup is taken off it.

    The host judges it. Nothing is corrected, and nothing is picked out of a sentence.
    """

    def bare(text: str) -> str:
        if text.strip() in legal:
            return text.strip()
        return text.strip(MARKUP).removesuffix(".").strip(MARKUP)

    lines = [line for line in answer.splitlines() if not re.fullmatch(r"\s*(```\w*\s*)?", line)]
    if not lines:
        raise NoAction("the answer was empty")
    labelled = {
        bare(match[1]) or bare(following)
        for line, following in zip(lines, [*lines[1:], ""], strict=True)
        if (match := LABELLED.fullmatch(line))
    }
    if len(labelled) > 1:
        raise NoAction("the answer names more than one action")
    action = labelled.pop() if labelled else bare(lines[-1])
    if not 0 < len(action) <= MAX_ACTION_CHARS:
        raise NoAction("the answer does not end with an action")
    return action
