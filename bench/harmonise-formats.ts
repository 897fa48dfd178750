import type { Table } from "@/core/table";
import { literalRows } from "@/engine/literal-rows";
import { type Session, withDatabase } from "@/engine/session";
import { Workspace } from "@/engine/workspace";
import { newFolder, removeFolder } from "@/test/support/folders";
import { Draw } from "@/test/support/transform-tasks";
import { runNode, timed } from "./run-node";

// Harmonising 60 sources of 200 rows and then 600, beside 40,000 reference rows. The baseline is ten times the time
// of 60. `npx tsx bench/harmonise-formats.ts [SOURCES]`

const most = Number(process.argv[2] ?? 600);
const draw = new Draw(1);
const places = Array.from({ length: 40_000 }, (_, index) => ({
  postcode: `${draw.word().slice(0, 2).toUpperCase()}${index} ${draw.int(1, 9)}XY`,
  street: `${draw.name()} ${draw.pick("Road", "Lane", "Park Avenue")}`,
}));

type Row = Record<string, string>;

const LAYOUTS: Record<string, ((value: string) => string)[]> = {
  postcode: [String, String, (code) => code.toLowerCase().replace(" ", "")],
  street: [
    String,
    (street) => `${draw.int(1, 99)} ${street}`,
    (street) => `Unit ${draw.int(1, 9)}, ${street.toUpperCase()}`,
  ],
  price: [String, (price) => `£${Number(price).toLocaleString("en-US")}`, (price) => `about ${Number(price) / 1000}k`],
  listed: [String, (day) => day.split("-").reverse().join("/"), (day) => new Date(day).toDateString()],
};
const COLUMNS = Object.keys(LAYOUTS);

function offers(count: number): Row[] {
  return Array.from({ length: count }, () => ({
    ...places[draw.below(places.length)],
    price: String(1000 * draw.int(80, 900)),
    listed: draw.date().toISOString().slice(0, 10),
  }));
}

function write({ tables }: Session, name: string, rows: readonly Row[]): Promise<Table> {
  const columns = Object.keys(rows[0] ?? {}).map((column) => ({ name: column, type: "VARCHAR" }));
  return tables.write(literalRows(columns, rows), { name });
}

const folder = newFolder();
const { store } = new Workspace(folder);
try {
  const { all, spoilt, ...context } = await withDatabase(store, async (session) => {
    const [all, spoilt]: [Table[], number[]] = [[], []];
    for (let index = 0; index < most; index++) {
      const layouts = Object.entries(LAYOUTS).map(([column, choices]) => [column, draw.pick(...choices)] as const);
      const rows = offers(200).map((row) =>
        Object.fromEntries(layouts.map(([column, lay]) => [column, lay(row[column] ?? "")])),
      );
      all.push(await write(session, `s${index}`, rows));
      spoilt.push(rows.length * layouts.filter(([, lay]) => lay !== String).length);
    }
    const matches = all.flatMap(({ name }) =>
      COLUMNS.map((column) => ({ source: name, source_column: column, target_column: column })),
    );
    return {
      all,
      spoilt,
      matches: await write(session, "matches", matches),
      target: await write(session, "target", offers(20)),
      reference: [await write(session, "addresses", places)],
    };
  });
  for (const count of [most / 10, most]) {
    const sources = all.slice(0, count);
    const { outputs } = await timed(`${count} sources`, () =>
      runNode(store, "harmonise-formats", { sources, ...context }),
    );
    const due = spoilt.slice(0, count).reduce((sum, cells) => sum + cells, 0);
    console.log(`  ${(outputs.changes as Table).rows} cells changed, of ${due} in another format`);
  }
} finally {
  removeFolder(folder);
}
