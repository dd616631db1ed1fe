"""Players of every kind."""

import contextlib
import functools
import json
import os
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from zimo import _core
from zimo._arguments import (
    DEFAULT_RULES,
    MAX_SEED,
    Observation,
    Rules,
    StrPath,
    flag,
    rules_text,
    short_rules,
    to_json,
    whole,
)
from zimo._pickling import Stored
from zimo._policy import Function, Policy, declared_observation
from zimo._program import run_program
from zimo._queries import ask, with_rules
from zimo._vector import VectorEnv

# A player as `_core` takes it: its own agent, or a function with the names of
# its observation and of itself.
Native: TypeAlias = _core.Agent | tuple[Function, str, str]


def _bot_in_checkpoint(path: str) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        bot = Path(folder, "bot.zimo")
        run_program("export", f"--agent={path}", f"--out={bot}")
        return bot.read_bytes()


@contextlib.contextmanager
def _as_file(bot: bytes) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "bot.zimo")
        path.write_bytes(bot)
        yield str(path)


def _rules_of_bot(path: str) -> str:
    """Gives the default rules if the bot covers them, and otherwise its own."""
    if path.endswith(".checkpoint"):
        with _as_file(_bot_in_checkpoint(path)) as exported:
            return _rules_of_bot(exported)
    covered, any_options, *_ = _core.read_bot(path, DEFAULT_RULES)
    own = rules_text(json.loads(covered))
    try:
        _core.check_covers(own, any_options, DEFAULT_RULES)
    except ValueError:
        return own
    return DEFAULT_RULES


def _agent_name(name: StrPath) -> str:
    """A path is a file, whatever its name starts with."""
    text = os.fspath(name)
    if not isinstance(name, str) and _core.is_program(text):
        return os.path.join(os.curdir, text)
    return text


class Agent(Stored):
    """Anything that can take a seat.

    Args:
        name: `random`, `greedy`, `planner`, `pretrained`, `general`, a bot
            file's path,
            `exec:COMMAND`, or a function `(observations, masks) -> actions`.
        rules: What it plays where nothing else says. By default a function's
            own `rules`, or those of a bot file that does not cover Ningdu, and
            otherwise Ningdu.
        any_rules: Lets a bot or a function play rules that are not its own.
        observation: What a function is given. By default its own
            `observation`, and otherwise `features`.
        timeout: The seconds that a program may take over one answer.
    """

    _DESCRIBED = (
        "name",
        "_own_rules",
        "_bot_rules",
        "_any_rules",
        "_timeout",
        "_calls",
        "_bot",
        "_level",
        "_by_rules",
    )

    def __init__(
        self,
        name: StrPath | Policy,
        rules: Rules | None = None,
        *,
        any_rules: bool = False,
        observation: Observation | None = None,
        timeout: float = 10,
    ) -> None:
        self._own_rules = None if rules is None else rules_text(rules)
        self._any_rules = flag("any_rules", any_rules)
        self._timeout = float(timeout)
        self._calls = 0
        self._by_rules: dict[str, Native] = {}
        self._function: Function | None = None
        self._bot, self._level = b"", ""
        self._bot_rules: str | None = None
        if callable(name):
            self._function = Function(name, observation)
            self.name = self._function.name
            self._own_rules = self._own_rules or self._function.rules
        elif isinstance(name, str | os.PathLike):
            self.name = _agent_name(name)
        else:
            raise TypeError(
                f"an agent must be a name, a path or a function, not {name!r}"
            )
        if self._function is None:
            # Kept, so that a copy plays this bot whatever becomes of the file.
            path, self._level = _core.bot_path(self.name)
            if path and path.endswith(".checkpoint"):
                self._bot = _bot_in_checkpoint(path)
            if path and rules is None:
                self._bot_rules = _rules_of_bot(path)
            self._for(self._rules)
            self._bot = self._bot or (Path(path).read_bytes() if path else b"")
        else:
            self._for(self._rules)

    def __repr__(self) -> str:
        return f"Agent({self.name!r}, {short_rules(self._rules)!r})"

    def decide(self, snapshot: Mapping[str, Any]) -> dict[str, Any]:
        """Answers a snapshot as `zimo serve` does."""
        request = with_rules(snapshot, short_rules(self._rules))
        rules = request["rules"]
        player = self._for(rules if isinstance(rules, str) else to_json(rules))
        return ask(functools.partial(_core.decide, player), request)

    def act(
        self, env: VectorEnv, *, seed: int | None = None
    ) -> NDArray[np.int32]:
        """Gives its action at each table. By default the seed counts calls."""
        if seed is None:
            seed, self._calls = self._calls, self._calls + 1
        players = tuple(self._for(rules) for rules in env._rooms)
        return env._native.decide(players, whole("seed", seed, 0, MAX_SEED))

    @property
    def _rules(self) -> str:
        return self._own_rules or self._bot_rules or DEFAULT_RULES

    @property
    def _can_fail(self) -> bool:
        return self._function is not None or _core.is_program(self.name)

    def _for(self, rules: str) -> Native:
        key = _core.short_rules(rules)
        if self._function is None and _core.is_program(self.name):
            key = ""  # One process plays all rules.
        if key not in self._by_rules:
            self._by_rules[key] = self._make(rules)
        return self._by_rules[key]

    def _make(self, rules: str) -> Native:
        if self._function is not None:
            if not self._any_rules:
                self._function.check_plays(rules)
            return self._function, self._function.observation, self.name
        settings = rules, self._any_rules, self._timeout
        if not self._bot:
            return _core.Agent(self.name, *settings)
        with _as_file(self._bot) as path:
            return _core.Agent(f"{path}@{self._level}", *settings)

    def _describe(self) -> tuple[dict[str, Any], bytes]:
        fields = {
            "name": self.name,
            "rules": self._own_rules,
            "bot_rules": self._bot_rules,
            "any_rules": self._any_rules,
            "timeout": self._timeout,
            "calls": self._calls,
            "level": self._level,
        }
        return fields, self._bot

    def _rebuild(self, fields: dict[str, Any], data: bytes) -> None:
        self.name = fields["name"]
        self._own_rules = fields["rules"]
        self._bot_rules = fields.get("bot_rules")
        self._any_rules = fields["any_rules"]
        self._timeout = fields["timeout"]
        self._calls = fields["calls"]
        self._bot, self._level = data, fields["level"]
        self._by_rules = {}


AnyAgent: TypeAlias = Agent | StrPath | Policy


def rules_for(rules: Rules | None, agents: Sequence[AnyAgent]) -> str:
    """Gives the rules asked for, or an agent's own, or a bot file's."""
    if rules is not None:
        return rules_text(rules)
    for agent in agents:
        if isinstance(agent, Agent) and agent._own_rules:
            return agent._own_rules
        if callable(agent) and (own := Function(agent, None).rules):
            return own
    for agent in agents:
        if isinstance(agent, Agent) and agent._bot_rules:
            return agent._bot_rules
        if isinstance(agent, str | os.PathLike):
            path, _ = _core.bot_path(_agent_name(agent))
            if path:
                return _rules_of_bot(path)
    return DEFAULT_RULES


def as_opponent(
    agent: AnyAgent,
    rules: str,
    observation: Observation | None,
    **options: Any,
) -> Agent:
    """Gives `observation` only to a function that names none of its own."""
    if isinstance(agent, Agent):
        return agent
    if callable(agent) and declared_observation(agent):
        observation = None
    return Agent(agent, rules, observation=observation, **options)
