import type { z } from "zod";
import { STALE_CAUSES } from "@/core/freshness";
import { type Plan, planPipeline } from "@/core/plan";
import { HISTORY_TRIGGERS, type RunStatus } from "@/core/run";
import { folded, type Zone } from "@/core/zones";
import { rawFilesRead } from "@/engine/source-files";
import { UseCaseZones } from "@/engine/zones/use-case";
import type { ZoneReport } from "@/nodes/rules/zone/report";
import { findRevision } from "@/prisma/projects";
import { toRun } from "@/prisma/runs";
import type { Studio } from "../studio";
import { type Standing, survey } from "../survey";
import type { zone as zoneSchema } from "./schemas";

type ShownZone = z.output<typeof zoneSchema>;
type Freshness = Pick<ShownZone, "freshness" | "why">;

const ZONE_TYPES = /"type":"(zone|read-zone|read-raw)"/;

/** A pipeline that reads or fills zones. */
export interface FlowPipeline {
  readonly id: string;
  readonly name: string;
  /** False for a pipeline file, which only `sluice run` runs. */
  readonly isInStudio: boolean;
  readonly runsOnArrival: boolean;
  /** The sources whose raw files it reads. */
  readonly sources: readonly string[];
  /** The ids of the zones that it reads. */
  readonly zones: readonly string[];
  readonly lastRun: { readonly status: RunStatus; readonly startedAt: string } | null;
}

interface Surveyed {
  readonly pipeline: FlowPipeline;
  readonly plan: Plan;
  readonly standings?: ReadonlyMap<string, Standing>;
  /** The folded names of the zones that its nodes filled when they last ran. */
  readonly filled: ReadonlySet<string>;
}

/** The use-case zones, how fresh each is, and the pipelines around them. */
export async function flowOf(studio: Studio): Promise<{ pipelines: FlowPipeline[]; zones: ShownZone[] }> {
  const zones = await new UseCaseZones(studio.workspace.root).list();
  const surveyed = await surveyPipelines(studio, zones);
  const freshness = new Map(zones.map((zone) => [zone.id, freshnessOf(zone, surveyed.get(zone.project))]));
  // A zone that is made from one that is behind is behind too.
  const behind = zones.filter(({ id }) => freshness.get(id)?.freshness === "behind");
  for (const { id, name } of behind) {
    const readers = [...surveyed.values()].filter(({ pipeline }) => pipeline.zones.includes(id));
    for (const later of readers.flatMap(({ pipeline }) => zones.filter(({ project }) => project === pipeline.id))) {
      if (freshness.get(later.id)?.freshness !== "current") continue;
      freshness.set(later.id, { freshness: "behind", why: `It is made from "${name}", which is behind.` });
      behind.push(later);
    }
  }
  return {
    pipelines: [...surveyed.values()].map(({ pipeline }) => pipeline),
    zones: zones.map(({ id, name, storage, database, columns, definition, project, changedAt }) => ({
      ...{ id, name, storage, columns, changedAt, projectId: project },
      connection: database?.connection ?? null,
      rows: storage === "virtual" ? null : (definition.tables[0]?.rows ?? 0),
      ...(freshness.get(id) ?? { freshness: "unknown", why: null }),
    })),
  };
}

async function surveyPipelines(studio: Studio, zones: readonly Zone[]): Promise<Map<string, Surveyed>> {
  const { db, workspace, catalog } = studio;
  const idOf = new Map(zones.map(({ id, name }) => [folded(name), id]));
  const fillers = new Set(zones.map(({ project }) => project));
  const surveyed = new Map<string, Surveyed>();
  const projects = await db.project.findMany({ where: { deletedAt: null }, include: { onArrival: true } });
  for (const { id, file, onArrival } of projects.filter(({ id, file }) => file === null || fillers.has(id))) {
    const pipeline = (await findRevision(db, id))?.pipeline;
    if (!pipeline || !(fillers.has(id) || ZONE_TYPES.test(JSON.stringify(pipeline)))) continue;
    const plan = planPipeline(pipeline, catalog);
    const selections = plan.steps.flatMap(({ spec, settings }) => spec.reads?.(settings) ?? []);
    const where = { projectId: id, trigger: { in: [...HISTORY_TRIGGERS, "command"] } };
    const last = await db.run.findFirst({ where, orderBy: { startedAt: "desc" } });
    const shown: FlowPipeline = {
      id,
      name: pipeline.name,
      isInStudio: file === null,
      runsOnArrival: onArrival !== null,
      sources: [...new Set((await rawFilesRead(plan, workspace.root)).map(({ source }) => source))],
      zones: [...new Set(selections.flatMap((each) => (each.kind === "zone" && idOf.get(folded(each.name))) || []))],
      lastRun: last && { status: toRun(last).status, startedAt: last.startedAt.toISOString() },
    };
    const standings = file === null && fillers.has(id) ? await survey(studio, id, plan) : undefined;
    surveyed.set(id, { pipeline: shown, plan, standings, filled: await filledBy(plan, standings, studio) });
  }
  return surveyed;
}

async function filledBy({ steps }: Plan, standings: Surveyed["standings"], { store }: Studio): Promise<Set<string>> {
  const filled = new Set<string>();
  for (const { id } of steps.filter(({ spec }) => spec.type === "zone")) {
    const report = standings?.get(id)?.result?.report;
    for (const { name } of report ? (await store.getJson<ZoneReport>(report)).zones : []) filled.add(folded(name));
  }
  return filled;
}

/** By the same judgement as the canvas's: a zone is current if its node has nothing new to work from. */
function freshnessOf(zone: Zone, surveyed: Surveyed | undefined): Freshness {
  if (!surveyed) return { freshness: "unknown", why: "The project that filled it has been deleted." };
  const { plan, standings, filled } = surveyed;
  if (!standings) return { freshness: "unknown", why: "It is filled by `sluice run`." };
  const steps = plan.steps.filter(({ spec, name }) => spec.type === "zone" && name === zone.step);
  if (steps.length === 0) return { freshness: "unknown", why: "The node that filled it is gone, or cannot run." };
  const cause = steps.map(({ id }) => standings.get(id)).find((standing) => !standing?.holds)?.stale;
  if (!cause && !filled.has(folded(zone.name)))
    return { freshness: "unknown", why: "Its pipeline no longer fills it." };
  if (!cause) return { freshness: "current", why: null };
  const hasNews = plan.steps.some(({ id, spec }) => spec.reads && standings.get(id)?.stale === "files");
  const isUpstream = cause === "upstream" || cause === "inputs";
  return { freshness: "behind", why: hasNews && isUpstream ? "New data has arrived since." : STALE_CAUSES[cause] };
}
