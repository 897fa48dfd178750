import { gzipSync } from "node:zlib";
import fc from "fast-check";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { withDatabase } from "@/engine/session";
import { sql } from "@/engine/sql";
import { recordsOf } from "@/nodes/read/formats/delimited/records";
import { readRegular } from "@/nodes/read/formats/delimited/regular";
import { readGrid } from "@/nodes/read/grid/grid";
import { Lab } from "../../support/lab";
import { read } from "./reading";

const CLEAN = "item,units,note\nbolt,4,für Türen\nnut,9,größer\nscrew,2,weiß\n";
const CELLS = [
  ["bolt", 4, "für Türen"],
  ["nut", 9, "größer"],
  ["screw", 2, "weiß"],
];
const eachLine = (change: (line: string, index: number) => string) => CLEAN.trim().split("\n").map(change).join("\n");

describe("a file as people save it reads like the clean one", () => {
  test.each<[string, string | Uint8Array]>([
    ["semicolons", CLEAN.replaceAll(",", ";")],
    ["tabs", CLEAN.replaceAll(",", "\t")],
    ["bars", CLEAN.replaceAll(",", "|")],
    ["a separator line", `sep=:\r\n${CLEAN.replaceAll(",", ":")}`],
    ["mixed line ends", CLEAN.replace("\n", "\r\n").replace("größer\n", "größer\r")],
    ["single quotes", CLEAN.replace(/[^,\n]+/g, "'$&'")],
    ["spaces before quotes", CLEAN.replace(/[^,\n]+/g, '"$&"').replaceAll(",", ", ")],
    ["a separator after each row", eachLine((line) => `${line},`)],
    ["a separator after each row but the header", eachLine((line, index) => (index ? `${line},` : line))],
    ["an empty first column", eachLine((line) => `,${line}`)],
    ["blank rows", `\n${CLEAN.replace("nut", ",,\n  \nnut")},,\n`],
    ["a title", `Stock report\n${CLEAN}`],
    ["a title with a comma", `Stock, by item\n${CLEAN}`],
    ["details above", `Exported:,2025-01-31\nBy:,stores\n\n${CLEAN}`],
    ["comments above", `# stock, as counted\n${CLEAN}`],
    ["a footnote", `${CLEAN},,\nCounted by hand on the last day,,\n`],
    ["a source line", `${CLEAN}Source: stores\n`],
    ["a row of totals", `${CLEAN}Total,15,\n`],
    ["a byte order mark", `\uFEFF${CLEAN}`],
    ["Windows-1252", iconv.encode(CLEAN, "windows-1252")],
    ["UTF-16", iconv.encode(`\uFEFF${CLEAN}`, "utf-16be")],
    ["separate accents", CLEAN.normalize("NFD")],
    ["gzip", gzipSync(CLEAN)],
  ])("%s", async (_, content) => {
    expect(await read("stock.csv", content)).toMatchObject({
      names: ["item", "units", "note"],
      cells: CELLS,
      rejects: [],
    });
  });
});

test("says what it left out, and the settings bring it back", async () => {
  const content = `Stock report,,\n${CLEAN}\nCounted by hand on the last day,,\n`;
  const { said, reading } = await read("stock.csv", content);
  expect(said).toMatch(/1 title row.*"Stock report,,".*1 footnote.*line 7/);
  expect(reading.detected).toMatchObject({ format: "delimited", encoding: "utf-8", delimiter: ",", headerLine: 2 });
  expect(reading.rawLines[0]).toEqual({ line: 1, text: "Stock report,," });
  expect((await read("stock.csv", content, { headerLine: 0, lastLine: 7 })).cells).toHaveLength(6);
});

test.each([
  ["£5", "windows-1252"],
  ["Crème brûlée", "windows-1252"],
  ["Łukasz Wiśniewski z Łodzi", "windows-1250"],
  ["Иван Петров из Москвы", "windows-1251"],
])("finds the encoding of %s, and says that it is a guess", async (text, encoding) => {
  const { cells, said } = await read("a.csv", iconv.encode(`id,text\n1,${text}\n`, encoding));
  expect([cells, said]).toEqual([[[1, text]], expect.stringContaining(`taken to be ${encoding}`)]);
});

test("a bad row after a blank one is not taken for the header", async () => {
  const { names, rejects } = await read("a.csv", "name,town\nAnn,Bath\nBo,Ely\n\nCy,York,x\nDi,Hull\n");
  expect([names, rejects.map(({ line }) => line)]).toEqual([["name", "town"], [5]]);
});

test("points out a row of units, which the settings can add to the names", async () => {
  const content = "item,weight\n,kg\nbolt,4\nnut,2\n";
  expect((await read("a.csv", content)).said).toContain('set "headerLine" to 1 and "headerRows" to 2');
  expect((await read("a.csv", content, { headerLine: 1, headerRows: 2 })).names).toEqual(["item", "weight kg"]);
});

test("keeps rows that only resemble a footer", async () => {
  expect((await read("a.csv", "firm,staff\nAcme,4\nBolt,9\nTotal,100\n")).cells.at(-1)).toEqual(["Total", 100]);
  expect((await read("a.csv", "firm,town\nAcme,Bath\n\nBolt,\n")).cells.at(-1)).toEqual(["Bolt", null]);
});

