"""Gymnasium environments: one learning seat against chosen agents.

An episode is one hand, and its rewards add up to the seat's points. Importing
this module registers `Zimo-v0` for `gymnasium.make` and `gymnasium.make_vec`.
"""

import contextlib
import functools
import math
from collections.abc import Iterator, Sequence
from typing import Any, Literal, SupportsIndex, TypeAlias, get_args

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from zimo import _core, _vector
from zimo._agents import Agent, AnyAgent, as_opponent, rules_for
from zimo._arguments import (
    MAX_SEED,
    Dealing,
    Observation,
    Rules,
    action_array,
    whole,
)
from zimo._seated import Seated

__all__ = ["Env", "VectorEnv"]

_Opponents: TypeAlias = AnyAgent | Sequence[AnyAgent]
_OnIllegal: TypeAlias = Literal["terminate", "raise", "random"]
_Info: TypeAlias = dict[str, Any]

_PASS = _vector.ACTIONS.index("pass")
_HANDS_FOR_WORST_SCORE = 256


@functools.cache
def _worst_score(rules: str) -> float:
    """Gives the lowest score in some hands of `greedy`, and at most -1.

    A board game pays an illegal move as its worst loss. A fixed -1 would not
    do here: a weak learner loses more than that in most hands, and would learn
    to break the rules instead. A room's payments can have any scale, so they
    are measured.
    """
    env = _vector.VectorEnv(
        rules,
        _HANDS_FOR_WORST_SCORE,
        observation="none",
        dealing="sampled",
        history=False,
    )
    greedy = Agent("greedy", rules)
    scores = np.zeros((len(env), _core.SEATS))
    playing = np.ones(len(env), np.bool_)
    while playing.any():
        step = env.step(greedy.act(env))
        scores[playing] += step.rewards[playing]
        playing &= ~step.dones
    return min(float(scores.min()), -1.0)


class _Learner(Seated):
    """Tables where the caller holds seat 0."""

    def __init__(
        self,
        rules: Rules | None,
        against: _Opponents,
        tables: int,
        threads: int,
        observation: Observation,
        dealing: Dealing,
        on_illegal: _OnIllegal,
        illegal_reward: float | None,
    ) -> None:
        if on_illegal not in get_args(_OnIllegal):
            raise ValueError(
                "on_illegal must be 'terminate', 'raise' or 'random', "
                f"not {on_illegal!r}"
            )
        if illegal_reward is not None and on_illegal != "terminate":
            raise ValueError("illegal_reward needs on_illegal='terminate'")
        if illegal_reward is not None and not math.isfinite(illegal_reward):
            raise ValueError(f"illegal_reward cannot be {illegal_reward}")
        self._dealt_from: np.random.Generator | None = None
        self._on_illegal = on_illegal
        self._illegal_reward = illegal_reward
        if isinstance(against, str) or not isinstance(against, Sequence):
            text = rules_for(rules, [against])
            against = [against] * (_core.players(text) - 1)
        else:
            text = rules_for(rules, against)
        others = _core.players(text) - 1
        if len(against) != others:
            raise ValueError(
                f"these rules need {others} opponents, not {len(against)}"
            )
        agents = {
            key: as_opponent(one, text, observation)
            for key, one in {id(one): one for one in against}.items()
        }
        seats = [None, *(agents[id(one)] for one in against)]
        super().__init__(text, seats, tables, threads, observation, dealing)
        # Where an illegal action ended the episode. The hand there stands
        # unfinished until the next deal.
        self._forfeited = np.zeros(tables, np.bool_)

    @property
    def ended(self) -> NDArray[np.bool_]:
        """Says where the episode is over."""
        return self.arrays.dones | self._forfeited

    @property
    def illegal_reward(self) -> float:
        if self._illegal_reward is None:
            self._illegal_reward = _worst_score(self._settings["rules"])
        return float(self._illegal_reward)

    def masks(self) -> NDArray[np.bool_]:
        """Marks the legal actions, or only `pass` where the episode is over.

        A vector's policy must choose something even there, and a softmax over
        no actions is NaN.
        """
        masks = self.arrays.masks.copy()
        masks[self.ended] = np.arange(self.actions) == _PASS
        return masks

    def reset(self, seed: int | None, generator: np.random.Generator) -> None:
        """Deals from the seed, or from a generator that is new to it."""
        if seed is None and generator is not self._dealt_from:
            seed = int(generator.integers(2**63))
        self.deal_all(seed)
        self._dealt_from = generator

    def deal(self, chosen: NDArray[np.bool_]) -> None:
        super().deal(chosen)
        self._forfeited = self._forfeited & ~chosen

    def play(
        self, actions: ArrayLike
    ) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """Steps the tables. Gives the rewards, and which were illegal."""
        if not self.dealt:
            raise ResetNeeded("call reset() before step()")
        masks, playing = self.arrays.masks, ~self.ended
        numbers = action_array(actions, len(masks)).astype(np.int64)
        # A number that is no action at all is refused by `step`, with its
        # reason.
        known = (numbers >= 0) & (numbers < self.actions)
        legal = masks[np.arange(len(masks)), numbers % self.actions]
        illegal = playing & known & ~legal
        forfeits = illegal & (self._on_illegal == "terminate")
        self.step(playing & ~forfeits, numbers, self._on_illegal == "random")
        rewards = self.arrays.rewards[:, 0].copy()
        if forfeits.any():
            rewards[forfeits] += self.illegal_reward
            self._forfeited = self._forfeited | forfeits
        return rewards, illegal

    @contextlib.contextmanager
    def _undoing(self) -> Iterator[None]:
        forfeited = self._forfeited
        try:
            with super()._undoing():
                yield
        except BaseException:
            self._forfeited = forfeited
            raise

    def _rebuild(self, fields: dict[str, Any], data: bytes) -> None:
        super()._rebuild(fields, data)
        # Pickles from before there were forfeits say only whether to forgive.
        if "_forgive" in vars(self):
            forgive = vars(self).pop("_forgive")
            self._on_illegal = "random" if forgive else "raise"
            self._illegal_reward = None
            self._forfeited = np.zeros_like(self.arrays.dones)


