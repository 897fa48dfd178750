import { count } from "./words";

// How large a pipeline can be. Past any of these it is refused before any work is done.

export const MOST_NODES = 2000;
export const DEEPEST_NESTING = 8;
/** A port that takes a list hands all of it on, so a few subnetworks or bypassed nodes in a row can make millions. */
export const MOST_LINKS = 50_000;
/** Each candidate of a tuner runs all those of a tuner inside it. */
export const MOST_NESTED_CANDIDATES = 2000;

export const TOO_MANY_NODES = `A pipeline can have at most ${count(MOST_NODES, "node")}, counting those inside other nodes.`;
export const TOO_DEEP = `Subnetworks can be nested at most ${DEEPEST_NESTING} deep.`;
export const TOO_MANY_LINKS = `A pipeline can have at most ${count(MOST_LINKS, "link")}, counting one again for each subnetwork's port or bypassed node that it passes.`;
