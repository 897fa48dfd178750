import { readFile, writeFile } from "node:fs/promises";

export default function warehouse(kit) {
  return { nodes: [checkBarcodes(kit)], procedures: [top(kit)], connectors: [pickList(kit)] };
}

/** A node: parts the rows by whether a barcode's check digit is right. */
function checkBarcodes({ z, sql, ident, like, columnOf, defineNode, defineRunner }) {
  const spec = defineNode({
    type: "check-barcodes",
    title: "Check barcodes",
    family: "inspect",
    summary: "Sets aside the rows whose EAN-13 has a wrong check digit.",
    version: 1,
    inputs: { table: { kind: "table", description: "The products." } },
    outputs: {
      table: { kind: "table", description: "The rows with a right barcode.", preserves: "table" },
      wrong: { kind: "table", description: "The others.", preserves: "table" },
    },
    settings: z.strictObject({ column: columnOf("table").meta({ title: "Barcode column" }) }),
    columns: ({ table }) => ({ outputs: { table: table.columns, wrong: table.columns } }),
  });

  return defineRunner(spec, {
    async run({ inputs, settings, tables, log }) {
      const code = sql`(${ident(settings.column)}::varchar)`;
      const sum = sql`list_sum([try_cast(${code}[place] as int) * (3 - 2 * (place % 2)) for place in range(1, 14)])`;
      const isRight = sql`coalesce(regexp_full_match(${code}, '[0-9]{13}') and ${sum} % 10 = 0, false)`;
      const rows = (test) => tables.write(sql`from ${tables.from(inputs.table)} where ${test}`, like(inputs.table));
      const outputs = { table: await rows(isRight), wrong: await rows(sql`not ${isRight}`) };
      log(`Wrong barcodes: ${outputs.wrong.rows}.`);
      return { outputs };
    },
  });
}

/** A procedure for rules: `top(by='stock', rows=3)`. */
function top({ z, sql, ident, defineProcedure }) {
  return defineProcedure({
    name: "top",
    arguments: z.strictObject({ by: z.string(), rows: z.int().min(1).default(10) }),
    query: ([input], { by, rows }) => sql`from ${input.rows} order by ${ident(by)} desc, _source, _key limit ${rows}`,
  });
}

/** A connector: a folder of files with lines such as `12 x Bolts`. */
function pickList({ z, sql, literalRows, UserError, defineConnector }) {
  const columns = [
    { name: "quantity", type: "INTEGER" },
    { name: "item", type: "VARCHAR" },
  ];
  return defineConnector({
    name: "pick-list",
    title: "a pick list",
    settings: { folder: z.string().default(".").meta({ title: "Folder" }) },
    async read({ folder, table }, { outside }) {
      const text = await readFile(await outside.resolve(`${folder}/${table}.list`), "utf8");
      const rows = (text.match(/.+/g) ?? []).map((line) => {
        const [, quantity, item] = /^(\d+) x (.+)$/.exec(line) ?? [];
        if (!item) throw new UserError(`"${line}" is not a line of a pick list.`);
        return { quantity, item };
      });
      return literalRows(columns, rows);
    },
    async write({ folder, table }, rows, { db, outside }) {
      const lines = await db.rows(sql`select quantity || ' x ' || item as line from ${rows}`);
      const text = lines.map(({ line }) => `${line}\n`).join("");
      await outside.deliver(`${folder}/${table}.list`, (draft) => writeFile(draft, text));
    },
  });
}
