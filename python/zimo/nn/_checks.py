"""What `save` checks of a module, on real positions."""

from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, fx

from zimo import _core
from zimo._agents import Agent
from zimo._arguments import Rules
from zimo._vector import VectorEnv
from zimo.nn._builder import HUGE
from zimo.nn._export import (
    bound_tensors,
    call,
    describe,
    output_nodes,
    steps_to,
    trace,
)
from zimo.nn._inputs import WITH_HIDDEN
from zimo.nn._outputs import joined_outputs
from zimo.nn._policy_network import PolicyNetwork

# Of a logit, or as a share of the logits' size where that is above 1.
_TOLERANCE = 1e-4
_TABLES = 8
_STEPS = 96
_STEPS_BETWEEN_SAMPLES = 5
_ROWS_TRIED_ALONE = 4


def sample_positions(
    rules: Rules, observation: str
) -> tuple[NDArray[np.uint8], NDArray[np.bool_]]:
    """Gives rows and masks from every stage of a hand, the same each time."""
    seen: Any = observation.removesuffix(WITH_HIDDEN)
    critic = seen != observation
    env = VectorEnv(
        rules, _TABLES, observation=seen, dealing="sampled", critic=critic
    )
    greedy = Agent("greedy", rules)
    step = env.observe()
    rows, masks = [], []
    for number in range(_STEPS):
        if number % _STEPS_BETWEEN_SAMPLES == 0:
            seen_bytes = step.observations.reshape(_TABLES, -1)
            rows.append(np.hstack([seen_bytes, step.critic]))
            masks.append(step.masks.copy())
        env.step(greedy.act(env))
    return np.concatenate(rows), np.concatenate(masks)


def outputs_of(module: torch.nn.Module, floats: Tensor, actions: int) -> Tensor:
    """Runs the module, and checks and joins what it returns."""
    try:
        with torch.no_grad():
            result = all_outputs(module, floats.clone())
    except (RuntimeError, IndexError) as error:
        raise ValueError(
            f"the module fails on floats of shape {list(floats.shape)}: {error}"
        ) from error
    return joined_outputs(result, len(floats), actions).clamp(-HUGE, HUGE)


def all_outputs(module: torch.nn.Module, floats: Tensor) -> Any:
    if type(module) is PolicyNetwork:
        return {"logits": module(floats), **module.heads(floats)}
    return module(floats)


def which_count(legal: Tensor, outputs: Tensor) -> Tensor:
    """Marks the logits of legal actions, and every number of a head."""
    in_heads = outputs.shape[1] - legal.shape[1]
    return torch.nn.functional.pad(legal, (0, in_heads), value=True)


def _differ(logits: Tensor, wanted: Tensor) -> Tensor:
    """Says of each logit whether rounding cannot explain its difference."""
    sizes = wanted.abs().nan_to_num()
    usual = max(1, float(sizes.median()))
    return ~((logits - wanted).abs() <= _TOLERANCE * sizes.clamp(min=usual))


def check_rows_stand_alone(
    module: torch.nn.Module, floats: Tensor, legal: Tensor, outputs: Tensor
) -> None:
    """A bot decides for one row at a time, and the same way each time."""
    actions = legal.shape[1]
    counted = which_count(legal, outputs)
    if outputs[counted].isnan().any():
        raise ValueError(
            "the module gives NaN for a legal action, or in a head"
        )
    again = outputs_of(module, floats, actions)
    if _differ(again[counted], outputs[counted]).any():
        raise ValueError(
            "the module gives other logits at each call, even in eval mode, as "
            "with rand, or with dropout that ignores self.training"
        )
    # In a smaller batch and in another order, and then each by itself.
    some = torch.randperm(len(floats), generator=torch.Generator())
    some = some[:_ROWS_TRIED_ALONE]
    for rows in (some, *some.view(-1, 1)):
        apart = outputs_of(module, floats[rows], actions)
        if _differ(apart[counted[rows]], outputs[rows][counted[rows]]).any():
            step = _step_that_mixes_rows(module, floats[some])
            where = f" at {describe(step)}" if step else ""
            raise ValueError(
                f"the module mixes rows of the batch{where}, and a bot sees "
                "one decision at a time"
            )


def _step_that_mixes_rows(
    module: torch.nn.Module, floats: Tensor
) -> fx.Node | None:
    """Finds the first step with an element that two rows can each change."""
    program = trace(module, floats[:2])
    bound = bound_tensors(program)
    runs: list[dict[fx.Node, Any]] = [{}, {}, {}]
    for node in steps_to(output_nodes(program).values(), program):
        for run, rows in zip(runs, ([0, 1], [2, 1], [0, 3]), strict=True):
            if node.op != "placeholder":
                run[node] = call(node, run)
            else:
                run[node] = bound[node][1] if node in bound else floats[rows]
        results = [run[node] for run in runs]
        if isinstance(results[0], list | tuple):
            results = [result[0] for result in results]
        base, first_changed, second_changed = results
        by_first = ~torch.isclose(base, first_changed, equal_nan=True)
        by_second = ~torch.isclose(base, second_changed, equal_nan=True)
        if (by_first & by_second).any():
            return node
    return None


def check_runtime_agrees(
    contents: bytes, rows: NDArray[np.uint8], legal: Tensor, logits: Tensor
) -> None:
    """Runs the bot file `contents` as a game would."""
    masks = legal.numpy().view(np.uint8)
    theirs = torch.from_numpy(_core.legal_logits(contents, rows, masks))
    wrong = _differ(theirs, logits[legal])
    if wrong.any():
        largest = (theirs - logits[legal])[wrong].abs().max()
        raise ValueError(
            f"the bot's logits differ from the module's by up to "
            f"{largest:.3g}, for {int(wrong.sum())} of {len(wrong)} legal "
            "actions tried"
        )


def check_graph_agrees(
    network: PolicyNetwork, floats: Tensor, legal: Tensor, outputs: Tensor
) -> None:
    """For what the runtime does not compute: heads, and a critic."""
    counted = which_count(legal, outputs)
    theirs = outputs_of(network, floats, legal.shape[1])[counted]
    if _differ(theirs, outputs[counted]).any():
        largest = (theirs - outputs[counted]).abs().max()
        raise ValueError(
            f"the file's outputs differ from the module's by up to "
            f"{largest:.3g}"
        )
