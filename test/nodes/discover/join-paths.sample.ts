import type { Lab } from "../../support/lab";
import type { Sample, Variation } from "../../support/sample";

/** Two directories that each link departments to rooms. */
export async function offices({ table, name }: Variation, lab: Lab) {
  const people = [
    { person: "Ann", dept: "bio", room: 1 },
    { person: "Bo", dept: "bio", room: 2 },
    { person: "Cy", dept: "art", room: null },
  ];
  const tables = [
    await table("departments", [{ dept: "bio" }, { dept: "art" }, { dept: "law" }]),
    await table("rooms", [
      { room: 1, floor: "ground" },
      { room: 2, floor: null },
    ]),
    await table("staff", people),
    await table(
      "phones",
      people.map((row, index) => ({ ...row, room: 1 + (index % 2), phone: `x${index}` })),
    ),
    await table("plans", [
      { room: 1, floor: "ground" },
      { room: 2, floor: "first" },
    ]),
  ];
  const link = (table: string, column: string, referenced_table: string) => ({
    table,
    column: name(column),
    referenced_table,
    referenced_column: name(column),
  });
  const joins = await lab.table("joins", [
    ...["staff", "phones"].flatMap((table) => [link(table, "dept", "departments"), link(table, "room", "rooms")]),
    link("plans", "room", "rooms"),
  ]);
  return { inputs: { tables, joins }, settings: { from: ["departments"], to: ["rooms"] } };
}

export const sample: Sample = { type: "join-paths", arrange: offices };
