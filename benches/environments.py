"""Steps per CPU-second of the vector environments, with random legal actions.

Only the step is timed. A match restarts within its last step, so every step plays an action.
"""

import time
from typing import Any

import gymnasium
import numpy as np

ENVS, SECONDS = 256, 2.0
CASES: list[tuple[str, dict[str, Any]]] = [
    ("Minesweeper", {"options": {"rows": 10, "cols": 10, "mines": 10}}),
    ("Battleship", {}),
    ("Battleship", {"opponents": "random"}),
    ("NavalWar", {"opponents": "greedy"}),
    ("Dungeon", {}),
]


def rate(name: str, setup: dict[str, Any]) -> float:
    envs = gymnasium.make_vec(
        f"playhouse_games:playhouse/{name}-v0", ENVS, autoreset_mode="SameStep", **setup
    )
    rng, masks = np.random.default_rng(), envs.reset()[1]["action_mask"]
    spent, steps = 0.0, 0
    while spent < SECONDS:
        actions = ((1 + rng.random(masks.shape, np.float32)) * masks).argmax(axis=1)
        start = time.process_time()
        masks = envs.step(actions)[4]["action_mask"]
        spent, steps = spent + time.process_time() - start, steps + ENVS
    return steps / spent


for name, setup in CASES:
    print(f"{rate(name, setup):>12,.0f}  {name} {setup or ''}")
