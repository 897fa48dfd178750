import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { testFolder, writeIn } from "../support/folders";
import { inventSwamp } from "../support/swamp";

test("prints the score and the moves, in words or as JSON, and leaves no trace in the tree", {
  timeout: 120_000,
}, () => {
  const folder = testFolder();
  const swamp = inventSwamp(3, 20, 0.2);
  for (const { file, content } of swamp) writeIn(folder, file, content);
  writeIn(folder, "broken.docx", "not a document");
  const strays = swamp.filter((file) => file.folder !== file.home);
  const score = 1 - strays.length / swamp.length;
  const before = readdirSync(folder, { recursive: true });
  const sluice = (...options: string[]) =>
    String(execFileSync(process.execPath, ["dist/sluice.js", "swampiness", folder, ...options], { stdio: "pipe" }));

  const found = JSON.parse(sluice("--json", "--most", "5"));
  expect(found).toMatchObject({ cleanliness: expect.closeTo(score), files: 61, unreadable: [{ file: "broken.docx" }] });
  expect(found.moves.map(({ file }) => file).sort()).toEqual(strays.map(({ file }) => file).sort());

  const words = sluice("--exclude", "*.docx");
  expect(words).toContain(`Cleanliness ${score.toFixed(2)} out of 1, or 1.00 after ${strays.length} moves: 60 files`);
  expect(words).toContain(strays[0].file);
  expect(readdirSync(folder, { recursive: true })).toEqual(before);
});
