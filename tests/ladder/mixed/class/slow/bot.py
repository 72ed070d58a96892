import json
import sys

print(json.dumps({"type": "hello", "protocol": 1}), flush=True)
sys.stdin.read()
