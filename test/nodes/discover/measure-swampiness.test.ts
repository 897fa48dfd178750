import { mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import ExcelJS from "exceljs";
import { expect, test } from "vitest";
import { ZipFile } from "yazl";
import { Lab } from "../../support/lab";
import { inventSwamp } from "../../support/swamp";

function pdfOf(text: string) {
  const stream = `BT /F1 9 Tf 20 700 Td (${text}) Tj ET`;
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    "<</Type/Pages/Kids[3 0 R]/Count 1>>",
    "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R/Resources<</Font<</F1 5 0 R>>>>>>",
    `<</Length ${stream.length}>>\nstream\n${stream}\nendstream`,
    "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
  ];
  return `%PDF-1.4\n${objects.map((body, index) => `${index + 1} 0 obj\n${body}\nendobj\n`).join("")}trailer\n<</Root 1 0 R>>\n%%EOF`;
}

function wordOf(text: string) {
  const zip = new ZipFile();
  const space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
  const xml = `<w:document xmlns:w="${space}"><w:body><w:p><w:r><w:t>${text}</w:t></w:r></w:p></w:body></w:document>`;
  zip.addBuffer(Buffer.from(xml), "word/document.xml");
  zip.end();
  return buffer(zip.outputStream);
}

async function workbookOf(rows: unknown[][]) {
  const book = new ExcelJS.Workbook();
  book.addWorksheet("Sheet").addRows(rows);
  return Buffer.from(await book.xlsx.writeBuffer());
}

const measure = (lab: Lab, settings = {}) => lab.run("measure-swampiness", { settings: { path: "in", ...settings } });

test("files of every format cluster by what they hold, however they were saved", async () => {
  const lab = new Lab();
  const texts = {
    lease: "The tenant pays the landlord rent under this lease",
    soup: "Simmer the onions in butter, then season the soup",
  };
  for (const [name, text] of Object.entries(texts)) {
    lab.file(`in/${name}/a.txt`, Buffer.from(`\uFEFF${text} today`, "utf16le"));
    lab.file(`in/${name}/b.MD`, `# Notes\n\n${text}`);
    lab.file(`in/${name}/c.html`, `<script>var tenant, soup</script><p class="shared">${text}</p>`);
    lab.file(`in/${name}/d.pdf`, pdfOf(text));
    lab.file(`in/${name}/e.docx`, await wordOf(text));
  }
  lab.file("in/orders/a.csv", "order_id,größe,price\n1,4,2.5\n2,5,3\n");
  lab.file("in/orders/b.csv", Buffer.from("Orders in May\n\nOrder ID;Größe;Price\n1;4;2,5\n2;5;3\n", "latin1"));
  lab.file("in/orders/c.txt", "order_id\tgröße\tprice\n1\t4\t2\n2\t5\t3\n");
  lab.file("in/orders/d.xlsx", await workbookOf([["Orders"], [], ["OrderId", "Größe", "Price"], [1, 4, 2], [2, 5, 3]]));
  lab.file("in/orders/e.json", '[{"order_id": 1, "größe": 4, "price": 2, "note": "late"}]');
  lab.file("in/orders/f.csv.gz", gzipSync("order_id,größe,price\n1,4,2\n"));
  lab.file("in/words/a.csv", "otter,otter\notter,otter\notter,otter\n");
  lab.file("in/words/photo.jpg", Buffer.alloc(20_000));

  const { rows, report, warnings } = await measure(lab);
  expect(warnings).toEqual([]);
  expect((await rows("clusters")).map(({ home, kind, files, folders }) => [home, kind, files, folders]).sort()).toEqual(
    [
      ["lease", "document", 5, 1],
      ["orders", "table", 6, 1],
      ["soup", "document", 5, 1],
      ["words", "table", 1, 1],
    ],
  );
  expect(report).toMatchObject({ cleanliness: 1, files: 18, folders: 4, moves: { count: 0 } });
  expect(report.byType).toContainEqual({ name: ".jpg", files: 1, bytes: 20_000 });
  expect(report.bySize.map(({ files }) => files)).toEqual([17, 1, 0, 0, 0, 0]);
});

test("lists what cannot be read, and scores the rest", async () => {
  const lab = new Lab();
  lab.file("in/fine.md", "Minutes of the meeting");
  lab.file("in/cut.pdf", "%PDF-1.4 and no more");
  lab.file("in/scan.pdf", pdfOf(""));
  lab.file("in/fake.docx", "text");
  lab.file("in/fake.xlsx", "PK\x03\x04");
  lab.file("in/empty.csv", "");
  lab.file("in/zeros.txt", Buffer.alloc(500));
  symlinkSync(lab.file("elsewhere.txt", "Not part of the tree"), join(lab.folder, "in/link.txt"));
  mkdirSync(Buffer.concat([Buffer.from(join(lab.folder, "in/caf")), Buffer.from("é", "latin1")]));
  const { rows, report, warnings } = await measure(lab);
  expect(Object.fromEntries((await rows("unreadable")).map(({ file, reason }) => [file, reason]))).toEqual({
    "cut.pdf": expect.stringContaining("damaged"),
    "scan.pdf": expect.stringContaining("may be a scan"),
    "fake.docx": expect.stringContaining("not a Word document"),
    "fake.xlsx": expect.stringContaining("not an Excel workbook"),
    "empty.csv": "It is empty.",
    "zeros.txt": "It is not text.",
    "caf\uFFFD/": expect.stringContaining("UTF-8"),
    "link.txt": expect.stringContaining("link"),
  });
  expect(report.documents).toEqual({ files: 1, clusters: 1, cleanliness: 1 });
  expect(warnings).toEqual(['8 files could not be read. See "unreadable".']);
});

test("suggests sending each stray home, moves nothing, and sees a change on the next run", async () => {
  const lab = new Lab();
  const swamp = inventSwamp(6, 30, 0.15);
  for (const { file, content } of swamp) lab.file(`in/${file}`, content);
  const listing = () => readdirSync(join(lab.folder, "in"), { recursive: true }).sort();
  const before = listing();

  const { rows, report } = await measure(lab);
  const strays = swamp.filter(({ folder, home }) => folder !== home);
  expect((await rows("moves")).map(({ file, to }) => [file, to]).sort()).toEqual(
    strays.map(({ file, home }) => [file, home]).sort(),
  );
  expect(report.cleanliness).toBeCloseTo(1 - strays.length / swamp.length, 5);
  expect(report.cleanlinessAfterMoves).toBe(1);
  expect(report.treemap.reduce((sum, { files }) => sum + files, 0)).toBe(swamp.length);
  expect(listing()).toEqual(before);

  lab.file(`in/${swamp[0].file}`, "");
  const again = await measure(lab, { exclude: ["**/*.csv"] });
  expect(again.report).toMatchObject({ files: 90, unreadable: { first: [{ file: swamp[0].file }] } });
});

test("a tree with nothing to read has no score, and a missing one is named", async () => {
  const lab = new Lab();
  await expect(measure(lab)).rejects.toThrow('There is no folder "in".');
  lab.file("in/photo.png", "png");
  const { report, warnings } = await measure(lab);
  expect([report.cleanliness, report.files]).toEqual([null, 1]);
  expect(warnings[0]).toContain("no score");
});
