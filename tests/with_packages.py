"""The tests that need Python packages. PLAYHOUSE names the binary; `.ci/run` runs them."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from jsonschema import Draft202012Validator

ROOT = Path(__file__).resolve().parent.parent
PLAYHOUSE = str(Path(os.environ["PLAYHOUSE"]).resolve())
GAMES = {
    "battleship": ["greedy"],
    "naval-war": ["greedy", "random"],
    "minesweeper": [],
    "dungeon": ["expert"],
}


def run(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True, timeout=60).stdout


class Tests(unittest.TestCase):
    def test_the_example_client_plays_every_game(self):
        serve = [PLAYHOUSE, "serve", "--listen", "127.0.0.1:0", "--no-log", "--lockstep"]
        with subprocess.Popen(serve, stderr=subprocess.PIPE, text=True) as server:
            try:
                client = [ROOT / "examples/client.py", server.stderr.readline().split()[-1]]
                for game, others in GAMES.items():
                    said = run(sys.executable, *client, "--new", game, "remote", *others)
                    self.assertRegex(said, rf"^{game}: (win|draw|loss) after \d+ actions")
            finally:
                server.terminate()

    def test_what_an_agent_is_sent_fits_the_schemas(self):
        schemas = json.loads(run(PLAYHOUSE, "schema"))

        def check(schema, value):
            Draft202012Validator(schema).validate(value)

        for message in [{"type": "hello", "protocol": 1}, {"type": "act", "id": 0, "action": "x"}]:
            check(schemas["to_host"], message)
        self.assertFalse(Draft202012Validator(schemas["to_host"]).is_valid({"type": "act"}))
        self.assertFalse(Draft202012Validator(schemas["from_host"]).is_valid({"type": "update"}))
        create = Draft202012Validator(schemas["games"]["battleship"]["create_options"])
        self.assertTrue(create.is_valid({"size": 6}))
        self.assertFalse(create.is_valid({"size": "six"}))
        for game, others in GAMES.items():
            with tempfile.NamedTemporaryFile("r") as heard:
                agent = f"exec:sh -c 'tee {heard.name} | python3 {ROOT}/agents/starter/bot.py'"
                seats = [word for player in [agent, *others] for word in ("--seat", player)]
                brief = ["--set", "max_ticks=1400"] if game == "dungeon" else []
                run(PLAYHOUSE, "play", game, *seats, *brief, "--seed", "1", "--no-log", "--json")
                messages = [json.loads(line) for line in heard]
            self.assertEqual(messages[-1]["type"], "over")
            own = schemas["games"][game]
            for message in messages:
                check(schemas["from_host"], message)
                for part in {"options", "view"} & message.keys():
                    check(own[part], message[part])
                for event in message.get("events", []):
                    check(own["event"], event)


if __name__ == "__main__":
    unittest.main()
