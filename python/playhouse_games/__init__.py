"""Playhouse's games in Python, with the real rules.

`State` is a match to search or simulate, and `run_agent` makes a function an agent. Importing this
package registers the Gymnasium environments `playhouse/Minesweeper-v0`, `playhouse/Battleship-v0`,
`playhouse/NavalWar-v0` and `playhouse/Dungeon-v0`. `pettingzoo` has those for several learners, and
`sb3` an adapter for Stable-Baselines3.
"""

import importlib
from types import ModuleType
from typing import TYPE_CHECKING

import gymnasium

from ._native import IllegalAction, State
from .agent import Turn, run_agent

if TYPE_CHECKING:
    from . import pettingzoo as pettingzoo
    from . import sb3 as sb3

__all__ = ["IllegalAction", "State", "Turn", "run_agent"]

_GAMES = {
    "Battleship": "battleship",
    "Dungeon": "dungeon",
    "Minesweeper": "minesweeper",
    "NavalWar": "naval-war",
}

for _name, _game in _GAMES.items():
    gymnasium.register(
        f"playhouse/{_name}-v0",
        entry_point="playhouse_games.envs:Env",
        vector_entry_point="playhouse_games.envs:VectorEnv",
        kwargs={"game": _game},
    )


def __getattr__(name: str) -> ModuleType:
    """Imports these only when they are used, so that an agent starts quickly."""
    if name in ("pettingzoo", "sb3"):
        return importlib.import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
