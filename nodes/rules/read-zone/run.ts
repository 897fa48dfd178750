import { defineRunner } from "@/engine/runner";
import { isVolatile, zoneTable } from "@/engine/zones/compute";
import { UseCaseZones } from "@/engine/zones/use-case";
import { readZoneNode } from "./spec";

export const runner = defineRunner(readZoneNode, {
  async run(context) {
    const { name, definition } = await new UseCaseZones(context.outside.workspace).get(context.settings.name);
    const volatile = await isVolatile(context, definition);
    return { outputs: { table: await zoneTable(context, name, definition) }, volatile };
  },
});
