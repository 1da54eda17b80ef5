/** The longest that anything waits for Fabric to free what was held there. */
export const CLOSING_MILLISECONDS = 5000;
