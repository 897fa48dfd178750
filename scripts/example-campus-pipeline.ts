import type { PipelineNode } from "@/core/pipeline";

/** The example asks who from this department sits where in this building. */
export const QUESTION = { department: "Physics", building: "Alder Hall" };

const KEYS = {
  departments: "dept_code",
  rooms: "room_id",
  buildings: "building_code",
  hr_staff: "employee_id",
  phone_book: "entry",
  door_badges: "badge",
};

const WANTED = [
  { table: "hr_staff", column: "full_name", as: "name" },
  { table: "phone_book", column: "listed_as", as: "name" },
  { table: "door_badges", column: "holder", as: "name" },
  { column: "job_title" },
  { column: "email" },
  { column: "phone" },
  { column: "department_name", as: "department" },
  { column: "building_name", as: "building" },
  { column: "room_id", table: "rooms", as: "room" },
];

function at(column: number, row: number, node: PipelineNode): PipelineNode {
  return { ...node, position: { x: 216 * column, y: 144 * row } };
}

function search(id: string, row: number): PipelineNode {
  return at(1, row, { id, type: "search", inputs: { tables: "warehouse" }, config: { query: id, limit: 1 } });
}

/** Takes one directory out of `from`, and cleans it. */
function branch(
  place: number,
  id: string,
  from: string,
  table: string,
  config: PipelineNode["config"],
): PipelineNode[] {
  return [
    at(1 + place, 3 + place, { id, type: "pick-tables", inputs: { tables: from }, config: { names: [table] } }),
    at(4, 3 + place, { id: `clean-${id}`, type: "clean-text", inputs: { table: id }, config }),
  ];
}

export const CAMPUS_NODES: readonly PipelineNode[] = [
  at(0, 2, { id: "warehouse", type: "read-folder", config: { path: "warehouse", keys: KEYS } }),
  search("departments", 0),
  search("rooms", 1),
  at(1, 2, { id: "joins", type: "find-joins", inputs: { tables: "warehouse" } }),
  at(3, 0.5, {
    id: "paths",
    type: "join-paths",
    inputs: { tables: "warehouse", joins: "joins", from: "departments", to: "rooms" },
  }),
  ...branch(0, "staff", "warehouse", "hr_staff", {
    columns: ["full_name"],
    replacements: [{ find: "^(.+), (.+)$", replace: "\\2 \\1", match: "pattern" }],
  }),
  ...branch(1, "phones", "staff.others", "phone_book", {
    columns: ["listed_as"],
    replacements: [{ find: "^(DR|PROF)\\.? ", match: "pattern" }],
    letterCase: "title",
  }),
  ...branch(2, "badges", "phones.others", "door_badges", {
    columns: ["holder", "email"],
    replacements: [{ find: "n/a", match: "cell" }],
  }),
  at(5, 2, {
    id: "enriched",
    type: "enrich",
    inputs: {
      tables: ["clean-staff", "clean-phones", "clean-badges", "badges.others"],
      paths: "paths",
      joins: "joins",
    },
    config: { columns: WANTED, conditions: [{ test: "not-empty", column: "name" }] },
  }),
  at(6, 2, { id: "people", type: "resolve-entities", inputs: { records: "enriched" }, config: { questions: 0 } }),
  at(7, 2, {
    id: "golden",
    type: "golden-record",
    inputs: { records: "people" },
    // Only HR has job titles, and its spelling of a name is the one to trust.
    config: { groups: [{ columns: ["name", "job_title"] }, { columns: ["building", "room"] }], questions: 0 },
  }),
  at(8, 2, {
    id: "answer",
    type: "filter",
    inputs: { table: "golden" },
    config: { conditions: Object.entries(QUESTION).map(([column, value]) => ({ test: "equals", column, value })) },
  }),
  at(9, 2, {
    id: "out",
    type: "write-file",
    inputs: { table: "answer" },
    config: { path: "output/who-sits-where.csv" },
  }),
];

const GUIDE = `Who from ${QUESTION.department} sits where in ${QUESTION.building}? No table of this undocumented warehouse says.

Run, and click "answer". Then click "paths" for the joins that Sluice found, and a cell of "enriched" for where it came from.`;

export const CAMPUS_NOTES = [
  { id: "guide", text: GUIDE, position: { x: 1080, y: 0 }, size: { width: 600, height: 130 } },
];
