// The dungeon's view and events, as in docs/games/dungeon-agents.md, and what its files share.

/** @typedef {[x: number, y: number]} Vector */
/** @typedef {"n" | "e" | "s" | "w"} Side */
/** @typedef {"start" | "monsters" | "shop" | "boss"} RoomKind */
/** @typedef {{at: Vector, moved: Vector, radius: number}} Body */
/** @typedef {{seat: number | null, body: Body, velocity: Vector, damage: number}} Shot */
/** @typedef {{kind: RoomKind, place: Vector, entrance: Side | null, exit: Side | null}} Site */
/** @typedef {Site & {is_clear: boolean, floor: string[], monsters: Monster[], items: Item[]}} Room */

/**
 * @typedef {object} Hero
 * @property {number} seat
 * @property {Body} body
 * @property {number} health
 * @property {number} max_health
 * @property {number} coins
 * @property {number} damage
 * @property {number} reload
 * @property {number} safe
 * @property {boolean} has_left
 */

/**
 * @typedef {object} Monster
 * @property {number} id
 * @property {"spider" | "fly" | "boss"} kind
 * @property {Body} body
 * @property {number} health
 * @property {number} max_health
 * @property {number} rest
 * @property {Vector} velocity
 * @property {number | null} reload
 */

/**
 * @typedef {object} Item
 * @property {"heart" | "coins" | "health_up" | "damage_up"} kind
 * @property {number} amount
 * @property {number} price
 * @property {Body} body
 */

/**
 * @typedef {object} View
 * @property {"playing" | "won" | "lost"} phase
 * @property {number} tick
 * @property {number} ticks_left
 * @property {Hero[]} heroes
 * @property {Room} room
 * @property {Shot[]} shots
 * @property {number} depth
 * @property {number} rooms
 * @property {Site[]} chart
 * @property {number} pause
 * @property {number} quiet
 */

/**
 * @typedef {{type: "entered", depth: number, kind: RoomKind}
 *   | {type: "struck", seat: number, monster: Monster}
 *   | {type: "hurt", seat: number, health: number}
 *   | {type: "broke", cell: [row: number, column: number]}
 *   | {type: "revived", seat: number}
 *   | {type: "took", seat: number, item: Item}
 *   | {type: "cleared" | "out_of_time"}} Event
 */

/** @typedef {{rock_shots: number, hero: {shot: number}}} Options */
/** @typedef {import("playhouse/types.js").BoardContext<Options>} Context */
/** @typedef {import("playhouse/types.js").Frame<View, Event>} Frame */

/**
 * What a device asks of the hero. `x` and `y` are -1, 0 or 1.
 * @typedef {{x: number, y: number, fire: Side | null}} Input
 */

/**
 * What a device reports to.
 * @typedef {object} InputListener
 * @property {(input: Input) => void} onInput
 * @property {() => void} onPause
 * @property {AbortSignal} signal Stops the device.
 */

/**
 * An SVG path with its paint. A tile is 100 units wide.
 * @typedef {{d: string, fill: string, stroke: string, width: number}} Shape
 */

/**
 * A picture, which is drawn around its origin.
 * @typedef {object} Sprite
 * @property {string} key The same only for the same picture.
 * @property {Vector} reach How far it extends from its origin, across and up or down.
 * @property {() => Shape[]} shapes
 */

export {};
