"""Gymnasium environments, in which one learner plays with the built-in agents."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, SupportsIndex

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.utils import EzPickle
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ._native import Batch, State
from ._rendering import METADATA, checked_mode

__all__ = ["Env", "Opponent", "VectorEnv"]

Observation = NDArray[np.float32]
Mask = NDArray[np.int8]
Info = dict[str, Any]
Opponent = str | tuple[str, Mapping[str, Any]]
"""A built-in agent's name, alone or with its settings."""


_ADVICE = {
    "seats": "`opponents` decides the number of seats",
    "threads": "it is for the native vector environment alone",
    "max_episode_steps": "every match ends by its rules, but `vectorization_mode='sync'` takes it",
}


def _batch(
    game: str,
    count: int,
    threads: int,
    /,
    *,
    options: Mapping[str, Any] | None = None,
    preset: str | None = None,
    opponents: Opponent | Sequence[Opponent] | None = None,
    seat: int | Literal["random"] = 0,
    shaping: bool = True,
    **unknown: object,
) -> Batch:
    for key in unknown:
        advice = _ADVICE.get(key, f"a game's option goes in `options={{{key!r}: ...}}`")
        raise TypeError(f"unknown keyword `{key}`; {advice}")
    if isinstance(seat, str) and seat != "random":
        raise ValueError(f"`seat` must be a number from 0 or 'random', not {seat!r}")
    if opponents is None:
        opponents = ["greedy"] * 2 if game == "naval-war" else []
    each: Any = opponents
    if isinstance(opponents, str) or _has_settings(opponents):
        each = [opponents] * max(State(game).seats - 1, 1)
    if not isinstance(each, Sequence) or not all(
        isinstance(it, str) or _has_settings(it) for it in each
    ):
        raise TypeError(
            f"`opponents` must be a name, `(name, settings)` or a list of those, not {opponents!r}"
        )
    return Batch(
        game,
        preset=preset,
        options=options,
        opponents=[(it, None) if isinstance(it, str) else (it[0], it[1]) for it in each],
        seat=None if seat == "random" else seat,
        shaping=shaping,
        count=count,
        threads=threads,
    )


def _has_settings(opponent: object) -> bool:
    """A list counts as a pair too, since that is what JSON and YAML give."""
    match opponent:
        case (str(), Mapping()):
            return True
    return False


def _indices(actions: ArrayLike) -> NDArray[np.int64]:
    array = np.asarray(actions)
    if array.dtype.kind not in "iu" or array.ndim != 1:
        raise TypeError(f"expected a whole number for each environment, not {actions!r}")
    return array.astype(np.int64, "C", copy=False)


class Env(gymnasium.Env[Observation, np.int64], EzPickle):
    """One match after another. An illegal action forfeits, and never raises.

    A copy or a pickle is a new environment with the same arguments. To look ahead, use `State`.

    Keyword arguments:
        options, preset: As for `State`.
        opponents: A built-in agent for all the other seats, as a name or `(name, settings)`, or a
            list with one for each. By default naval war has `greedy`, and the others have none.
        seat: The learner's, from 0, or `"random"` for one that each match's seed decides.
        shaping: Whether a reward includes the change in the game's progress, beside the result.
        render_mode: `"ansi"` returns text, and `"human"` prints it at each step.
    """

    metadata = METADATA

    def __init__(self, game: str, render_mode: str | None = None, **setup: Any) -> None:
        EzPickle.__init__(self, game, render_mode, **setup)
        self.render_mode = checked_mode(render_mode)
        self._batch = _batch(game, 1, 1, **setup)
        self.observation_space = spaces.Box(-1, 1, self._batch.shape, np.float32)
        self.action_space = spaces.Discrete(self._batch.action_count)
        self._mask: Mask = np.zeros(self._batch.action_count, np.int8)

    @property
    def match_seed(self) -> int:
        """With it, `playhouse play --seed` plays the current match."""
        return self._batch.matches()[0][0]

    @property
    def seat(self) -> int:
        """The learner's seat in the current match."""
        return self._batch.matches()[0][1]

    def action_masks(self) -> Mask:
        """A 1 for each legal action."""
        return self._mask.copy()

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Starts the match of `playhouse play --seed`, or else the next one."""
        if options:
            raise ValueError("a game's options go to `gymnasium.make`, and not to `reset`")
        observations, masks = self._batch.reset([seed], None)
        super().reset(seed=seed)
        return observations[0], self._info(masks)

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Info]:
        """Plays the action, and then the other seats until it is the learner's turn."""
        stepped = self._batch.step(_indices(np.array([action])), False)
        observations, masks, rewards, over, illegal, won, scores = stepped
        info = self._info(masks)
        if over[0]:
            info.update(won=bool(won[0]), score=int(scores[0]), illegal_action=bool(illegal[0]))
        return observations[0], float(rewards[0]), bool(over[0]), False, info

    def render(self) -> Any:
        """The position as the learner's seat sees it."""
        if self.render_mode == "human":
            print(self._batch.render()[0])
        return self._batch.render()[0] if self.render_mode == "ansi" else None

    def _info(self, masks: NDArray[np.bool_]) -> Info:
        self._mask = masks[0].view(np.int8)
        if self.render_mode == "human":
            self.render()
        return {"action_mask": self.action_masks()}


