import { writeIn } from "./folders";

const STREETS = ["Mill", "Quarry", "Orchard", "Harbour", "Station", "Chapel"];

/**
 * Nodes whose golden records ask three questions: two conflicting cities, and whether `St` is `Street`.
 * The files are written under `name` in the studio's folder.
 */
export function conflictingSources(folder: string, name: string) {
  const rows = STREETS.flatMap((street, index) => [
    `e${index},crm,Person ${index},${index + 1} ${street} Street,${["Leeds", "=Bath"][index] ?? "York"}`,
    `e${index},shop,Person ${index},${index + 1} ${street} St,${["Hull", "<b>Ely</b>"][index] ?? "York"}`,
  ]);
  writeIn(folder, `${name}/records.csv`, ["entity_id,system,name,street,city", ...rows, ""].join("\n"));
  return [
    { id: "records", type: "read-file", config: { path: `${name}/records.csv` } },
    { id: "golden", type: "golden-record", inputs: { records: "records" }, config: { source: "system", checks: 2 } },
    { id: "out", type: "write-file", inputs: { table: "golden" }, config: { path: `${name}/golden.csv` } },
  ];
}
