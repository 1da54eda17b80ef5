/** How long typing must stop before the query runs. */
export const TYPING_PAUSE_MILLISECONDS = 150;
