/** @import {Site} from "playhouse/types.js" */

/**
 * What the host tells every page. A saved replay has no host, and must not import this.
 * @type {Site}
 */
export const site = JSON.parse(document.getElementById("site")?.textContent ?? "null");
