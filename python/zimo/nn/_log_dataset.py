"""Logs as a PyTorch data set."""

import itertools
from collections.abc import Iterator
from typing import Any

import numpy as np
from torch import distributed
from torch.utils.data import IterableDataset, get_worker_info

from zimo._arguments import flag
from zimo.logs import UNKNOWN, Decisions, Hands


class LogDataset(IterableDataset[tuple[Any, ...]]):
    """Streams (observation, mask, action, seat, return) for a `DataLoader`.

    It leaves out decisions with no choice, and passes that are unknown. Each of
    the loader's workers reads its own share of the hands.

    Under `torch.distributed` the rows are dealt to the ranks in turn. A rank
    with a batch more than the others would wait for them forever, so the last
    round is filled with repeats, as `DistributedSampler` fills it.

    Args:
        split_by_rank: False gives this rank every row, as when it has files of
            its own, or validates alone.
    """

    _split_by_rank = True
    # The rank and the number of ranks, where this object was last pickled.
    _inherited_rank = (0, 1)

    def __init__(self, hands: Hands, *, split_by_rank: bool = True) -> None:
        self.hands = hands
        self._split_by_rank = flag("split_by_rank", split_by_rank)

    def __iter__(self) -> Iterator[tuple[Any, ...]]:
        rank, ranks = self._rank()
        rows = self._rows_of_worker()
        while one_round := list(itertools.islice(rows, ranks)):
            hand, row = one_round[rank % len(one_round)]
            yield tuple(column[row] for column in hand)

    def __getstate__(self) -> dict[str, Any]:
        """A worker that is spawned, not forked, is in no process group."""
        return {**vars(self), "_inherited_rank": self._rank()}

    def _rank(self) -> tuple[int, int]:
        if not self._split_by_rank:
            return 0, 1
        if distributed.is_available() and distributed.is_initialized():
            return distributed.get_rank(), distributed.get_world_size()
        return self._inherited_rank if get_worker_info() else (0, 1)

    def _rows_of_worker(self) -> Iterator[tuple[Decisions, int]]:
        worker = get_worker_info()
        index, count = (worker.id, worker.num_workers) if worker else (0, 1)
        # All workers go by the same hand, since each may meet only one room.
        first = next(iter(self.hands), None) if index > 0 else None
        for hand in self.hands.shard(index, count):
            first = first or hand
            _check_masks_alike(first, hand)
            taught = (hand.actions != UNKNOWN) & (hand.masks.sum(axis=1) > 1)
            for row in np.flatnonzero(taught).tolist():
                yield hand, row


def _check_masks_alike(first: Decisions, hand: Decisions) -> None:
    if hand.masks.shape[1] != first.masks.shape[1]:
        raise ValueError(
            f"the logs mix rooms whose masks have {first.masks.shape[1]} and "
            f"{hand.masks.shape[1]} actions, which cannot share a batch. Rooms "
            "with opening choices, such as sichuan, have more; give their logs "
            "a LogDataset of their own"
        )
