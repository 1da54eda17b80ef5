/** The most rows that a table is given. */
export const MOST_ROWS = 100_000;

/** The most values made in one request, all of which are in memory at once. */
export const MOST_CELLS = 5_000_000;
