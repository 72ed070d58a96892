"""An agent with the fault that its argument names. Otherwise it plays the first legal action."""

import json
import os
import signal
import subprocess
import sys
import threading
import time

fault = sys.argv[1]


def send(message):
    print(json.dumps(message), flush=fault != "no-flush")


def hang():
    threading.Event().wait(300)


def is_first():
    """True once, for all the processes in this folder together."""
    try:
        os.mkdir("first")
    except FileExistsError:
        return False
    return True


if fault == "no-hello":
    sys.exit("ImportError: no such thing")
if fault == "forks":
    shared = b"x" * 60_000_000
    for _ in range(4):
        if os.fork() == 0:
            hang()
    time.sleep(0.5)
if fault == "census":
    with open("../../census", "a") as census:
        print(os.getpid(), file=census)
    with open("../../census") as census:
        alive = sum(os.path.exists(f"/proc/{pid}") for pid in census.read().split())
    with open("../../alive", "a") as counts:
        print(alive, file=counts)
if fault == "stops-host":
    time.sleep(0.1)
    os.kill(os.getppid(), signal.SIGSTOP)

print(json.dumps({"type": "hello", "protocol": 1}), flush=fault != "no-flush-at-all")
if fault == "stops-host":
    time.sleep(2.5)
    os.kill(os.getppid(), signal.SIGCONT)
if fault in ("never-reads", "no-flush-at-all"):
    hang()

matches = 0
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "seated":
        matches += 1
        if fault == "diary":
            with open("diary", "a") as diary:
                print(json.dumps({"pid": os.getpid(), **message}), file=diary)
    if message["type"] == "over" and fault == "one-match":
        break
    if not (prompt := message.get("prompt")):
        continue
    action = prompt["legal"][0]
    if fault in ("spawns", "spawns-and-exits"):
        # This pipe closes when both processes have ended.
        alive = os.open("alive", os.O_WRONLY) if os.path.exists("alive") else None
        sleeper = subprocess.Popen(["sleep", "300"], stdin=alive)
        print(f"sleeper {sleeper.pid}", file=sys.stderr, flush=True)
        with open("pids", "a") as pids:
            print(os.getpid(), sleeper.pid, file=pids)
    if fault == "chatty" and prompt["id"] == 0:
        print("x" * 1_000_000, file=sys.stderr, flush=True)
    elif fault == "never-answers":
        continue
    elif fault == "spawns":
        hang()
    elif fault in ("exits", "spawns-and-exits"):
        print("goodbye", file=sys.stderr)
        sys.exit(0)
    elif fault == "debug":
        print("\x1b[2Jthinking...", flush=True)
    elif fault == "illegal" and prompt["id"] == 8:
        action = "fire Z99"
    elif fault == "second-match" and matches == 2:
        action = "dance"
    elif fault == "wrong-id":
        prompt["id"] += 1
    elif fault == "hungry":
        hoard = b"x" * 300_000_000
        hang()
    elif fault == "waits" and is_first():
        with open("gate") as gate:
            gate.read()
    elif fault == "late" and not os.path.exists("was-late"):
        open("was-late", "w").close()
        time.sleep(1.5 * prompt["ms"] / 1000)
    send({"type": "act", "id": prompt["id"], "action": action})
