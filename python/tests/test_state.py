import copy
import json
import pickle
import random
from pathlib import Path

import numpy as np
import playhouse_games as ph
import pytest

GAMES = ["battleship", "dungeon", "minesweeper", "naval-war"]
JOURNALS = sorted((Path(__file__).parents[2] / "tests/journals").glob("*.jsonl"))


def advance(state, steps, seed=0):
    """Plays random actions, but none that ends the match."""
    rng = random.Random(seed)
    for _ in range(steps):
        seat, after = state.to_act[0], state.clone()
        after.apply(
            seat, after.action_at(seat, rng.choice(np.flatnonzero(after.action_mask(seat))))
        )
        if after.is_real_time:
            after.tick()
        state = after if after.outcome is None else state
    return state


def views(state):
    return [state.view(seat) for seat in [None, *range(state.seats)]]


@pytest.mark.parametrize("path", JOURNALS, ids=lambda path: path.stem)
def test_a_recorded_journal_gives_its_outcome(path):
    header, *records = map(json.loads, path.read_text().splitlines())
    if header.get("start"):
        pytest.skip("it starts from an imported save")
    state = ph.State(header["game"], header["seats"], header["options"], int(header["seed"]))
    for record in records:
        assert state.outcome is None or record["type"] == "over"
        if record["type"] == "act":
            state.apply(record["seat"], record["action"])
        elif record["type"] == "ticks":
            for _ in range(record["n"]):
                state.tick()
        elif record["type"] == "forfeit":
            state.resign(record["seat"])
            # A state knows no other cause.
            records[-1]["outcome"][record["seat"]]["forfeit"] = "resigned"
    assert state.outcome == records[-1]["outcome"]


def test_a_refused_action_has_the_products_message_and_changes_nothing():
    state = ph.State("battleship", seats=2, options={"size": 8}, seed=7)
    assert state.to_act == [0, 1] and "place auto" in state.legal(0)
    assert state.apply(0, "PLACE  auto") == [{"type": "ready", "seat": 0}]
    before = views(state)
    for action, why in [("fire A1", "until both fleets"), ("dance", "expected `place` or `fire`")]:
        with pytest.raises(ph.IllegalAction, match=why):
            state.apply(0, action)
    with pytest.raises(ph.IllegalAction, match="played in turns"):
        state.tick()
    assert views(state) == before


def contains_itself():
    options = {}
    options["size"] = options
    return options


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        ({"game": "battelship"}, "did you mean `battleship`"),
        ({"options": {"size": 99}}, "must be from 2 to 26"),
        ({"options": {"sise": 9}}, "did you mean `size`"),
        ({"options": [1]}, "table of keys"),
        ({"options": {"size": float("nan")}}, "range"),
        ({"options": contains_itself()}, "Circular"),
        ({"seats": 3}, "from 1 to 2"),
        ({"seats": -1}, "negative"),
        ({"seed": -1}, "whole number from 0"),
        ({"seed": 1 << 64}, "whole number from 0"),
        ({"game": "naval-war", "preset": "fare"}, "did you mean `fair`"),
    ],
)
def test_wrong_arguments_raise_value_errors(arguments, why):
    with pytest.raises(ValueError, match=why):
        ph.State(**{"game": "battleship", **arguments})


@pytest.mark.parametrize("game", GAMES)
def test_a_seat_that_is_not_there_or_a_match_that_is_over_raises(game):
    state = ph.State(game, seed=np.int64(1))
    for method in (state.legal, state.view, state.observation, state.resign, state.text):
        for seat in (-1, state.seats, 99):
            with pytest.raises(ValueError, match="no seat"):
                method(seat)
    while state.to_act:
        action = state.legal(seat := state.to_act[0])[0]
        state.resign(seat)
    assert state.outcome[seat]["forfeit"] == "resigned"
    for refused in (lambda: state.apply(seat, action), state.tick, lambda: state.resign(0)):
        with pytest.raises(ph.IllegalAction):
            refused()
    with pytest.raises(ValueError, match="over"):
        ph.State.sample(game, None, state.view(0))


@pytest.mark.parametrize("game", GAMES)
def test_copies_are_independent_and_have_the_same_future(game):
    state = advance(ph.State(game, seed=3), 12)
    for original in (state, advance(ph.State.sample(game, None, state.view(0), seed=1), 3)):
        before = views(original)
        copies = [original.clone(), copy.deepcopy(original), pickle.loads(pickle.dumps(original))]
        for other in copies:
            assert views(advance(other, 40)) == views(advance(original, 40))
            other.resign(other.to_act[0])
        assert views(original) == before


def test_a_long_match_is_freed_and_pickled():
    state = ph.State("dungeon", options={"max_ticks": 1_000_000}, seed=1)
    for _ in range(100_000):
        state.tick()
    assert pickle.loads(pickle.dumps(state)).view()["tick"] == 100_000
    del state


def future(state):
    """It shows the secrets, or else the luck to come."""
    if state.is_real_time:
        for _ in range(200):
            side = state.view()["chart"][0]["exit"]
            state.apply(0, f"steer {side} -")
            state.tick() if state.view()["depth"] == 0 else None
    while state.to_act:
        state.resign(state.to_act[0])
    return state.view()


@pytest.mark.parametrize("game", ["battleship", "dungeon", "minesweeper"])
def test_changing_a_secret_changes_no_observation_or_mask(game):
    options = {"level": "expert"} if game == "minesweeper" else None
    state, differences = ph.State(game, options=options, seed=5), 0
    for step in range(8):
        for seat in range(state.seats):
            other = ph.State.sample(game, state.options, state.view(seat), seed=step)
            assert np.array_equal(other.observation(seat), state.observation(seat))
            assert np.array_equal(other.action_mask(seat), state.action_mask(seat))
            assert other.progress(seat) == state.progress(seat)
            differences += future(other) != future(state.clone())
        state = advance(state, 1 if game != "battleship" else 4, step)
    assert differences >= 4


def damaged(value, rng):
    if isinstance(value, dict | list) and value and rng.random() < 0.9:
        key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value[key] = damaged(value[key], rng)
        return value
    if isinstance(value, str) and value:
        at = rng.randrange(len(value))
        return value[:at] + rng.choice("#.xoS08F!") + value[at + 1 :]
    return rng.choice([None, 0, 1, 2, 7, 31, 255, 65535, 2**31 - 1, -(2**31), True, []])


@pytest.mark.parametrize("game", GAMES)
def test_a_damaged_view_is_refused_or_plays_on(game):
    view, rng, refused = advance(ph.State(game, seed=2), 30).view(0), random.Random(1), 0
    for seed in range(300):
        try:
            state = ph.State.sample(game, None, damaged(copy.deepcopy(view), rng), seed)
        except ValueError:
            refused += 1
            continue
        if state.to_act and state.action_mask(state.to_act[0]).any():
            advance(state, 1).text()
    assert 0 < refused < 300


def test_a_sample_knows_who_has_left_and_refuses_the_view_of_other_options():
    state = ph.State("dungeon", seats=2, seed=1)
    state.resign(1)
    assert ph.State.sample("dungeon", state.options, state.view(0), seed=1).eliminated == [1]
    view = ph.State("naval-war", options={"size": 7}, seed=1).view(0)
    for key in ("nets_hold", "home_waters", "damaged_slows"):
        with pytest.raises(ValueError, match="other options"):
            ph.State.sample("naval-war", {"size": 7, key: True}, view, seed=1)
