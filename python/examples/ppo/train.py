"""Trains MaskablePPO at Battleship on the CPU, and saves its policy beside `bot.py`."""

import argparse
from pathlib import Path

import numpy as np
import playhouse_games as ph
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import VecMonitor


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=2_000_000)
    steps = parser.parse_args().steps

    envs = ph.sb3.VecEnv("playhouse/Battleship-v0", 256, opponents="random", seat="random")
    model = MaskablePPO(
        "MlpPolicy",
        VecMonitor(envs),
        n_steps=32,
        batch_size=512,
        n_epochs=2,
        learning_rate=1e-3,
        # A shot's own hit says the most about it, so later rewards count for little.
        gamma=0.3,
        policy_kwargs={"net_arch": {"pi": [256], "vf": [32]}},
        device="cpu",
        verbose=1,
    )
    model.learn(steps, log_interval=25)

    weights = {name: value.numpy() for name, value in model.policy.state_dict().items()}
    np.savez(
        Path(__file__).with_name("policy.npz"),
        hidden=weights["mlp_extractor.policy_net.0.weight"],
        hidden_bias=weights["mlp_extractor.policy_net.0.bias"],
        output=weights["action_net.weight"],
        output_bias=weights["action_net.bias"],
    )


if __name__ == "__main__":
    main()