test.each([
  ["missing and repeated names", "a,,A,a_2,_key\nv,w,x,y,z\n", ["a", "column_2", "A_3", "a_2", "_key_2"]],
  ["no header", "1,Ann,2024-01-05\n2,Bo,2024-02-06\n", ["column_1", "column_2", "column_3"]],
  ["years", "land,2023,2024\nPeru,5,6\nChad,7,8\n", ["land", "2023", "2024"]],
  ["numbered columns", "0,1,2\n5,6,7\n8,9,3\n", ["0", "1", "2"]],
  ["an unnamed index", ",price\n0,5\n1,7\n", ["column_1", "price"]],
  [
    "groups over repeated names",
    ",Home,,Work,\nid,town,zip,town,zip\n1,a,b,c,d\n",
    ["id", "Home town", "Home zip", "Work town", "Work zip"],
  ],
  ["one column with commas", "name\nSmith, Ann\nJones, Bo\n", ["name"]],
  ["one column with decimal commas", "price\n1,5\n2,25\n", ["price"]],
])("names the columns: %s", async (_, content, names) => {
  expect(await read("a.csv", content)).toMatchObject({ names, rejects: [] });
});

test("a bad row costs only itself, and is known by its line", async () => {
  const lines = [
    "id,name,age",
    '1,"Ann\r\nB",30',
    '2,"Bo, C,25',
    '3,"Cy",35',
    "4,Di,40,x",
    "5,Ed",
    "id,name,age",
    '6,5" Flo,1',
    '7,"Gil,2',
  ];
  const { cells, rejects, said } = await read("a.csv", lines.join("\r\n"));
  expect(cells).toEqual([
    [1, "Ann\r\nB", 30],
    [3, "Cy", 35],
    [6, '5" Flo', 1],
  ]);
  expect(rejects.map(({ line, text }) => [line, text])).toEqual(
    [4, 6, 7, 8, 10].map((line) => [line, lines[line - 2]]),
  );
  expect(said).toContain("5 rows went to the rejects, the first on line 4");
});

test("reads quotes after backslashes, and rows that leave out their empty ends", async () => {
  expect((await read("a.csv", 'a,b\n"say \\"hi\\", Bo",x\n')).cells).toEqual([['say "hi", Bo', "x"]]);
  const { cells, said } = await read("a.csv", "a,b,c\nx,y\nx,y,z\nv,w\n");
  expect(cells).toEqual([
    ["x", "y", null],
    ["x", "y", "z"],
    ["v", "w", null],
  ]);
  expect(said).toContain("end early");
});

describe("a large file", () => {
  const body = Array.from({ length: 12_000 }, (_, n) => `${n},"two\nlines",Zoë\n`).join("");

  test.each([
    ["nothing odd", "", []],
    ["a shifted row whose last cell is empty", "7,Smith, Ann,\n", [24_003]],
    ["a stray quote", '7,"x,y\n', [24_003]],
    ["a second header", "id,text,name\n", [24_003]],
    ["a damaged byte", Buffer.from("7,\xff,y\n", "latin1"), [24_003]],
  ])("with %s", async (_, odd, lines) => {
    const content = Buffer.concat(
      [`\uFEFFTitle\nid,text,name\n${body}`, odd, ',,\n8,"last",row\n'].map((piece) => Buffer.from(piece)),
    );
    const { cells, rejects } = await read("a.csv", content, { encoding: "utf-8" });
    expect([cells.length, cells[0], cells.at(-1)]).toEqual([12_001, [0, "two\nlines", "Zoë"], [8, "last", "row"]]);
    expect(rejects.map(({ line }) => line)).toEqual(lines);
  });

  test("reads the same by the quick way as row by row", async () => {
    const lab = new Lab();
    const dialect = { delimiter: ",", quote: '"', escaping: "doubled", padded: false } as const;
    const cell = fc.constantFrom("", "a", " b ", '"c,d"', '"e""f"', '"g\nh"', '""', '5" i', "#j", "\\", '"\n"', "é");
    const line = fc.array(cell, { minLength: 3, maxLength: 3 }).map((cells) => cells.join(","));
    const [from, options] = [{ offset: 0, line: 1 }, { types: "text", headerLine: 1 } as const];
    let quick = 0;
    await withDatabase(lab.store, (session) =>
      fc.assert(
        fc.asyncProperty(fc.array(line), fc.constantFrom("\n", "\r\n"), async (lines, end) => {
          const path = lab.file("a.csv", ["x,y,z", ...lines, "1,2,3"].join(end));
          const regular = await readRegular(path, from, dialect, options, session);
          const careful = await readGrid(recordsOf(path, from, dialect), [], options, session);
          if (!regular) return;
          quick++;
          expect(await session.db.rows(sql`from ${regular.rows}`)).toEqual(
            await session.db.rows(sql`from ${careful.rows}`),
          );
          expect(regular.rowCount).toBe(careful.rowCount);
        }),
        { numRuns: 40 },
      ),
    );
    expect(quick).toBeGreaterThan(30);
  });
});

test.each<[string, string | Uint8Array, RegExp]>([
  ["empty", " \n\n", /"a.csv" cannot be read. It is empty/],
  ["binary", Buffer.alloc(4000), /not utf-8 text/],
  ["an Excel 97 file", Buffer.from("d0cf11e0a1b11ae1", "hex"), /Save it as .xlsx/],
  ["gzip that is cut short", gzipSync(CLEAN).subarray(0, 30), /cut short/],
])("refuses a file that is %s", async (_, content, message) => {
  await expect(read("a.csv", content)).rejects.toThrow(message);
});
