import json
import pickle
import threading
from pathlib import Path

import gymnasium
import numpy as np
import playhouse_games as ph
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode
from stable_baselines3.common.env_util import make_vec_env

SHORT = {"options": {"max_ticks": 30}}
CASES = [
    ("Minesweeper", {}),
    ("Minesweeper", {"preset": "beginner-no-guess"}),
    ("Battleship", {}),
    ("Battleship", {"opponents": "greedy", "seat": "random", "options": {"size": 5}}),
    ("NavalWar", {"seat": 1}),
    ("NavalWar", {"opponents": ["random", ("expert", {"iterations": 5})], "preset": "fair"}),
    ("Dungeon", SHORT),
    ("Dungeon", {"opponents": ["greedy"] * 3, "seat": 2, **SHORT}),
]


def make(name, **setup):
    return gymnasium.make(f"playhouse/{name}-v0", **setup)


def legal_actions(masks, rng):
    return ((1 + rng.random(masks.shape)) * masks).argmax(axis=-1)


def play_out(env, seed, choose):
    _, info = env.reset(seed=seed)
    total, over = 0.0, False
    while not over:
        _, reward, over, _, info = env.step(choose(info["action_mask"]))
        total += reward
    return total, info


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("name", "setup"), CASES)
def test_check_env(name, setup):
    env = make(name, render_mode="ansi", **setup).unwrapped
    check_env(env)
    _, info = env.reset(seed=1)
    assert info["action_mask"][env.action_space.sample(env.action_masks())]
    assert len(env.render().splitlines()) > 4 and "\x1b" not in env.render()


@pytest.mark.parametrize(
    ("name", "game", "others", "seat"),
    [
        ("Minesweeper", "minesweeper", [], 0),
        ("Battleship", "battleship", ["expert"], 1),
        ("NavalWar", "naval-war", ["greedy", "random"], 1),
        ("Dungeon", "dungeon", ["random"], 0),
    ],
)
def test_a_seed_gives_the_match_of_play_and_an_agent_the_same_observations(
    playhouse, tmp_path, name, game, others, seat
):
    (tmp_path / "bot.py").write_text(
        "import playhouse_games as ph\n"
        "def choose(turn):\n"
        "    print(turn.observation.tobytes().hex(), file=open('seen', 'a'))\n"
        "    return turn.action_mask.argmax()\n"
        "ph.run_agent(choose)\n"
    )
    players = [*others[:seat], "exec:python3 bot.py", *others[seat:]]
    flags = ["--set", "max_ticks=60", "--lockstep"] if game == "dungeon" else []
    seats = [word for player in players for word in ("--seat", player)]
    result = playhouse("play", game, "--seed", 11, "--json", *seats, *flags)

    env = make(name, opponents=others, seat=seat, options={"max_ticks": 60} if flags else None)
    observation, info = env.reset(seed=11)
    seen, over = [], False
    while not over:
        seen.append(observation.tobytes().hex())
        observation, _, over, _, info = env.step(info["action_mask"].argmax())
    assert (tmp_path / "seen").read_text().split() == seen
    own = result["outcome"][seat]
    assert (info["won"], info["score"]) == (own["result"] == "win", own["score"])
    header = json.loads(Path(tmp_path, result["journal"]).read_text().splitlines()[0])
    assert int(header["seed"]) == env.unwrapped.match_seed


def test_rewards_add_up_as_documented():
    rng = np.random.default_rng(0)
    for seed in range(20):
        total, info = play_out(make("Battleship"), seed, lambda mask: legal_actions(mask, rng))
        assert total == pytest.approx(1 - (info["score"] - 19) / 64)
        total, info = play_out(make("Minesweeper"), seed, lambda mask: legal_actions(mask, rng))
        assert total == pytest.approx((1 if info["won"] else -1) + info["score"] / 71, abs=1e-5)
        total, info = play_out(make("NavalWar", shaping=False), seed, np.argmax)
        assert total == (1 if info["won"] else -1)


@pytest.mark.parametrize("name", ["Battleship", "Minesweeper", "NavalWar"])
def test_an_illegal_action_forfeits_and_one_outside_the_space_raises(name):
    env = make(name, shaping=False)
    _, info = env.reset(seed=0)
    _, _, _, _, info = env.step(info["action_mask"].argmax())
    for action, error in [(-1, ValueError), (env.action_space.n, ValueError), (0.5, TypeError)]:
        with pytest.raises(error):
            env.step(action)
    _, reward, over, _, info = env.step(info["action_mask"].argmin())
    assert (reward, over, info["illegal_action"], info["action_mask"].any()) == (-1, 1, 1, 0)
    _, reward, over, _, again = env.step(0)
    assert (reward, over, again["illegal_action"], again["score"]) == (0, 1, 1, info["score"])


