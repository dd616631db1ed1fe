"""`Hands` and `LogDataset`, where they must share rows out or say why not."""

import collections
import pickle
import subprocess

import pytest
from torch import distributed, multiprocessing
from torch.utils.data import DataLoader

from zimo.logs import Hands
from zimo.nn import LogDataset

pytestmark = pytest.mark.filterwarnings("error", "ignore:This DataLoader")


def simulated(hands, rules="xian", agent="greedy", form="log"):
    """Gives a line for each hand."""
    command = ["zimo", "simulate", f"--rules={rules}", f"--agent={agent}"]
    command += [f"--hands={hands}", f"--format={form}", "--out=-"]
    return subprocess.check_output(command).splitlines(keepends=True)


@pytest.fixture
def write(tmp_path):
    def write(lines, name="hands.jsonl"):
        (tmp_path / name).write_bytes(b"".join(lines))
        return tmp_path / name

    return write


def rows_of(dataset, **options):
    return [
        (bytes(observation.numpy()), int(action))
        for observation, _, action, *_ in DataLoader(dataset, None, **options)
    ]


LOADERS = [
    {},
    {"num_workers": 2, "multiprocessing_context": "fork"},
    {"num_workers": 1, "multiprocessing_context": "spawn"},
]


def read_as_rank(rank, logs):
    dataset = LogDataset(Hands(logs, "planes"))  # Before there is a group.
    store = logs.with_name("store").as_uri()
    distributed.init_process_group("gloo", store, rank=rank, world_size=2)
    shares = [rows_of(dataset, **options) for options in LOADERS]
    alone = rows_of(LogDataset(dataset.hands, split_by_rank=False))
    logs.with_name(f"rank{rank}").write_bytes(pickle.dumps((shares, alone)))
    distributed.barrier()
    distributed.destroy_process_group()


def test_two_ranks_get_equal_shares_of_the_rows(write, monkeypatch):
    monkeypatch.setenv("GLOO_SOCKET_IFNAME", "lo")
    logs = write(simulated(5))
    multiprocessing.spawn(read_as_rank, (logs,), nprocs=2)
    (firsts, alone), (seconds, _) = (
        pickle.loads(logs.with_name(f"rank{rank}").read_bytes())
        for rank in range(2)
    )
    rows = rows_of(LogDataset(Hands(logs, "planes")))
    assert alone == rows and len(rows) > 100
    for first, second, options in zip(firsts, seconds, LOADERS, strict=True):
        assert len(first) == len(second)
        assert collections.Counter(first + second) >= collections.Counter(rows)
        repeats = len(first + second) - len(rows)
        assert repeats <= options.get("num_workers", 1)


def test_players_that_no_hand_has_are_named(write):
    logs = write(simulated(2))
    nobody = Hands(logs, players=["nobody"])
    for hands in nobody, nobody.shard(1, 2), LogDataset(nobody):
        with pytest.raises(
            ValueError, match="'nobody'; the logs name 'greedy'"
        ):
            list(hands)
    with pytest.warns(UserWarning, match="player named 'gredy';"):
        assert len([*Hands(logs, players=["greedy", "gredy"])]) == 2
    records = write(simulated(1, form="record"))
    with pytest.raises(ValueError, match="records never do"):
        list(Hands(records, players=["greedy"]))


def test_a_player_may_be_missing_from_one_shard(write):
    logs = write(simulated(1) + simulated(1, agent="random"))
    hands = Hands(logs, players=["random"])
    assert [len([*hands.shard(index, 2)]) for index in range(2)] == [0, 1]


@pytest.mark.parametrize("workers", [0, 2])
def test_rooms_with_unlike_masks_are_refused_with_the_cause(write, workers):
    """With two workers, each reads only one of the rooms."""
    logs = write(simulated(1) + simulated(1, "sichuan"))
    loader = DataLoader(LogDataset(Hands(logs)), 512, num_workers=workers)
    with pytest.raises(
        ValueError, match="125 and 155 actions.*opening choices"
    ):
        list(loader)


def test_rooms_with_like_masks_share_a_batch(write):
    logs = write(simulated(1) + simulated(1, "hefei"))
    (batch,) = DataLoader(LogDataset(Hands(logs)), 512)
    assert batch[1].shape[1] == 125
