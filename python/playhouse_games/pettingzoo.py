"""PettingZoo environments, in which every seat is a learner, from `player_0` on."""

from typing import Any

import pettingzoo
from gymnasium import spaces

from ._match import Match
from ._rendering import METADATA

__all__ = ["AECEnv", "ParallelEnv", "env", "parallel_env"]

Observation = dict[str, Any]
Infos = dict[str, dict[str, Any]]


def env(game: str, seats: int | None = None, **setup: Any) -> "AECEnv":
    """Seats act one at a time, in seat order. In real time, a tick follows the last of them.

    `seats`, `options` and `preset` are as for `State`, and `shaping` and `render_mode` as for a
    Gymnasium environment. An illegal action forfeits that seat.
    """
    return AECEnv(Match(game, seats, **setup))


def parallel_env(game: str, seats: int | None = None, **setup: Any) -> "ParallelEnv":
    """All seats act at once. The action of one that is not to act is ignored, and may be left out.

    It takes the arguments of `env`.
    """
    return ParallelEnv(Match(game, seats, **setup))


class _Common:
    def __init__(self, match: Match) -> None:
        self._match = match
        self.metadata = {
            **METADATA,
            "name": f"playhouse_{match.state.game.replace('-', '_')}_v0",
            "is_parallelizable": match.state.is_real_time,
        }
        self.render_mode = match.render_mode
        self.possible_agents = list(match.agents)
        self.agents: list[str] = []

    def observation_space(self, agent: str) -> spaces.Dict:
        return self._match.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[Any]":
        return self._match.action_spaces[agent]

    def render(self) -> str | None:
        return self._match.render()

    def close(self) -> None:
        """It holds nothing that needs closing."""

    def _check_running(self) -> None:
        if not self.agents:
            raise RuntimeError("no match is running; call `reset`")


class AECEnv(_Common, pettingzoo.AECEnv[str, Observation, Any]):
    """Made by `env`."""

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._match.reset(seed)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self.agent_selection = self._match.to_act()[0]
        self._match.show()

    def observe(self, agent: str) -> Observation:
        return self._match.observe(agent)

    def step(self, action: Any) -> None:
        self._check_running()
        match, agent = self._match, self.agent_selection
        if self.terminations[agent]:
            self._was_dead_step(action)
            return
        match.play(agent, match.checked(agent, action))
        waiting = match.to_act()
        if match.state.is_real_time:
            waiting = [it for it in waiting if match.agents.index(it) > match.agents.index(agent)]
        if not waiting:
            match.tick()
            waiting = match.to_act()
        self._cumulative_rewards[agent] = 0.0
        for other in self.agents:
            self.rewards[other], self.terminations[other] = match.collect(other)
            self.infos[other] = match.info(other, self.terminations[other])
        self._accumulate_rewards()
        self.agent_selection = waiting[0] if waiting else agent
        self._deads_step_first()
        match.show()


class ParallelEnv(_Common, pettingzoo.ParallelEnv[str, Observation, Any]):
    """Made by `parallel_env`."""

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], Infos]:
        self._match.reset(seed)
        self.agents = list(self.possible_agents)
        self._match.show()
        return self._observations(), {agent: {} for agent in self.agents}

    def step(
        self, actions: dict[str, Any]
    ) -> tuple[dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        self._check_running()
        match, agents = self._match, self.agents
        if missing := [agent for agent in match.to_act() if agent not in actions]:
            raise ValueError(f"{missing[0]} is to act, but has no action")
        indices = {agent: match.checked(agent, actions[agent]) for agent in match.to_act()}
        for agent, index in indices.items():
            if agent in match.to_act():
                match.play(agent, index)
        match.tick()
        observations = self._observations()
        collected = {agent: match.collect(agent) for agent in agents}
        rewards = {agent: reward for agent, (reward, _) in collected.items()}
        terminations = {agent: is_over for agent, (_, is_over) in collected.items()}
        self.agents = [agent for agent in agents if not terminations[agent]]
        match.show()
        infos = {agent: match.info(agent, terminations[agent]) for agent in agents}
        return observations, rewards, terminations, dict.fromkeys(agents, False), infos

    def _observations(self) -> dict[str, Observation]:
        return {agent: self._match.observe(agent) for agent in self.agents}
