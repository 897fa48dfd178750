// What the catalogue uses of the discovery nodes, so that its page and the nodes always agree.

export { joinCondition, readJoins } from "./find-joins/condition";
export { similarTables } from "./find-similar/similar";
export { readGraph } from "./graph/read-graph";
export { explained, type Ranked, rankHits } from "./hits/rank";
export { byName, joinGraph } from "./join-paths/graph";
export { measurePath } from "./join-paths/measure";
export { Kinship } from "./kinship";
export { profileTables } from "./profile/profile-tables";
export { scan, sureCells } from "./search/contents";
export { Searcher } from "./search/searcher";
export { Shelf } from "./search/shelf";