@pytest.mark.parametrize(
    ("setup", "why"),
    [
        ({"opponents": "gredy"}, "did you mean `greedy`"),
        ({"opponents": ("expert", {"work": 0})}, "`work` must be"),
        ({"opponents": ["greedy"] * 2}, "`opponents` has 2, but"),
        ({"seat": "rand"}, "or 'random'"),
        ({"seat": 1}, "no seat 1"),
        ({"threads": 0}, "`threads` must be"),
        ({"options": {"size": 1}}, "`size` must be"),
    ],
)
def test_a_wrong_setup_raises_with_the_cause(setup, why):
    with pytest.raises(ValueError, match=why):
        gymnasium.make_vec("playhouse/Battleship-v0", 2, **setup)


@pytest.mark.parametrize(
    ("setup", "why"),
    [
        ({"seats": 2}, "`opponents` decides"),
        ({"size": 5}, "goes in `options="),
        ({"max_episode_steps": 5}, "vectorization_mode"),
        ({"opponents": [{"work": 1}]}, "must be a name"),
    ],
)
def test_a_wrong_keyword_raises_with_the_fix(setup, why):
    with pytest.raises(TypeError, match=why):
        gymnasium.make_vec("playhouse/Battleship-v0", 2, **setup)


def test_a_pickle_is_an_environment_with_the_same_keywords():
    setup = {"opponents": ["expert", {"work": 1000}], "options": {"size": 6}}
    for env in (make("Battleship", **setup), gymnasium.make_vec("playhouse/Dungeon-v0", 2)):
        copy = pickle.loads(pickle.dumps(env))
        assert np.array_equal(copy.reset(seed=3)[0], env.reset(seed=3)[0])


def test_stable_baselines_makes_its_own_vector_and_ours_renders():
    assert make_vec_env("playhouse/Minesweeper-v0", 2).reset().shape == (2, 2, 9, 9)
    envs = ph.sb3.VecEnv("playhouse/Minesweeper-v0", 2, render_mode="ansi")
    assert [type(text) for text in envs.render()] == [str, str]


def test_each_ship_that_may_act_is_marked_though_two_share_a_cell():
    state = ph.State("naval-war", seed=1)
    action = None
    while state.view(None)["phase"] == "placing":
        legal = state.legal(state.to_act[0])
        action = action if action in legal else legal[0]
        state.apply(state.to_act[0], action)
    seat = state.to_act[0]
    own = [ship for ship in state.view(seat)["ships"] if ship["seat"] == seat]
    assert len({str(ship["cell"]) for ship in own}) < len(own)
    assert state.observation(seat)[24:26].sum() == len(own)


def trace(envs, steps=120):
    rng = np.random.default_rng(0)
    observations, info = envs.reset(seed=5)
    seen = [observations]
    for _ in range(steps):
        observations, rewards, over, cut, info = envs.step(legal_actions(info["action_mask"], rng))
        seen += [observations, rewards.astype(np.float32), over, cut, info["action_mask"]]
        if "final_obs" in info:
            seen += [np.stack(info["final_obs"][over]), info["final_info"]["score"][over]]
        elif over.any():
            seen.append(info["score"][over])
        if envs.metadata["autoreset_mode"] is AutoresetMode.DISABLED and over.any():
            observations, info = envs.reset(options={"reset_mask": over})
            info["action_mask"] = masks_of(envs)
    return seen


def masks_of(envs):
    return (
        envs.action_masks()
        if hasattr(envs, "action_masks")
        else np.stack(envs.call("action_masks"))
    )


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize(("name", "setup"), CASES[::2] + CASES[3:4])
def test_a_vector_is_as_many_single_environments_on_any_number_of_threads(name, setup, mode):
    name = f"playhouse/{name}-v0"
    expected = trace(gymnasium.make_vec(name, 5, "sync", {"autoreset_mode": mode}, **setup))
    for threads in (1, 3):
        envs = gymnasium.make_vec(name, 5, threads=threads, autoreset_mode=mode, **setup)
        assert isinstance(envs, ph.envs.VectorEnv)
        for own, other in zip(trace(envs), expected, strict=True):
            assert np.array_equal(own, other)


def test_python_runs_while_a_batch_steps():
    slow = ("expert", {"iterations": 3000})
    envs = gymnasium.make_vec("playhouse/NavalWar-v0", 1, opponents=slow, seat=0)
    step = threading.Thread(target=envs.reset)
    step.start()
    refusals = 0
    while step.is_alive():
        try:
            envs._batch.matches()
        except RuntimeError:
            refusals += 1
    assert refusals > 0
