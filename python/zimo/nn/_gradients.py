"""Holds a bot's gradients to those of the module that it was made from."""

import math
from collections.abc import Iterable, Mapping

import torch
from torch import Tensor, nn

from zimo.nn._checks import all_outputs, which_count
from zimo.nn._outputs import joined_outputs
from zimo.nn._policy_network import PolicyNetwork

# As a share of a tensor's gradient.
_TOLERANCE = 1e-2
# As a share of the largest gradient. Where the true one is 0, as for a bias
# just before a norm, all that is computed is rounding error.
_NOISE = 1e-5

_WAY_OUT = "If the bot is only to play, pass trainable=False"

# By the tensors' names. One that the outputs do not lead back to has none.
_Gradients = dict[str, Tensor]


class ModuleGradients:
    """A module's gradients on real positions, for some random loss.

    A ReLU's input can round to either side of 0, and so spoil a gradient by
    chance. The positions are therefore taken in two halves, and only what
    differs in both counts as different.
    """

    def __init__(
        self, module: nn.Module, floats: Tensor, legal: Tensor, outputs: Tensor
    ) -> None:
        noise = torch.randn(outputs.shape, generator=torch.Generator())
        noise *= which_count(legal, outputs)
        self._actions = legal.shape[1]
        self._halves = [(floats[half::2], noise[half::2]) for half in (0, 1)]
        try:
            self._wanted = self._of(module, dict(module.named_parameters()))
        except RuntimeError as error:
            raise ValueError(
                f"the module's backward pass fails: {error} {_WAY_OUT}"
            ) from error

    @property
    def trained(self) -> set[str]:
        """The names of the parameters that get a gradient."""
        return {name for half in self._wanted for name in half}

    def check(
        self, network: PolicyNetwork, stored_as: Mapping[str, str]
    ) -> None:
        """`stored_as` has the bot's name for each trained parameter."""
        tensors = network.tensors()
        own = {
            name: tensors[stored]
            for name, stored in stored_as.items()
            if stored in tensors
        }
        halves = list(zip(self._of(network, own), self._wanted, strict=True))
        for got, wanted in halves:
            for name in got.keys() & wanted.keys():
                if (wanted[name].isfinite() & ~got[name].isfinite()).any():
                    raise ValueError(
                        f"the bot's gradient for {name} is not finite, where "
                        f"the module's is. {_WAY_OUT}"
                    )
        first, second = (_differing(*half) for half in halves)
        if wrong := sorted(first & second):
            others = f" and {len(wrong) - 1} more" if len(wrong) > 1 else ""
            raise ValueError(
                "the bot would not train as the module does: their gradients "
                f"differ for {wrong[0]}{others}. Look for what changes the "
                "backward pass alone, such as a hook, an autograd.Function, or "
                f"no_grad with autocast or a change in place. {_WAY_OUT}"
            )

    def _of(
        self, module: nn.Module, tensors: Mapping[str, Tensor]
    ) -> list[_Gradients]:
        trained = {name: x for name, x in tensors.items() if x.requires_grad}
        return [
            _gradients(module, trained, self._actions, *half)
            for half in self._halves
        ]


def _gradients(
    module: nn.Module,
    trained: Mapping[str, Tensor],
    actions: int,
    floats: Tensor,
    direction: Tensor,
) -> _Gradients:
    """Unlike `backward`, this leaves each parameter's `grad` as it was."""
    result = all_outputs(module, floats.clone())
    outputs = joined_outputs(result, len(floats), actions)
    if not (trained and outputs.requires_grad):
        return {}
    found = torch.autograd.grad(
        outputs, [*trained.values()], direction, allow_unused=True
    )
    return {
        name: gradient.to_dense()
        for name, gradient in zip(trained, found, strict=True)
        if gradient is not None
    }


def _size(gradient: Tensor) -> float:
    """The root mean square of the elements that are finite."""
    finite = gradient.double().nan_to_num(0, 0, 0)
    return float(finite.norm()) / math.sqrt(max(1, finite.numel()))


def _largest(gradients: Iterable[Tensor]) -> float:
    return max(map(_size, gradients), default=0)


def _differing(got: _Gradients, wanted: _Gradients) -> set[str]:
    noise = _NOISE * _largest(wanted.values())
    return {
        name
        for name, gradient in wanted.items()
        if _size(gradient - got.get(name, 0))
        > _TOLERANCE * _size(gradient) + noise
    }
