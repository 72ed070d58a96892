import importlib.metadata
import re
import shutil
import subprocess
import sys
from pathlib import Path

EXAMPLES = Path(__file__).parents[1] / "examples"


def test_the_wheel_has_the_command_of_its_own_version(playhouse):
    assert playhouse("--version").split() == [
        "playhouse",
        importlib.metadata.version("playhouse-games"),
    ]


def test_an_agent_may_print_and_take_notes_and_is_asked_again_after_a_rejection(
    playhouse, tmp_path
):
    (tmp_path / "bot").mkdir()
    (tmp_path / "bot/agent.toml").write_text("command = 'python3 bot.py'\nretries = 2\n")
    (tmp_path / "bot/bot.py").write_text(
        "import playhouse_games as ph\n"
        "wrong = ['dance', 9999]\n"
        "def choose(turn):\n"
        "    print('thinking')\n"
        "    turn.note(f'{turn.sample().seats} seats')\n"
        "    return wrong.pop() if wrong else turn.rng.choice(turn.legal)\n"
        "ph.run_agent(choose)\n"
    )
    line = ["play", "battleship", "--seat", "./bot", "--seat", "random", "--seed", 1, "--json"]
    result = playhouse(*line)
    assert result["outcome"][0]["forfeit"] is None
    assert playhouse(*line)["outcome"] == result["outcome"]
    replay = playhouse("replay", result["journal"])
    assert all(text in replay for text in ("thinking", "2 seats", "dance", "9999"))


def test_the_search_example_beats_random_in_the_sandbox(playhouse):
    flags = ["--set", "size=6", "--tune", "search.samples=5", "--games", 4, "--sandbox", "--json"]
    result = playhouse(
        "arena",
        "battleship",
        "--agent",
        EXAMPLES / "search",
        "--agent",
        "random",
        "--seed",
        1,
        *flags,
    )
    assert result["agents"][0]["wins"] == 4


def test_the_training_example_makes_an_agent(playhouse, tmp_path):
    folder = shutil.copytree(EXAMPLES / "ppo", tmp_path / "ppo")
    subprocess.run([sys.executable, folder / "train.py", "--steps", "20000"], check=True)
    result = playhouse(
        "arena", "battleship", "--agent", folder, "--agent", "random", "--games", 4, "--json"
    )
    assert result["agents"][0]["forfeits"] == 0


def test_the_manuals_examples_run(playhouse, tmp_path):
    root = EXAMPLES.parents[1]
    for page in ("README.md", "docs/python.md", "docs/environments.md"):
        blocks = re.findall(r"```python\n(.*?)```", (root / page).read_text(), re.DOTALL)
        (tmp_path / "bot.py").write_text("\n".join(blocks))
        subprocess.run([sys.executable, "bot.py"], cwd=tmp_path, input=b"", check=True)
        if page == "docs/python.md":
            (tmp_path / "bot.py").write_text(blocks[0])
            line = ["play", "battleship", "--seat", "bot.py", "--set", "size=5", "--json"]
            assert playhouse(*line)["outcome"][0]["result"] == "win"
