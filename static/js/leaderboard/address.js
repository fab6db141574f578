/** Which leaderboard a game belongs on, and fetching one by its address. */

import { get } from "../ui/requests.js";

const USUAL = { rules: { size: 4, spawn: "even" }, daily: null };

/** @param {{rules: {size: number, spawn: string}, daily: string | null}} [game] */
export const leaderboardOf = ({ rules: { size, spawn }, daily } = USUAL) =>
  daily ? `leaderboard?daily=${daily}` : `leaderboard?size=${size}&spawn=${spawn}`;

/** @param {string} address */
export const queryOf = (address) => new URLSearchParams(address.split("?")[1]);

/**
 * This week's, unless the address says otherwise.
 * @param {string} address
 */
export const fetchLeaderboard = (address) =>
  get("/leaderboard", { query: { period: "week", ...Object.fromEntries(queryOf(address)) } });
