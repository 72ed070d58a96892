import json
import sys

print(json.dumps({"type": "hello", "protocol": 1}), flush=True)
for line in sys.stdin:
    if prompt := json.loads(line).get("prompt"):
        act = {"type": "act", "id": prompt["id"], "action": prompt["legal"][0]}
        print(json.dumps(act), flush=True)
