import type { Table } from "@/core/table";
import { withDatabase } from "@/engine/session";
import { ident, joined, sql } from "@/engine/sql";
import { Workspace } from "@/engine/workspace";
import { Dice, inventPeople } from "@/scripts/example-people";
import { newFolder, removeFolder } from "@/test/support/folders";
import { runNode, timed } from "./run-node";

// Matching and mapping 60 sources and 600, with a target and without. The baseline is ten times the time of 60.

const NAMES = {
  given: ["first_name", "Forename", "fname"],
  family: ["last_name", "Surname", "lname"],
  email: ["email", "E-mail", "contact"],
  phone: ["phone", "Tel", "mobile_no"],
  street: ["street", "Address", "addr1"],
  city: ["city", "Town", "place"],
  postcode: ["postcode", "ZIP", "postal"],
  born: ["birth_date", "DOB", "born"],
};

const dice = new Dice(1);
const people = inventPeople(dice, 2000);
const folder = newFolder();
const { store } = new Workspace(folder);

/** Tables of 200 people each. A fifth of them have no real names. */
function invent(count: number): Promise<Table[]> {
  return withDatabase(store, async ({ db, tables }) => {
    const structure = JSON.stringify([Object.fromEntries(Object.keys(NAMES).map((field) => [field, "varchar"]))]);
    await db.run(
      sql`create table people as select unnest(from_json(${JSON.stringify(people)}, ${structure}), recursive := true)`,
    );
    const made = [];
    for (let index = 0; index < count; index++) {
      const isOpaque = index > 0 && dice.chance(0.2);
      const kept = Object.entries(NAMES).filter(() => index === 0 || dice.chance(0.85));
      const fields = new Map(kept.map(([field, names], at) => [isOpaque ? `col${at}` : dice.pick(names), field]));
      const columns = joined([...fields].map(([name, field]) => sql`${ident(field)} as ${ident(name)}`));
      made.push(
        await tables.write(sql`select ${columns} from people order by hash(email, ${index}) limit 200`, {
          name: `s${index}`,
        }),
      );
    }
    return made;
  });
}

try {
  const [first, ...all] = await invent(601);
  for (const count of [60, 600]) {
    const sources = all.slice(0, count);
    for (const target of first ? [{ target: first }, {}] : []) {
      const inputs = { sources, ...target } as Record<string, Table | Table[]>;
      const label = `${count} sources, ${"target" in target ? "a target" : "no target"}`;
      const matches = (await timed(`${label}, matching`, () => runNode(store, "match-schemas", inputs))).outputs
        .matches as Table;
      const mapped = (await timed(`${label}, mapping`, () => runNode(store, "map-to-target", { ...inputs, matches })))
        .outputs.table as Table;
      const wanted = sources.reduce((sum, { columns }) => sum + columns.length, 0);
      console.log(
        `  ${matches.rows} of ${wanted} columns placed, in ${mapped.columns.length} of ${Object.keys(NAMES).length} wanted`,
      );
    }
  }
} finally {
  removeFolder(folder);
}
