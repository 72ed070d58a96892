"""A Battleship agent that draws fleets which fit its view, and fires where most of them lie."""

from collections import Counter

import playhouse_games as ph


def choose(turn: ph.Turn) -> str:
    if "place auto" in turn.legal:
        return "place auto"
    hits: Counter[str] = Counter()
    for _ in range(turn.settings["samples"]):
        state = turn.sample()
        for action in turn.legal:
            events = state.clone().apply(turn.seat, action)
            hits[action] += events[0]["type"] != "miss"
    action, count = hits.most_common(1)[0]
    turn.note(f"a hit in {count} of {turn.settings['samples']} samples")
    return action


ph.run_agent(choose)
