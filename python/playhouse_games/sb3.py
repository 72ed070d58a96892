"""The native vector environments, for Stable-Baselines3. It needs `pip install sb3-contrib`."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray
from stable_baselines3.common import vec_env
from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices, VecEnvStepReturn

from .envs import Observation, VectorEnv

__all__ = ["VecEnv"]


class VecEnv(vec_env.VecEnv):
    """`n_envs` of the environment `env_id`, with the masks that `MaskablePPO` asks for.

    It takes the keyword arguments of `gymnasium.make_vec`. Wrap it in `VecMonitor` to log returns.
    """

    def __init__(self, env_id: str, n_envs: int = 1, **setup: Any) -> None:
        setup = gymnasium.spec(env_id).kwargs | setup
        self._envs = VectorEnv(num_envs=n_envs, autoreset_mode=AutoresetMode.SAME_STEP, **setup)
        self._actions: NDArray[Any] = np.zeros(n_envs, np.int64)
        envs = self._envs
        super().__init__(n_envs, envs.single_observation_space, envs.single_action_space)

    def reset(self) -> Observation:
        observations, _ = self._envs.reset(seed=self._seeds)
        self._reset_seeds()
        self._reset_options()
        return observations

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        observations, rewards, over, _, info = self._envs.step(self._actions)
        infos: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        for index in np.flatnonzero(over):
            ended = {key: info["final_info"][key][index].item() for key in _ENDING_KEYS}
            infos[index] = ended | {
                "is_success": ended["won"],
                "terminal_observation": info["final_obs"][index],
                "TimeLimit.truncated": False,
            }
        return observations, rewards, over, infos

    def action_masks(self) -> NDArray[np.int8]:
        """For each environment, a 1 for each legal action."""
        return self._envs.action_masks()

    def render(self, mode: str | None = None) -> Any:
        """The text of each position, where Stable-Baselines3's own would give an image."""
        return self._envs.render()

    def close(self) -> None:
        self._envs.close()

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return [getattr(self._envs, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        raise AttributeError("these environments are set up when they are made")

    def env_method(
        self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any
    ) -> list[Any]:
        if method_name not in ("action_masks", "render"):
            raise AttributeError("only `action_masks` and `render` can be called")
        results: Sequence[Any] | None = getattr(self._envs, method_name)(*args, **kwargs)
        return [None if results is None else results[at] for at in self._get_indices(indices)]

    def env_is_wrapped(self, wrapper_class: type, indices: VecEnvIndices = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]


_ENDING_KEYS = ("won", "score", "illegal_action")
