import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { type OntologyFormat, writeOntology } from "@/engine/ontology/write";
import { newFolder, removeFolder, writeIn } from "@/test/support/folders";
import { SLUICE } from "@/test/support/studio";

// `sluice import` on filters that each fill a zone. BARENTS published 16.6 s for 21,000 steps.

function filters(count: number, format: OntologyFormat): Promise<string> {
  const numbers = Array.from({ length: count }, (_, number) => number);
  return writeOntology(
    {
      sources: [{ name: "bars", table: "bars", connector: {} }],
      steps: numbers.map((number) => ({
        name: `nuts${number}`,
        from: ["bars"],
        type: "filter",
        function: `lambda x : x.hazelnut > ${number} or x.walnut`,
      })),
      results: numbers.map((number) => ({ name: `zone${number}`, from: [`nuts${number}`], connector: {} })),
    },
    format,
  );
}

const folder = newFolder();
for (const format of ["rdf", "ttl"] as const) {
  for (const count of [2100, 21_000]) {
    const file = writeIn(folder, `rules.${format}`, await filters(count, format));
    const start = performance.now();
    const { status, stderr } = spawnSync(process.execPath, [
      SLUICE,
      "import",
      file,
      "--raw",
      folder,
      "--zones",
      folder,
      "--out",
      join(folder, "rules.json"),
    ]);
    if (status !== 0) throw new Error(String(stderr));
    console.log(`${count} steps as .${format}: ${((performance.now() - start) / 1000).toFixed(2)} s`);
  }
}
removeFolder(folder);