def _plain_seed(seed: int | None) -> int | None:
    """Gymnasium refuses NumPy's integers."""
    if seed is None or (isinstance(seed, int) and seed > MAX_SEED):
        return seed
    return whole("seed", seed, 0, MAX_SEED)


class Env(gymnasium.Env[NDArray[np.uint8], SupportsIndex]):
    """One table. `info["action_mask"]` marks the legal actions.

    Args:
        rules: By default the opponents' own, and otherwise Ningdu.
        against: One agent for every other seat, or one each in order of play.
            A function that names no `observation` gets the learner's kind. If
            an opponent fails, the call raises and leaves the hand as it was.
        on_illegal: What an action outside the mask does. "terminate" ends the
            episode with `illegal_reward`, as PettingZoo's board games do.
            "raise" raises ValueError, and leaves the hand as it was. "random"
            plays a random legal action instead. `info["illegal"]` reports it.
        illegal_reward: By default the room's worst score in 256 hands of
            `greedy`, so that an illegal action is no way out of a bad hand.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}

    def __init__(
        self,
        rules: Rules | None = None,
        against: _Opponents = "greedy",
        *,
        observation: Observation = "planes",
        dealing: Dealing = "sampled",
        on_illegal: _OnIllegal = "terminate",
        illegal_reward: float | None = None,
        render_mode: Literal["ansi"] | None = None,
    ) -> None:
        if render_mode not in (None, "ansi"):
            # Stable-Baselines3 asks every environment for "rgb_array", and
            # asks again without it only after a TypeError.
            raise TypeError(f"render_mode must be 'ansi', not {render_mode!r}")
        self.render_mode = render_mode
        self._tables = _Learner(
            rules,
            against,
            1,
            1,
            observation,
            dealing,
            on_illegal,
            illegal_reward,
        )
        self.observation_space = self._tables.observation_space
        self.action_space = gymnasium.spaces.Discrete(self._tables.actions)

    def reset(
        self, *, seed: int | None = None, options: _Info | None = None
    ) -> tuple[NDArray[np.uint8], _Info]:
        super().reset(seed=_plain_seed(seed))
        self._tables.reset(seed, self.np_random)
        observation = self._tables.arrays.observations[0].copy()
        return observation, self._info(np.False_)

    def step(
        self, action: SupportsIndex
    ) -> tuple[NDArray[np.uint8], float, bool, bool, _Info]:
        if self._tables.ended[0]:
            raise ResetNeeded("the hand is over; call reset()")
        number = whole("action", action, 0, self._tables.actions - 1)
        with self._tables.all_or_nothing():
            rewards, illegal = self._tables.play([number])
        return (
            self._tables.arrays.observations[0].copy(),
            float(rewards[0]),
            bool(self._tables.ended[0]),
            False,
            self._info(illegal[0]),
        )

    def action_masks(self) -> NDArray[np.bool_]:
        """Marks the legal actions, as maskable algorithms ask for them."""
        return np.array(self._tables.masks()[0])

    def record(self, *, ended: bool = False) -> dict[str, Any]:
        """Gives the hand so far, or the last that ended, for `zimo.replay`."""
        return self._tables.record(0, ended)

    def render(self) -> Any:
        return self._tables.render() if self.render_mode else None

    def _info(self, illegal: np.bool_) -> _Info:
        """Holds only NumPy's types, since TorchRL reads each one's dtype."""
        mask = self.action_masks().astype(np.int8)
        return {"action_mask": mask, "illegal": illegal}


class VectorEnv(gymnasium.vector.VectorEnv[Any, Any, Any]):
    """Many tables, stepped in C++ without the GIL. Otherwise as `Env`.

    Args:
        autoreset_mode: With NEXT_STEP, Gymnasium's default, a finished table
            deals in place of its next step. With SAME_STEP it deals at once,
            and its last observation is in `info["final_obs"]`.
    """

    metadata = {"render_modes": [], "autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 256,
        rules: Rules | None = None,
        against: _Opponents = "greedy",
        *,
        observation: Observation = "planes",
        dealing: Dealing = "sampled",
        on_illegal: _OnIllegal = "terminate",
        illegal_reward: float | None = None,
        threads: int = 1,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: None = None,
    ) -> None:
        if render_mode is not None:
            raise TypeError("many tables cannot be rendered; use zimo.gym.Env")
        mode = AutoresetMode(autoreset_mode)
        if mode == AutoresetMode.DISABLED:
            raise ValueError("autoreset_mode must be SAME_STEP or NEXT_STEP")
        self.autoreset_mode = mode
        self._same_step = mode == AutoresetMode.SAME_STEP
        self.metadata = {**self.metadata, "autoreset_mode": mode}
        self._tables = _Learner(
            rules,
            against,
            num_envs,
            threads,
            observation,
            dealing,
            on_illegal,
            illegal_reward,
        )
        self.num_envs = num_envs
        self.single_observation_space = self._tables.observation_space
        self.single_action_space = gymnasium.spaces.Discrete(
            self._tables.actions
        )
        self.observation_space = batch_space(
            self.single_observation_space, num_envs
        )
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | None = None, options: _Info | None = None
    ) -> tuple[NDArray[np.uint8], _Info]:
        if options and "reset_mask" in options:
            raise ValueError("reset_mask is not supported; tables reset as one")
        super().reset(seed=_plain_seed(seed))
        self._tables.reset(seed, self.np_random)
        none = np.zeros(self.num_envs, np.bool_)
        return self._tables.arrays.observations.copy(), self._info(none)

    def step(
        self, actions: ArrayLike
    ) -> tuple[
        NDArray[np.uint8],
        NDArray[np.float32],
        NDArray[np.bool_],
        NDArray[np.bool_],
        _Info,
    ]:
        finished_before = self._tables.ended
        with self._tables.all_or_nothing():
            rewards, illegal = self._tables.play(actions)
            terminated = self._tables.ended & ~finished_before
            final = self._final_info(terminated)
            self._tables.deal(
                terminated if self._same_step else finished_before
            )
        return (
            self._tables.arrays.observations.copy(),
            rewards,
            terminated,
            np.zeros(self.num_envs, np.bool_),
            {**self._info(illegal), **final},
        )

    def action_masks(self) -> NDArray[np.bool_]:
        """Marks each table's legal actions."""
        return self._tables.masks()

    def record(self, table: int, *, ended: bool = False) -> dict[str, Any]:
        """Gives a table's hand so far, or the last that ended there."""
        return self._tables.record(table, ended)

    def _final_info(self, terminated: NDArray[np.bool_]) -> _Info:
        if not (self._same_step and terminated.any()):
            return {}
        last = np.full(self.num_envs, None, object)
        for table in np.flatnonzero(terminated):
            last[table] = self._tables.arrays.observations[table].copy()
        return {
            "final_obs": last,
            "_final_obs": terminated.copy(),
            "final_info": {},
            "_final_info": terminated.copy(),
        }

    def _info(self, illegal: NDArray[np.bool_]) -> _Info:
        return {
            "action_mask": self.action_masks().astype(np.int8),
            "_action_mask": np.ones(self.num_envs, np.bool_),
            "illegal": illegal,
            "_illegal": np.ones(self.num_envs, np.bool_),
        }


gymnasium.register(
    "Zimo-v0",
    entry_point="zimo.gym:Env",
    vector_entry_point="zimo.gym:VectorEnv",
)
