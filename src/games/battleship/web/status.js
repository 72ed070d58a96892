import { cellName } from "games/battleship/ships.js";

/** @import {BoardContext, Frame} from "playhouse/types.js" */
/** @import {GameEvent, Shot, View} from "games/battleship/types.js" */

/**
 * The line above the seas: what the last shot did, and what comes next.
 * @param {Frame<View, GameEvent>} frame
 * @param {BoardContext} context
 */
export function describeFrame({ view, events, canAct }, { players, seat, isReplay }) {
  const names = view.to_act.map((actor) => players[actor]);
  if (view.phase === "placing") {
    return names.length > 1 ? "Both fleets are being placed." : `${names[0]} is placing ships.`;
  }
  const shot = events.find((event) => "cell" in event);
  if (shot) {
    const who = shot.seat === seat && !isReplay ? "You" : players[shot.seat];
    return `${who} ${describeShot(shot)} at ${cellName(shot.cell)}.${canAct ? " Your shot." : ""}`;
  }
  if (view.phase === "over") return "All ships are revealed.";
  if (names.length > 1) return "Whoever fires first opens the battle.";
  return canAct ? "Your shot. Choose a cell to fire at." : `${names[0]} fires next.`;
}

/** @param {Shot} shot */
function describeShot({ type, ship }) {
  return { miss: "missed", hit: "hit a ship", sunk: `sank the ${ship}`, repeat: "fired again" }[
    type
  ];
}
