import type { Digest } from "@/core/json";
import { FORMAT_VERSION, type Pipeline } from "@/core/pipeline";
import { planPipeline } from "@/core/plan";
import { isOpen } from "@/core/run";
import { StepLog } from "@/engine/step-log";
import { projectForFile } from "@/prisma/projects";
import { createRun, type NodeRun, nodeRuns, toRun } from "@/prisma/runs";
import type { Studio } from "../studio";
import { survey } from "../survey";
import { catalogueNodes, JOINS, PROFILE, type Source, TABLES } from "./sources";

/** The command line's runs are left out: they can reach beyond the studio's folder. */
const TRIGGER = "preview";

const DOING: Readonly<Record<string, string>> = {
  [TABLES]: "Reading the tables",
  [PROFILE]: "Profiling the tables",
  [JOINS]: "Finding joins",
};

export interface LastRun {
  readonly id: string;
  readonly isOpen: boolean;
  readonly seeksJoins: boolean;
  readonly nodes: readonly NodeRun[];
}

/** The runs of a catalogue's pipeline, which belong to a project that the studio does not list. */
export class CatalogueRuns {
  /** What the last run was started for, so that one which failed is not tried over and over. */
  private startedFor?: string;

  private constructor(
    private readonly studio: Studio,
    private readonly source: Source,
    private readonly file: string,
    readonly projectId: string,
  ) {}

  static async open(studio: Studio, source: Source): Promise<CatalogueRuns> {
    const file = studio.workspace.builtInFile(source.project, studio.config.folder);
    const known = await studio.db.project.findUnique({ where: { file } });
    const projectId = known?.id ?? (await projectForFile(studio.db, file, pipelineOf(source), studio.person)).projectId;
    return new CatalogueRuns(studio, source, file, projectId);
  }

  async last(): Promise<LastRun | undefined> {
    const { db } = this.studio;
    const where = { projectId: this.projectId, trigger: TRIGGER };
    const row = await db.run.findFirst({ where, orderBy: { startedAt: "desc" } });
    if (!row) return undefined;
    const { id, status, request } = toRun(row);
    return {
      id,
      isOpen: isOpen(status),
      seeksJoins: request.upTo?.includes(JOINS) ?? true,
      nodes: await nodeRuns(db, id),
    };
  }

  /** The results, by node, of the latest run in which this node got one. */
  async resultsWith(node: string): Promise<Map<string, Digest>> {
    const { db } = this.studio;
    const where = { node, result: { not: null }, run: { projectId: this.projectId, trigger: TRIGGER } };
    const record = await db.nodeRun.findFirst({ where, orderBy: { run: { startedAt: "desc" } } });
    const records = record ? await nodeRuns(db, record.runId) : [];
    return new Map(records.flatMap(({ node, result }) => (result ? [[node, result] as const] : [])));
  }

  /** Starts a run if the last one's results no longer hold, and says whether it did. */
  async startIfStale(last: LastRun | undefined): Promise<boolean> {
    const recordOf = (id: string): NodeRun | undefined => last?.nodes.find(({ node }) => node === id);
    if (!this.source.isWatched && recordOf(TABLES)?.error) return false;
    const read = recordOf(TABLES)?.result;
    if (read && recordOf(PROFILE)?.result && !last?.seeksJoins && (await this.studio.store.has(read))) {
      // The joins of what was just profiled come first, or files that keep changing would put them off for ever.
      await this.start(pipelineOf(this.source, read), JOINS);
      return true;
    }
    const pipeline = pipelineOf(this.source, await this.pin());
    const standings = await survey(this.studio, this.projectId, planPipeline(pipeline, this.studio.catalog));
    const isCurrent = [...standings].every(
      ([id, { holds, result }]) => holds && recordOf(id)?.result === result?.digest,
    );
    const wanted = [...standings.values()].map(({ due, obstacle, result }) => due ?? obstacle ?? result?.digest).join();
    if (isCurrent) this.startedFor = undefined;
    if (isCurrent || wanted === this.startedFor) return false;
    await this.start(pipeline, standings.get(PROFILE)?.holds ? JOINS : PROFILE);
    this.startedFor = wanted;
    return true;
  }

  /** Reads the source again, whether or not it seems to have changed. */
  async restart(): Promise<void> {
    await this.start(pipelineOf(this.source), PROFILE);
    this.startedFor = undefined;
  }

  /** Joins get a run of their own, after the profiles': side by side, both nodes would profile the same tables. */
  private async start(pipeline: Pipeline, stage: typeof PROFILE | typeof JOINS): Promise<void> {
    const { db, person: startedBy } = this.studio;
    const { projectId, revision } = await projectForFile(db, this.file, pipeline, startedBy);
    const request = { reach: this.studio.reach(projectId), review: false, upTo: [PROFILE, stage] };
    await createRun(db, { projectId, revision, request, trigger: TRIGGER, startedBy });
  }

  /** What an open run is at. */
  async progress({ id, nodes }: LastRun): Promise<string> {
    const node = Object.keys(DOING).find((name) =>
      nodes.some(({ node, status }) => node === name && status === "running"),
    );
    if (!node) return "Starting";
    const line = (await new StepLog(this.studio.store, id, node).read()).findLast(({ level }) => level === "progress");
    return line?.message ?? DOING[node] ?? "";
  }

  /** A database is not read again merely because a join was confirmed. */
  private async pin(): Promise<Digest | undefined> {
    const read = this.source.isWatched ? undefined : (await this.resultsWith(TABLES)).get(TABLES);
    return read && (await this.studio.store.has(read)) ? read : undefined;
  }
}

function pipelineOf(source: Source, pinned?: Digest): Pipeline {
  return { version: FORMAT_VERSION, name: source.project, nodes: catalogueNodes(source, pinned) };
}
