import numpy as np
import pytest

import zimo


def roll_out(rules, steps, tables=6):
    env = zimo.VectorEnv(rules, tables, observation="none", seed=4)
    greedy, step, rows = zimo.Agent("greedy", rules), env.observe(), []
    for _ in range(steps):
        seats = step.seats.copy()
        env.step(greedy.act(env))
        rows.append((step.rewards.copy(), seats, step.dones.copy()))
    return *map(np.array, zip(*rows, strict=True)), step.seats


def slow_advantage(rewards, values, seats, dones, start, gamma, lam):
    """Sums TD errors forwards, at one table. None if there is not even one."""
    seat, errors = seats[start], []
    value, earned = values[start], 0.0
    learnt_from = len(rewards) - 6
    if start >= learnt_from:
        return None
    for step in range(start, len(rewards)):
        earned += rewards[step, seat]
        if dones[step]:
            errors.append(earned - value)
            break
        if step + 1 < len(seats) and seats[step + 1] == seat:
            errors.append(earned + gamma * values[step + 1] - value)
            value, earned = values[step + 1], 0.0
            if step + 1 >= learnt_from:
                break
    if not errors:
        return None
    return sum((gamma * lam) ** k * error for k, error in enumerate(errors))


@pytest.mark.parametrize("tail", [False, True])
@pytest.mark.parametrize(
    ("rules", "gamma", "lam"),
    [("ningdu", 1, 0.95), ("xian", 0.9, 0.5), ("ningdu:players=3", 0.99, 0)],
)
def test_advantages_match_a_slow_reference(rules, gamma, lam, tail):
    rewards, seats, dones, last_seats = roll_out(rules, 150)
    assert dones.any() and rewards.any()
    values = np.random.default_rng(0).normal(size=(151, 6))
    last = {"last_values": values[-1], "last_seats": last_seats} if tail else {}
    targets = zimo.advantages(
        rewards, values[:-1], seats, dones, gamma=gamma, lam=lam, **last
    )
    known_seats = np.vstack([seats, last_seats]) if tail else seats
    for step, table in np.ndindex(seats.shape):
        columns = (a[:, table] for a in (rewards, values, known_seats, dones))
        wanted = slow_advantage(*columns, step, gamma, lam)
        assert targets.valid[step, table] == (wanted is not None)
        assert targets.advantages[step, table] == pytest.approx(
            wanted or 0, abs=1e-3
        )
    assert not targets.valid.all()
    np.testing.assert_allclose(
        targets.returns, targets.advantages + values[:-1], atol=1e-4
    )


def test_true_values_leave_no_advantage_on_average_at_a_rollouts_end():
    # Seat 3's last decision loses 1 at once at one table, and wins 1 after the
    # rollout at the other. So every value is truly 0.
    steps = 24
    rewards, dones = np.zeros((steps, 2, 4)), np.zeros((steps, 2), bool)
    rewards[-1, 0, 3], dones[-1, 0] = -1, True
    seats = np.tile(np.arange(steps)[:, None] % 4, 2)
    targets = zimo.advantages(rewards, np.zeros((steps, 2)), seats, dones)
    assert targets.valid[:18].all()
    assert targets.advantages[targets.valid].mean() == 0


def test_a_loss_on_another_seats_turn_reaches_the_seats_own_decisions():
    rewards = np.zeros((4, 1, 4))
    rewards[2, 0] = [-6, 6, 0, 0]
    targets = zimo.advantages(
        rewards,
        values=[[1], [2], [3], [4]],
        seats=[[0], [1], [1], [0]],
        dones=[[False], [False], [True], [False]],
        lam=1,
    )
    assert targets.returns[:, 0].tolist() == [-6, 6, 6, 4]
    assert targets.valid[:, 0].tolist() == [True, True, True, False]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"rewards": np.zeros((3, 2))}, r"rewards must have shape \(3, 2, 4\)"),
        ({"values": np.zeros((4, 2))}, "values must have shape"),
        ({"seats": np.full((3, 2), 4)}, "seats must be from 0 to 3, not 4"),
        ({"seats": np.zeros(6, int)}, r"shape \(steps, tables\)"),
        ({"last_values": [0, 0]}, "both last_values and last_seats"),
        ({"gamma": float("nan")}, "from 0 to 1"),
    ],
)
def test_a_bad_rollout_is_refused(change, message):
    rollout = {
        "rewards": np.zeros((3, 2, 4)),
        "values": np.zeros((3, 2)),
        "seats": np.zeros((3, 2), int),
        "dones": np.zeros((3, 2), bool),
    }
    with pytest.raises(ValueError, match=message):
        zimo.advantages(**rollout | change)


@pytest.mark.parametrize("keep", [lambda x: x, lambda x: x[:], memoryview])
@pytest.mark.parametrize("name", ["rewards", "values", "seats", "dones"])
def test_a_list_of_one_uncopied_array_is_refused(name, keep):
    env = zimo.VectorEnv(tables=2, random_actions=True)
    step = env.observe()
    arrays = {**step._asdict(), "values": np.ones(2)}
    rollout = {"rewards": [], "values": [], "seats": [], "dones": []}
    for _ in range(3):
        env.step(step.random_actions)
        for key, steps in rollout.items():
            steps.append((keep if key == name else np.copy)(arrays[key]))
    with pytest.raises(ValueError, match=rf"{name}\[1\] are the same .*copy"):
        zimo.advantages(**rollout)


def test_lists_of_rows_and_of_one_array_of_zero_values_are_taken():
    rewards, seats, dones, _ = roll_out("xian", 100)
    wanted = zimo.advantages(rewards, np.zeros(seats.shape), seats, dones)
    zeros = [np.zeros(6)] * 100
    got = zimo.advantages([*rewards], zeros, seats.tolist(), [*dones])
    np.testing.assert_equal(got, wanted)
