import { z } from "zod";
import { defineNode } from "@/core/node";
import { zoneName } from "@/core/zones";

export const readZoneNode = defineNode({
  type: "read-zone",
  title: "Read zone",
  family: "rules",
  summary: "Reads a use-case zone that another pipeline has filled.",
  details: "A virtual zone is computed. Rows keep the origin that they had. See [Zones](zones.md).",
  version: 1,
  role: "source",
  callsProcedures: true,
  inputs: {},
  outputs: { table: { kind: "table", description: "The zone's rows, as a table of its name." } },
  settings: z.strictObject({ name: zoneName.meta({ title: "Zone" }) }),
  reads: ({ name }) => ({ kind: "zone", name }),
});
