import playhouse_games as ph
import pytest
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, seed_test

CASES = [
    ("battleship", {}),
    ("battleship", {"seats": 1}),
    ("minesweeper", {}),
    ("naval-war", {}),
    ("naval-war", {"preset": "fair"}),
    ("dungeon", {"seats": 2, "options": {"max_ticks": 100}}),
]
# Its advice on spaces that are not a plain `Box`, which a mask needs.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.mark.parametrize(("game", "setup"), CASES)
def test_pettingzoos_own_tests(game, setup):
    api_test(ph.pettingzoo.env(game, **setup), num_cycles=300)
    seed_test(lambda: ph.pettingzoo.env(game, **setup), num_cycles=100)
    parallel_api_test(ph.pettingzoo.parallel_env(game, **setup), num_cycles=300)
    parallel_seed_test(lambda: ph.pettingzoo.parallel_env(game, **setup), num_cycles=100)


def test_an_illegal_action_takes_only_that_seat_out_and_the_rewards_are_the_results():
    env = ph.pettingzoo.env("naval-war", shaping=False, render_mode="ansi")
    env.reset(seed=1)
    assert "Surface" in env.render()
    for agent in env.possible_agents:
        env.action_space(agent).seed(1)
    ends = []
    for agent in env.agent_iter():
        observation, reward, is_over, _, info = env.last()
        mask = observation["action_mask"]
        if is_over:
            ends.append((agent, reward))
            assert info["illegal_action"] == (agent == "player_1")
            env.step(None)
        else:
            env.step(mask.argmin() if agent == "player_1" else env.action_space(agent).sample(mask))
    assert ends[0] == ("player_1", -1) and sorted(it[1] for it in ends[1:]) == [-1, 1]


def test_both_kinds_play_the_same_dungeon():
    turns = ph.pettingzoo.env("dungeon", seats=2)
    together = ph.pettingzoo.parallel_env("dungeon", seats=2)
    turns.reset(seed=4)
    first, _ = together.reset(seed=4)
    for action in range(45):
        seen = together.step({"player_0": action, "player_1": 44 - action})[0]
        turns.step(action)
        turns.step(44 - action)
    last = seen["player_1"]["observation"]
    assert (turns.observe("player_1")["observation"] == last).all()
    assert (first["player_1"]["observation"] != last).any()
