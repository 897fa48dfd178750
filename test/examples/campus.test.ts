import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { exampleCampus } from "@/scripts/example-campus";

test("the shipped files are what the generator makes", async () => {
  for (const [name, content] of Object.entries(exampleCampus().files))
    expect(await readFile(`examples/campus/${name}`, "utf8")).toBe(content);
});
