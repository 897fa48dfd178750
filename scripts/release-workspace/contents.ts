import { appRouter } from "@/server/router";
import type { Studio } from "@/server/studio";

type Api = ReturnType<typeof appRouter.createCaller>;

/** All that a workspace shows through the API and that should read the same in any later release, as JSON. */
export async function contentsOf(studio: Studio): Promise<unknown> {
  const api = appRouter.createCaller(studio);
  const projects = await api.projects.list();
  const contents = {
    projects: await Promise.all(
      projects.map(async (project) => ({ ...project, ...(await projectIn(api, project.id)) })),
    ),
    questions: await api.inbox.list({}),
    connections: await api.connections.list(),
    subnetworks: await api.subnetworks.list(),
    sources: await api.landing.sources(),
    arrivals: await api.landing.arrivals({}),
    rawFiles: await api.zones.rawFiles({}),
    zones: (await api.zones.list()).map(({ name, storage, columns }) => ({ name, storage, columns })),
    readTokens: await api.readTokens.list(),
    people: await api.people.list(),
    audit: await api.people.audit({}),
    cacheLimit: (await api.cache.usage()).limitBytes,
    notes: await studio.db.tableNote.findMany(),
  };
  return JSON.parse(JSON.stringify(contents));
}

async function projectIn(api: Api, projectId: string): Promise<object> {
  const { nextRuns: _, ...automation } = await api.automation.get({ projectId });
  const runs = await api.runs.list({ projectId });
  return {
    automation,
    revisions: await api.projects.revisions({ projectId }),
    pipeline: await api.projects.pipeline({ projectId }),
    decisions: await api.decisions.list({ projectId }),
    runs: await Promise.all(runs.map(({ id }) => runIn(api, id))),
  };
}

async function runIn(api: Api, runId: string): Promise<object> {
  const run = await api.runs.get({ runId });
  const nodes: object[] = [];
  for (const node of run.nodes) {
    const { id, result, outputs } = node;
    const rows = result && Object.keys(outputs).length > 0 ? await api.results.rows({ result }) : null;
    nodes.push({ ...node, rows, log: await api.runs.log({ runId, node: id }) });
  }
  return { ...run, nodes, timeline: await api.runs.timeline({ runId }) };
}
