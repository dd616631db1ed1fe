"""A turn-by-turn environment for every seat, with PettingZoo's AEC API.

PettingZoo is not needed. Where it is installed, `Env` is one of its `AECEnv`s,
so that its wrappers accept it.
"""

import contextlib
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Literal, Self, SupportsIndex, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from zimo import _core
from zimo._arguments import Dealing, Observation, Rules, rules_text, whole
from zimo._seated import Seated

__all__ = ["Env"]

_Base: TypeAlias = object
if not TYPE_CHECKING:
    with contextlib.suppress(ImportError):
        from pettingzoo import AECEnv as _Base

_Seen: TypeAlias = dict[str, NDArray[Any]]


class Env(_Base):
    """One hand an episode, between the agents `seat_0`, `seat_1` and so on.

    An observation is a dict of "observation" and "action_mask". An illegal
    action raises ValueError, and leaves the hand as it was.
    """

    metadata: dict[str, Any] = {
        "name": "zimo_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        rules: Rules = "ningdu",
        *,
        observation: Observation = "planes",
        dealing: Dealing = "sampled",
        render_mode: Literal["ansi", "human"] | None = None,
    ) -> None:
        if render_mode not in (None, "ansi", "human"):
            raise ValueError(
                f"render_mode must be 'ansi' or 'human', not {render_mode!r}"
            )
        self.render_mode = render_mode
        text = rules_text(rules)
        players = _core.players(text)
        self._table = Seated(text, [None] * players, 1, 1, observation, dealing)
        self.possible_agents = [f"seat_{seat}" for seat in range(players)]
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=self._table.observation_space,
                action_mask=spaces.Box(0, 1, (self._table.actions,), np.int8),
            )
            for agent in self.possible_agents
        }
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(self._table.actions)
            for agent in self.possible_agents
        }
        self.agents: list[str] = []

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    @property
    def num_agents(self) -> int:
        return len(self.agents)

    @property
    def max_num_agents(self) -> int:
        return len(self.possible_agents)

    @property
    def unwrapped(self) -> Self:
        return self

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> None:
        self._table.deal_all(seed)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {a: {} for a in self.agents}
        self.agent_selection: str = self.agents[self._table.arrays.seats[0]]

    def observe(self, agent: str) -> _Seen:
        if not self._table.dealt:
            raise RuntimeError("call reset() first")
        seat = self.possible_agents.index(agent)
        arrays = self._table.arrays
        mask = arrays.masks[0] & (seat == arrays.seats[0])
        return {
            "observation": self._table.native.observe(0, seat),
            "action_mask": mask.astype(np.int8),
        }

    def last(
        self, observe: bool = True
    ) -> tuple[_Seen | None, float, bool, bool, dict[str, Any]]:
        """Describes the agent to act, with its reward since it last did."""
        agent = self._agent_to_act()
        return (
            self.observe(agent) if observe else None,
            self._cumulative_rewards[agent],
            self.terminations[agent],
            self.truncations[agent],
            self.infos[agent],
        )

    def agent_iter(self, max_iter: int = 2**63) -> Iterator[str]:
        self._agent_to_act()
        for _ in range(max_iter):
            if not self.agents:
                return
            yield self.agent_selection

    def step(self, action: SupportsIndex | None) -> None:
        """Acts for the selected agent. Once the hand is over, give None."""
        agent = self._agent_to_act()
        if self.terminations[agent]:
            if action is not None:
                raise ValueError("the hand is over, so the action must be None")
            self._retire(agent)
            return
        if action is None:
            raise ValueError(f"{agent} must act; the hand is not over")
        number = whole("action", action, 0, self._table.actions - 1)
        self._table.step(
            np.ones(1, np.bool_), np.array([number], np.int64), False
        )
        arrays = self._table.arrays
        self._cumulative_rewards[agent] = 0.0
        for seat, name in enumerate(self.agents):
            self.rewards[name] = float(arrays.rewards[0, seat])
            self._cumulative_rewards[name] += self.rewards[name]
            self.terminations[name] = bool(arrays.dones[0])
        self.agent_selection = self.agents[arrays.seats[0]]

    def record(self, *, ended: bool = False) -> dict[str, Any]:
        """Gives the hand so far, or the last that ended, for `zimo.replay`."""
        return self._table.record(0, ended)

    def render(self) -> str | None:
        """Gives the table as text for "ansi", and prints it for "human"."""
        if self.render_mode == "human":
            print(self._table.render())
        return self._table.render() if self.render_mode == "ansi" else None

    def close(self) -> None:
        """Does nothing: the environment holds only memory."""

    def _agent_to_act(self) -> str:
        if not self.agents:
            raise RuntimeError("no hand is in play; call reset()")
        return self.agent_selection

    def _retire(self, agent: str) -> None:
        self.agents.remove(agent)
        del self._cumulative_rewards[agent], self.infos[agent]
        del self.terminations[agent], self.truncations[agent]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        if self.agents:
            self.agent_selection = self.agents[0]
