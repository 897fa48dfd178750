import { readdirSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import Sqlite from "better-sqlite3";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { Lab } from "../../support/lab";
import { read, workbook, zip } from "./reading";

describe("a workbook", () => {
  test("gives dates, times and codes as shown, and other numbers in full", async () => {
    const row = [
      [45356, "d/m/yy"],
      [45356.40694444444, "m/d/yy h:mm"],
      [0.75, "h:mm AM/PM"],
      [1.5, "[h]:mm"],
      [2134, "00000"],
      [5550100, "000\\-0000"],
      [1234.567, "#,##0.00"],
      [1500, '#,##0 "days"'],
      [0.125, "0%"],
      0.1 + 0.2,
      { xml: "><f>A2*2</f><v>8</v>" },
      { xml: ' t="b"><v>1</v>' },
      { xml: ' t="e"><v>#N/A</v>' },
      { xml: ' t="inlineStr"><is><r><t>山</t></r><r><t>田_x000A_B</t></r><rPh><t>ヤマダ</t></rPh></is>' },
    ];
    const { cells } = await read("a.xlsx", await workbook({ one: { rows: [row.map((_, n) => `c${n}`), row] } }));
    expect(cells).toEqual([
      [
        "2024-03-05",
        "2024-03-05 09:46:00",
        "18:00:00",
        "36:00",
        "02134",
        "555-0100",
        "1234.567",
        1500,
        "0.125",
        "0.3",
        8,
        true,
        "#N/A",
        "山田\nB",
      ],
    ]);
  });

  test("may count days from 1904", async () => {
    const content = await workbook({ one: { rows: [["day"], [[43894, "yyyy-mm-dd"]]] } }, { date1904: true });
    expect((await read("a.xlsx", content)).cells).toEqual([["2024-03-05"]]);
  });

  test("has its merged header joined, and its merged title left out", async () => {
    const rows = [
      ["Customers"],
      ["Id", "Name", "Address"],
      [null, null, "Town", "Zip"],
      [1, "Ann", "Bath", "BA1"],
      [2, "Bo", "Ely"],
    ];
    const { names, cells } = await read(
      "a.xlsx",
      await workbook({ one: { rows, merges: ["A1:D1", "A2:A3", "B2:B3", "C2:D2"] } }),
    );
    expect(names).toEqual(["Id", "Name", "Address Town", "Address Zip"]);
    expect(cells).toEqual([
      [1, "Ann", "Bath", "BA1"],
      [2, "Bo", "Ely", null],
    ]);
  });

  test("gives its main sheet, or the stated one", async () => {
    const content = await workbook({
      Notes: { rows: [["About"], ["Stock"]] },
      Data: {
        rows: [
          ["a", "b"],
          [1, { xml: "><f>A2</f>" }],
        ],
      },
    });
    const { name, said } = await read("a.xlsx", content);
    expect([name, said]).toEqual(["a", expect.stringMatching(/and not "Notes".*no value for 1 formula/)]);
    expect((await read("a.xlsx", content, { sheet: "Notes" })).cells).toEqual([["Stock"]]);
    await expect(read("a.xlsx", content, { sheet: "Gone" })).rejects.toThrow('only "Notes" and "Data"');
  });
});

describe("JSON", () => {
  test("is flattened, in order, with exact numbers and strings left as strings", async () => {
    const records =
      '[{"id":12345678901234567890,"at":null,"2024":1.10,"zip":"10001"},{"id":2,"at":{"town":"Ely"},"tags":[1.0,"a"],"2024":NaN}]';
    const { names, cells, said } = await read("a.json", `{"page":1,"data":{"items":${records}}}`);
    expect(names).toEqual(["id", "2024", "zip", "at.town", "tags"]);
    expect(cells).toEqual([
      ["12345678901234567890", "1.10", "10001", null, null],
      ["2", null, null, "Ely", '[1.0,"a"]'],
    ]);
    expect(said).toContain('"/data/items", which leaves out 1 value');
  });

  test("can be one record, or have its records' place stated", async () => {
    expect((await read("a.json", '{"a":{"b":1},"a.b":2}')).names).toEqual(["a.b", "a.b_2"]);
    expect((await read("a.json", '{"x":[{"a":1},{"a":2}],"y":[{"b":3}]}', { records: "y" })).cells).toEqual([[3]]);
  });

  test("in lines loses only a bad line, whatever the file is called", async () => {
    const { cells, rejects } = await read("a.json", '{"a":1}\r\n{"a":2,"b":"\\ud800"}\r\n\r\n{"a":\r\n{"a":4} x\r\n');
    expect([cells, rejects.map(({ line }) => line)]).toEqual([
      [
        [1, null],
        [2, "\uFFFD"],
      ],
      [4, 5],
    ]);
  });
});

describe("XML", () => {
  test("gives its repeated elements, flattened", async () => {
    const xml = `<?xml version="1.0" encoding="ISO-8859-15"?><x:shop xmlns:x="urn:x"><orders>
      <order id="1"><to><town>Köln &amp; Bonn</town></to><sum unit="€">5</sum><item>a</item><item>b</item></order>
      <order id="2"><to><town><![CDATA[<Ely>]]></town></to><field name="zip">02134</field></order></orders></x:shop>`;
    const { names, cells, reading } = await read("a.xml", iconv.encode(xml, "iso-8859-15"));
    expect(names).toEqual(["id", "to.town", "sum.unit", "sum", "item", "zip"]);
    expect(cells).toEqual([
      [1, "Köln & Bonn", "€", 5, '["a","b"]', null],
      [2, "<Ely>", null, null, null, "02134"],
    ]);
    expect(reading.detected.records).toBe("/shop/orders/order");
  });

  test("with one record has the same columns as with many", async () => {
    expect((await read("a.xml", "<all><one><a>1</a><b>x</b></one></all>")).names).toEqual(["a", "b"]);
  });

  test.each(['"text"', 'SYSTEM "beside.txt"'])("never expands an entity declared as %s", async (entity) => {
    await expect(read("a.xml", `<!DOCTYPE a [<!ENTITY e ${entity}>]><a><b>&e;</b></a>`)).rejects.toThrow(
      "never expanded",
    );
  });
});

test("a SQLite file that is in use is read up to its latest change, and left as it was", async () => {
  const lab = new Lab();
  const database = new Sqlite(lab.file("in/shop.db", ""));
  database.exec(
    `pragma journal_mode = wal; create table "a b" (id, zip text, paid real); insert into "a b" values (9007199254740993, '10001', 1.5)`,
  );
  const rows = async () => (await lab.run("read-file", { settings: { path: "in/shop.db" } })).rows();
  expect(await rows()).toEqual([{ id: "9007199254740993", zip: "10001", paid: "1.5" }]);
  database.exec(`insert into "a b" values (2, null, null)`);
  expect(await rows()).toHaveLength(2);
  database.close();
  await rows();
  expect(readdirSync(join(lab.folder, "in"))).toEqual(["shop.db"]);
});

test("the tables that Sluice keeps in a SQLite file for undoing writes are not read as data", async () => {
  const lab = new Lab();
  new Sqlite(lab.file("in/shop.db", ""))
    .exec("create table stock as select 1 as units; create table _sluice_writes as select 'stock' as target")
    .close();
  const { tables } = await lab.run("read-folder", { settings: { path: "in" } });
  expect(tables.tables.map(({ name }) => name)).toEqual(["shop"]);
});

const commas = ",x".repeat(10_001);
const LONGEST_CELL = "x".repeat(32_767);
const zeros = () => Buffer.alloc(70 * 2 ** 20, "0");

test.each<[string, () => string | Uint8Array | Promise<Uint8Array>, string]>([
  ["wide.csv", () => `${commas}\n${commas}\n`, "limit of 10,000 columns"],
  ["wide.jsonl", () => Array.from({ length: 10_001 }, (_, n) => `{"k${n}":1}`).join("\n"), "limit of 10,000 columns"],
  ["long.csv", () => `a,b\n1,${"x".repeat(17 * 2 ** 20)}\n`, "limit of 16 MB"],
  ["long.jsonl", () => `{"a":"${"x".repeat(17 * 2 ** 20)}"}`, "limit of 16 MB"],
  ["long.xml", () => `<a>${"x".repeat(17 * 2 ** 20)}</a>`, "limit of 16 MB"],
  ["deep.json", () => "[".repeat(100_000), "limit of 100 levels"],
  ["deep.xml", () => "<a>".repeat(100_000), "limit of 100 levels"],
  ["packed.csv.gz", () => gzipSync(zeros()), "limit of 300 times"],
  ["packed.xlsx", () => zip({ "xl/workbook.xml": zeros() }), "limit of 300 times"],
  [
    "repeated.xlsx",
    () => workbook({ One: { rows: Array(30).fill(Array(80).fill(LONGEST_CELL)) } }),
    "limit of 300 times",
  ],
  ["other.xlsx", () => zip({ "a.xml": "<a/>" }), "not an Excel workbook"],
  ["short.xlsx", () => "PK\x03\x04", "damaged or cut short"],
  ["short.parquet", () => "PAR1\x15", "damaged or cut short"],
  ["short.json", () => '[{"a":1},\n{"a"', "JSON is faulty on line 2"],
  ["short.xml", () => "<a><b>1</b>", "XML is faulty"],
  ["text.db", () => "not a database, and long enough to tell", "not a database"],
])("%s is refused, with the cause", async (name, content, message) => {
  await expect(read(name, await content())).rejects.toThrow(message);
});
