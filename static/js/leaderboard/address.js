/**
 * The address of the leaderboard that a game belongs on.
 * @param {{rules: {size: number, spawn: string}, daily: string | null}} game
 */
export const leaderboardOf = ({ rules: { size, spawn }, daily }) =>
  daily ? `leaderboard?daily=${daily}` : `leaderboard?size=${size}&spawn=${spawn}`;
