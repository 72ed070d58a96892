"""A match in which every seat is a learner, for both kinds of PettingZoo environment."""

import operator
import random
from collections.abc import Mapping
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces

from ._native import IllegalAction, State
from ._rendering import checked_mode

REWARDS = {"win": 1.0, "draw": 0.0, "loss": -1.0}


class Match:
    def __init__(
        self,
        game: str,
        seats: int | None = None,
        options: Mapping[str, Any] | None = None,
        *,
        preset: str | None = None,
        shaping: bool = True,
        render_mode: str | None = None,
    ) -> None:
        self.state = State(game, seats, options, preset=preset)
        self.render_mode = checked_mode(render_mode)
        self.agents = [f"player_{seat}" for seat in range(self.state.seats)]
        shape, count = self.state.observation(0).shape, len(self.state.action_mask(0))
        self.action_spaces = {agent: spaces.Discrete(count) for agent in self.agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-1, 1, shape, np.float32),
                action_mask=spaces.Box(0, 1, (count,), np.int8),
            )
            for agent in self.agents
        }
        self._has_shaping = shaping
        self._seeds = random.Random()
        self._progress: dict[str, float] = {}
        self._forfeited: set[str] = set()

    def reset(self, seed: int | None) -> None:
        old = self.state
        first = self._seeds.getrandbits(64) if seed is None else seed
        self.state = State(old.game, old.seats, old.options, first)
        if seed is not None:
            self._seeds.seed(int(seed))
        self._forfeited.clear()
        self._progress = {name: self.state.progress(seat) for seat, name in enumerate(self.agents)}

    def to_act(self) -> list[str]:
        return [self.agents[seat] for seat in self.state.to_act]

    def observe(self, agent: str) -> dict[str, Any]:
        seat = self.agents.index(agent)
        return {
            "observation": self.state.observation(seat),
            "action_mask": self.state.action_mask(seat),
        }

    def checked(self, agent: str, action: SupportsIndex) -> int:
        index, last = operator.index(action), self.action_spaces[agent].n - 1
        if not 0 <= index <= last:
            raise ValueError(f"an action is from 0 to {last}, not {index}")
        return index

    def play(self, agent: str, index: int) -> None:
        """An illegal action forfeits, as in an arena."""
        seat = self.agents.index(agent)
        try:
            self.state.apply(seat, self.state.action_at(seat, index))
        except IllegalAction:
            self.state.resign(seat)
            self._forfeited.add(agent)

    def tick(self) -> None:
        if self.state.is_real_time and self.state.to_act:
            self.state.tick()

    def collect(self, agent: str) -> tuple[float, bool]:
        """Its reward since it was last asked, and whether its match is over."""
        seat, outcome, reward = self.agents.index(agent), self.state.outcome, 0.0
        if self._has_shaping:
            progress = self.state.progress(seat)
            reward, self._progress[agent] = progress - self._progress[agent], progress
        if outcome:
            return reward + REWARDS[outcome[seat]["result"]], True
        if seat in self.state.eliminated:
            return reward + REWARDS["loss"], True
        return reward, False

    def info(self, agent: str, is_over: bool) -> dict[str, Any]:
        return {"illegal_action": agent in self._forfeited} if is_over else {}

    def render(self) -> str | None:
        """The position as a spectator sees it."""
        if self.render_mode == "human":
            print(self.state.text())
        return self.state.text() if self.render_mode == "ansi" else None

    def show(self) -> None:
        if self.render_mode == "human":
            self.render()
