"""An agent that says what it is doing. Its settings are its arguments, as KEY=NUMBER."""

import json
import sys
import time

settings = {key: int(value) for key, value in (word.split("=") for word in sys.argv[1:])}


def log(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def act(prompt_id: int, action: str, note: str) -> None:
    print(json.dumps({"type": "act", "id": prompt_id, "action": action, "note": note}), flush=True)


print(json.dumps({"type": "hello", "protocol": 1}), flush=True)
match, tries, prompt_id, legal = 0, 0, 0, ""
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "seated":
        match += 1
        log(f"match {match} begins")
    elif message["type"] == "over":
        # The next match is sent meanwhile.
        time.sleep(0.02)
        log(f"match {match} is over")
    elif message["type"] == "rejected":
        log(f"told {message['code']}: {message['message']}")
        time.sleep(settings.get("pause_ms", 0) / 1000)
        tries += 1
    elif message.get("prompt"):
        tries, prompt_id, legal = 0, message["prompt"]["id"], message["prompt"]["legal"][0]
    if message["type"] != "rejected" and not message.get("prompt"):
        continue
    if prompt_id < 2 and tries < settings.get("illegal", 0):
        act(prompt_id, "dance" if tries % 2 else "fire Z99", f"try {tries}")
        continue
    if match > settings.get("quiet_after", match):
        act(prompt_id, legal, "")
        continue
    log("\x01" * settings.get("flood", 0) + f"log {match}.{prompt_id}\x1b[2J")
    act(prompt_id, legal, f"<b>idea {prompt_id}</b>\x1b[2J" + "語" * settings.get("long", 0))
