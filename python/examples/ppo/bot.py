"""Plays the policy that `train.py` has saved here. It needs NumPy alone, so it starts quickly."""

import sys
from pathlib import Path

import numpy as np
import playhouse_games as ph

POLICY = Path(__file__).with_name("policy.npz")
if not POLICY.exists():
    sys.exit("There is no policy.npz. Run train.py first.")
weights = dict(np.load(POLICY))


def choose(turn: ph.Turn) -> int:
    hidden = np.tanh(weights["hidden"] @ turn.observation.ravel() + weights["hidden_bias"])
    logits = weights["output"] @ hidden + weights["output_bias"]
    return int(np.where(turn.action_mask, logits, -np.inf).argmax())


ph.run_agent(choose)
