import json
import sys

print(json.dumps({"type": "hello", "protocol": 1}), flush=True)
for line in sys.stdin:
    if json.loads(line).get("prompt"):
        sys.exit("no move was found")
