"""An agent as one function."""

import contextlib
import json
import random
import sys
from collections.abc import Callable
from functools import cached_property
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ._native import IllegalAction, State, View

__all__ = ["Turn", "run_agent"]

Json = dict[str, Any]


class Turn:
    """What an agent knows when it is to act. Only `run_agent` makes one."""

    def __init__(self, seated: Json, update: Json, rng: random.Random) -> None:
        self.game: str = seated["game"]
        """The game's name."""
        self.options: Json = seated["options"]
        """The match's options, with every default filled in."""
        self.settings: Json = seated["settings"]
        """The `[settings]` of the agent's `agent.toml`, with the host's over them."""
        self.seat: int = seated["seat"]
        """The agent's seat, from 0."""
        self.view: Json = update["view"]
        """All that this seat may know."""
        self.legal: list[str] = update["prompt"]["legal"]
        """The actions that it may play."""
        self.rng = rng
        """Seeded for each match, so that an agent which uses no other can be repeated."""
        self._notes: list[str] = []

    @cached_property
    def _view(self) -> View:
        return View(self.game, self.options, self.view)

    def sample(self, seed: SupportsIndex | None = None) -> State:
        """A match that this view could have come from. By default `rng` gives the seed."""
        return State._sample(self._view, self.rng.getrandbits(64) if seed is None else seed)

    @property
    def observation(self) -> NDArray[np.float32]:
        """The view as an environment gives it."""
        return self._view.observation()

    @property
    def action_mask(self) -> NDArray[np.int8]:
        """A 1 at the index of each legal action."""
        return self._view.action_mask()

    def note(self, text: object) -> None:
        """Says why the agent chose its action. A replay shows it beside the move."""
        self._notes.append(str(text))


def run_agent(choose: Callable[[Turn], str | SupportsIndex]) -> None:
    """Plays as a Playhouse agent on standard input and output, until the input closes.

    `choose` returns an action in the game's notation, or its index as in an environment. What it
    prints goes to standard error. After an illegal action it is called again, if retries are left.
    """
    if sys.stdin.isatty():
        sys.exit("This program is an agent. Try it with: playhouse check " + sys.argv[0])
    output = sys.stdout

    def send(message: Json) -> None:
        print(json.dumps(message), file=output, flush=True)

    def act(turn: Turn, prompt_id: int) -> None:
        action = choose(turn)
        if isinstance(action, SupportsIndex):
            try:
                action = turn._view.action_at(action)
            except IllegalAction as why:
                # The host rejects it, as it does any other illegal action.
                turn.note(why)
                action = f"index {action}"
        elif not isinstance(action, str):
            raise TypeError(f"`choose` must return an action or its index, not {action!r}")
        note = {"note": "\n".join(turn._notes)} if turn._notes else {}
        send({"type": "act", "id": prompt_id, "action": action, **note})

    seated: Json = {}
    prompted: Json = {}
    rng = random.Random()
    send({"type": "hello", "protocol": 1})
    with contextlib.redirect_stdout(sys.stderr):
        for line in sys.stdin.buffer:
            message = json.loads(line)
            if message["type"] == "seated":
                seated = message
                rng.seed(message["agent_seed"])
            elif message.get("prompt"):
                prompted = message
            if message is prompted or message.get("code") == "illegal":
                act(Turn(seated, prompted, rng), prompted["prompt"]["id"])