class VectorEnv(gymnasium.vector.VectorEnv[Observation, NDArray[np.int64], NDArray[Any]], EzPickle):
    """Many environments that step in one native call, with the results of as many `Env`.

    It takes the keyword arguments of `Env`, and:
        threads: How many step the batch. The results are the same with any number.
        autoreset_mode: Any of Gymnasium's. By default a match restarts on the step after its end.
    """

    def __init__(
        self,
        game: str,
        num_envs: int = 1,
        threads: int = 1,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
        **setup: Any,
    ) -> None:
        EzPickle.__init__(self, game, num_envs, threads, autoreset_mode, render_mode, **setup)
        self._mode = AutoresetMode(autoreset_mode)
        self.metadata = {**METADATA, "autoreset_mode": self._mode}
        self.render_mode = checked_mode(render_mode)
        self._batch = _batch(game, num_envs, threads, **setup)
        self.num_envs = num_envs
        self.single_observation_space = spaces.Box(-1, 1, self._batch.shape, np.float32)
        self.single_action_space = spaces.Discrete(self._batch.action_count)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._masks: Mask = np.zeros((num_envs, self._batch.action_count), np.int8)
        self._all = np.ones(num_envs, bool)

    def action_masks(self) -> Mask:
        """For each environment, a 1 for each legal action."""
        return self._masks.copy()

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """With one `seed`, environment `i` gets `seed + i`. `options` may hold a `reset_mask`."""
        options = dict(options or {})
        chosen = options.pop("reset_mask", None)
        if options:
            raise ValueError("a game's options go to `gymnasium.make_vec`, and not to `reset`")
        first = int(seed) if isinstance(seed, int | np.integer) else None
        seeds: Any = seed if first is None else range(first, first + self.num_envs)
        observations, masks = self._batch.reset(
            None if seeds is None else list(seeds),
            None if chosen is None else np.asarray(chosen, np.bool_),
        )
        super().reset(seed=first)
        return observations, self._info(masks)

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], Info]:
        """Plays one action in each environment."""
        stepped = self._batch.step(_indices(actions), self._mode is AutoresetMode.NEXT_STEP)
        observations, masks, rewards, over, illegal, won, scores = stepped
        ended: Info = {}
        if np.count_nonzero(over):
            for key, values in (("won", won), ("score", scores), ("illegal_action", illegal)):
                ended[key], ended[f"_{key}"] = values, over.copy()
            if self._mode is AutoresetMode.SAME_STEP:
                ended = {"final_obs": observations, "final_info": ended}
                ended.update(_final_obs=over.copy(), _final_info=over.copy())
                observations, masks = self._batch.reset(None, over)
        return observations, rewards, over, np.zeros(self.num_envs, bool), self._info(masks) | ended

    def render(self) -> Any:
        """Each position, as the learner's seat sees it."""
        if self.render_mode == "human":
            print(*self._batch.render(), sep="\n")
        return tuple(self._batch.render()) if self.render_mode == "ansi" else None

    def _info(self, masks: NDArray[np.bool_]) -> Info:
        self._masks = masks.view(np.int8)
        if self.render_mode == "human":
            self.render()
        return {"action_mask": self.action_masks(), "_action_mask": self._all.copy()}
