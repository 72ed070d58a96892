"""An agent that plays any game, by picking a legal action at random. Start by changing `choose`.

Standard output is for messages alone. Print anything else to standard error.
"""

import json
import random
import sys
from typing import Any

Json = dict[str, Any]

notes: list[str] = []


def note(text: str) -> None:
    """Says why you chose this action, in up to 4 KiB. `playhouse replay` shows it with the move."""
    notes.append(text)


def choose(view: Json, legal: list[str], rng: random.Random) -> str:
    """Returns one of the legal actions. The view is all that this seat may know."""
    # note(f"one of {len(legal)} actions, at random")
    return rng.choice(legal)


def send(message: Json) -> None:
    print(json.dumps(message), flush=True)


def main() -> None:
    rng = random.Random()
    send({"type": "hello", "protocol": 1})
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "seated":
            # A new match begins. With this seed, it can be repeated.
            rng.seed(message["agent_seed"])
        elif prompt := message.get("prompt"):
            action = choose(message["view"], prompt["legal"], rng)
            act = {"type": "act", "id": prompt["id"], "action": action}
            if notes:
                act["note"] = "\n".join(notes)
                notes.clear()
            send(act)


if __name__ == "__main__":
    main()
