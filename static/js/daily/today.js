/** The player's own date. The server knows the time; the device is trusted only for its zone. */

/** @import {Today} from "api" */

import { allowing, get } from "../ui/requests.js";

const SECOND = 1000;

/**
 * How the player's own date stands. Its `seconds_to_next` run to their midnight.
 * @returns {Promise<Today>}
 */
export async function fetchToday() {
  const servers = await get("/daily");
  const now = new Date(servers.now * SECOND);
  const [year, month, date] = [now.getFullYear(), now.getMonth(), now.getDate()];
  const day = new Date(Date.UTC(year, month, date)).toISOString().split("T")[0];
  const midnight = new Date(year, month, date + 1);
  const own = day === servers.day ? servers : await get("/daily", { query: { day } });
  return { ...own, seconds_to_next: midnight.getTime() / SECOND - servers.now };
}

/**
 * How some other date stands, or null if it has no board, or is no date.
 * @param {string} day
 */
export const fetchDay = (day) =>
  get("/daily", { query: { day } }).catch(allowing("not_possible", "bad_request"));
