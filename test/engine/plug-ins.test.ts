import { join } from "node:path";
import { expect, test } from "vitest";
import { loadPlugIns } from "@/engine/plug-ins/load";
import { testFolder, writeIn } from "../support/folders";

test("a plug-in's edition follows all of its own code, and nothing beside it", async () => {
  const folder = testFolder();
  writeIn(folder, ".sluice/config.json", JSON.stringify({ plugIns: ["./kit", "team-nodes", "./lone"] }));
  for (const home of ["kit", "node_modules/team-nodes"]) {
    writeIn(folder, `${home}/package.json`, JSON.stringify({ main: "src/index.mjs" }));
    writeIn(folder, `${home}/src/index.mjs`, "export default () => ({});");
  }
  writeIn(folder, "lone.js", "module.exports = () => ({});");
  const editions = async () => (await loadPlugIns(join(folder, ".sluice"))).map(({ edition }) => edition);

  const before = await editions();
  for (const home of ["kit", "node_modules/team-nodes"]) writeIn(folder, `${home}/lib/rates.json`, "[1]");
  expect((await editions()).map((edition, index) => edition === before[index])).toEqual([false, false, true]);
});
