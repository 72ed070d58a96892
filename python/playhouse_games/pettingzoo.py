"""PettingZoo environments, in which every seat is a learner, from `player_0` on."""

from typing import Any

import pettingzoo
from gymnasium import spaces

from ._rendering import METADATA
from ._table import Table

__all__ = ["AECEnv", "ParallelEnv", "env", "parallel_env"]

Observation = dict[str, Any]
Infos = dict[str, dict[str, Any]]


def env(game: str, seats: int | None = None, **setup: Any) -> "AECEnv":
    """Seats act one at a time, in seat order. In real time, a tick follows the last of them.

    `seats`, `options` and `preset` are as for `State`, and `shaping` and `render_mode` as for a
    Gymnasium environment. An illegal action forfeits that seat.
    """
    return AECEnv(Table(game, seats, **setup))


def parallel_env(game: str, seats: int | None = None, **setup: Any) -> "ParallelEnv":
    """All seats act at once. The action of one that is not to act is ignored, and may be left out.

    It takes the arguments of `env`.
    """
    return ParallelEnv(Table(game, seats, **setup))


class _Common:
    def __init__(self, table: Table) -> None:
        self._table = table
        self.metadata = {
            **METADATA,
            "name": f"playhouse_{table.state.game.replace('-', '_')}_v0",
            "is_parallelizable": table.state.is_real_time,
        }
        self.render_mode = table.render_mode
        self.possible_agents = list(table.agents)
        self.agents: list[str] = []

    def observation_space(self, agent: str) -> spaces.Dict:
        return self._table.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[Any]":
        return self._table.action_spaces[agent]

    def render(self) -> str | None:
        return self._table.render()

    def close(self) -> None:
        """It holds nothing that needs closing."""

    def _check_running(self) -> None:
        if not self.agents:
            raise RuntimeError("no match is running; call `reset`")


class AECEnv(_Common, pettingzoo.AECEnv[str, Observation, Any]):
    """Made by `env`."""

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._table.reset(seed)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self.agent_selection = self._table.to_act()[0]
        self._table.show()

    def observe(self, agent: str) -> Observation:
        return self._table.observe(agent)

    def step(self, action: Any) -> None:
        self._check_running()
        table, agent = self._table, self.agent_selection
        if self.terminations[agent]:
            self._was_dead_step(action)
            return
        table.play(agent, table.checked(agent, action))
        waiting = table.to_act()
        if table.state.is_real_time:
            waiting = [it for it in waiting if table.agents.index(it) > table.agents.index(agent)]
        if not waiting:
            table.tick()
            waiting = table.to_act()
        self._cumulative_rewards[agent] = 0.0
        for other in self.agents:
            self.rewards[other], self.terminations[other] = table.collect(other)
            self.infos[other] = table.info(other, self.terminations[other])
        self._accumulate_rewards()
        self.agent_selection = waiting[0] if waiting else agent
        self._deads_step_first()
        table.show()


class ParallelEnv(_Common, pettingzoo.ParallelEnv[str, Observation, Any]):
    """Made by `parallel_env`."""

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], Infos]:
        self._table.reset(seed)
        self.agents = list(self.possible_agents)
        self._table.show()
        return self._observations(), {agent: {} for agent in self.agents}

    def step(
        self, actions: dict[str, Any]
    ) -> tuple[dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        self._check_running()
        table, agents = self._table, self.agents
        if missing := [agent for agent in table.to_act() if agent not in actions]:
            raise ValueError(f"{missing[0]} is to act, but has no action")
        indices = {agent: table.checked(agent, actions[agent]) for agent in table.to_act()}
        for agent, index in indices.items():
            if agent in table.to_act():
                table.play(agent, index)
        table.tick()
        observations = self._observations()
        collected = {agent: table.collect(agent) for agent in agents}
        rewards = {agent: reward for agent, (reward, _) in collected.items()}
        terminations = {agent: is_over for agent, (_, is_over) in collected.items()}
        self.agents = [agent for agent in agents if not terminations[agent]]
        table.show()
        infos = {agent: table.info(agent, terminations[agent]) for agent in agents}
        return observations, rewards, terminations, dict.fromkeys(agents, False), infos

    def _observations(self) -> dict[str, Observation]:
        return {agent: self._table.observe(agent) for agent in self.agents}
