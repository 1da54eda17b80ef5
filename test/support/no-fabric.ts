import { join } from "node:path";

/** With these set, a test that forgets its doubles is refused, and reaches no real credential, tenant or `weaver`. */
export const NO_FABRIC = {
  SELVEDGE_FABRIC_DOUBLE: "none",
  SELVEDGE_WEAVER: join(import.meta.dirname, "no-such-weaver"),
};
