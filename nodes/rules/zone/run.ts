import { isDeepStrictEqual } from "node:util";
import type { z } from "zod";
import { UserError } from "@/core/errors";
import { count } from "@/core/words";
import { folded, type Zone, type ZoneDefinition, zoneName } from "@/core/zones";
import { writeTable } from "@/engine/databases/write/write-table";
import { digestJson } from "@/engine/digest";
import { editionFor } from "@/engine/plug-ins/install";
import { defineRunner, type RunContext, type Workbench } from "@/engine/runner";
import { Workspace } from "@/engine/workspace";
import { isVolatile, zoneRelation, zoneTable } from "@/engine/zones/compute";
import { UseCaseZones, type ZoneContent } from "@/engine/zones/use-case";
import installed from "@/package.json";
import { TABLE_PLACEHOLDER } from "../../write/write-file/spec";
import type { ZoneReport } from "./report";
import { zoneNode } from "./spec";

type Context = RunContext<typeof zoneNode.inputs, z.output<typeof zoneNode.settings>>;

interface Filling {
  readonly name: string;
  readonly definition: ZoneDefinition;
  readonly earlier: Zone | undefined;
}

export const runner = defineRunner(zoneNode, {
  async run(context) {
    const zones = new UseCaseZones(context.outside.workspace);
    const fillings: Filling[] = [];
    for (const { name, definition } of definitions(context)) {
      fillings.push({ name, definition, earlier: await claim(name, zones, context) });
    }
    let unchanged = true;
    for (const [index, filling] of fillings.entries()) {
      context.progress(`Filling "${filling.name}"`, index / fillings.length);
      const zone = await made(filling, context);
      if (await publish(zone, filling.earlier, zones, context)) unchanged = false;
    }
    const report: ZoneReport = {
      zones: fillings.map(({ name }) => ({ name, storage: context.settings.storage.kind })),
    };
    return { outputs: {}, report, volatile: true, unchanged };
  },
});

function definitions({ id, inputs, settings }: Context): Pick<Filling, "name" | "definition">[] {
  const { query, rules } = settings;
  if (inputs.table.length === 0) throw new UserError("No table arrived, so there is nothing to publish.");
  const groups = query === undefined ? inputs.table.map((table) => [table]) : [inputs.table];
  const taken = new Set<string>();
  return groups.map((tables) => {
    const [first, second] = tables;
    const name = settings.name.split(TABLE_PLACEHOLDER).join(first && !second ? first.name : id);
    if (!zoneName.safeParse(name).success) throw new UserError(`"${name}" cannot be a zone's name. Give it another.`);
    if (taken.has(folded(name))) {
      throw new UserError(
        `${count(groups.length, "table")} arrived for the one zone "${name}". Put ${TABLE_PLACEHOLDER} in its name, or stack them with a Union node.`,
      );
    }
    taken.add(folded(name));
    return { name, definition: { tables, query, rules } };
  });
}

/** The zone as it is now. It may have readers, so no other pipeline or node may fill it by accident. */
async function claim(name: string, zones: UseCaseZones, { outside, settings }: Context): Promise<Zone | undefined> {
  if (outside.sources.some((source) => source.kind === "zone" && folded(source.name) === folded(name))) {
    throw new UserError(`This pipeline reads the zone "${name}", so it cannot fill it too. Choose another name.`);
  }
  const earlier = await zones.find(name);
  if (earlier && earlier.project !== outside.project && !settings.takeOver) {
    throw new UserError(
      `The zone "${earlier.name}" is filled by another pipeline. Choose another name, or turn on "takeOver" to replace what its readers get.`,
    );
  }
  if (earlier && outside.peers.includes(earlier.step) && !settings.takeOver) {
    throw new UserError(
      `The zone "${earlier.name}" was filled by the node "${earlier.step}". Choose another name, or turn on "takeOver" to replace what its readers get.`,
    );
  }
  return earlier;
}

/** The earlier zone itself, if nothing that it was made from has changed. */
async function made({ name, definition, earlier }: Filling, context: Context): Promise<ZoneContent> {
  const { id: step, settings, outside } = context;
  const { kind: storage, ...database } = settings.storage;
  const code = [zoneNode.version, installed.version, editionFor(zoneNode) ?? null];
  const basis = digestJson([code, name, definition, settings.storage, outside.project, step]);
  if (earlier?.basis === basis && (storage === "virtual" || !(await isVolatile(context, definition)))) return earlier;

  const zone = { name, storage, project: outside.project, step, basis, changedAt: new Date().toISOString() };
  const own = <T>(work: (bench: Workbench) => Promise<T>): Promise<T> =>
    definition.query === undefined ? work(context) : context.isolated(work);
  if (storage === "virtual") {
    const { columns } = await own((bench) => zoneRelation(bench, name, definition));
    return { ...zone, definition, columns };
  }
  const table = await own((bench) => zoneTable(bench, name, definition));
  const stored = { ...zone, definition: { tables: [table], rules: [] }, columns: table.columns };
  return "connection" in database ? { ...stored, database } : stored;
}

/** Whether anything had to be changed. The name is claimed again, as another may have taken it while the rows were computed. */
function publish(
  zone: ZoneContent,
  earlier: Zone | undefined,
  zones: UseCaseZones,
  context: Context,
): Promise<boolean> {
  const fill = async (): Promise<boolean> => {
    const current = await claim(zone.name, zones, context);
    const isWritten = await writeToDatabase(zone, current ?? earlier, context);
    if (isDeepStrictEqual(zone, current)) return isWritten;
    await zones.save(zone);
    return true;
  };
  return zones.asOnlyFiller(zone.name, fill, context.signal);
}

/** Whether the table had to be changed. A table that this zone did not make is never replaced unasked. */
async function writeToDatabase(zone: ZoneContent, earlier: Zone | undefined, context: Context): Promise<boolean> {
  const [rows] = zone.definition.tables;
  if (!zone.database || !rows) return false;
  const mayReplace = context.settings.takeOver || isDeepStrictEqual(earlier?.database, zone.database);
  const { unchanged } = await writeTable(context, new Workspace(context.outside.workspace), rows, {
    ...zone.database,
    table: zone.name,
    mode: mayReplace ? "replace" : "create",
    keys: [],
    withOrigin: false,
  });
  return !unchanged;
}
