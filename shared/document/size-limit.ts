const MEGABYTES = 2;

/** The largest document that Selvedge reads or writes. Weaver itself has no limit. */
export const MAX_DOCUMENT_BYTES = MEGABYTES * 1024 * 1024;

/** That limit, as messages name it. */
export const MAX_DOCUMENT_SIZE = `${MEGABYTES} MB`;
