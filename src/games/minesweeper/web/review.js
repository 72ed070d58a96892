// The host's review of a loss.

/** @import {Review} from "games/minesweeper/types.js" */

/** @param {Review} review */
export function describeReview({ type, cell, risk = 0, least_risk = risk }) {
  if (type === "safe_cell") {
    return `Avoidable. The numbers proved the ticked cell safe (${cell}).`;
  }
  if (type === "known_mine") return "Avoidable. No cell was safe, but that one was a proven mine.";
  if (type !== "bad_luck") return "Hard to say. No single number proved a cell safe.";
  return least_risk < risk
    ? `Bad luck. No cell was safe. The risk was ${risk}%; the lowest was ${least_risk}%.`
    : `Bad luck. No cell was safe, and ${risk}% was the lowest risk.`;
}
