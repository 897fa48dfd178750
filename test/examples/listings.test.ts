import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { exampleListings } from "@/scripts/example-listings";

test("the shipped listings are what the generator makes", async () => {
  for (const [name, content] of Object.entries(exampleListings().files))
    expect(await readFile(`examples/listings/${name}`, "utf8")).toBe(content);
});
