import { Counter, Gauge, Registry } from "prom-client";
import { HISTORY_TRIGGERS, RUN_STATUSES } from "@/core/run";
import { type JoinedWorker, Roster } from "@/engine/fleet/roster";
import { version } from "@/package.json";
import { currentStudio, type SharedStudio } from "../studio";
import { standing } from "./standing";

type Sample = readonly [labels: Record<string, string>, value: number];

const WORKER_METRICS: readonly [name: string, help: string, value: (worker: JoinedWorker) => number][] = [
  ["slots", "Compute jobs that it takes at once.", ({ slots }) => slots],
  ["jobs", "Jobs that it is doing.", ({ jobs }) => jobs.length],
  ["jobs_done_total", "Jobs that it has done.", ({ done }) => done],
  ["jobs_failed_total", "Jobs that failed on it.", ({ failed }) => failed],
  ["busy_seconds_total", "The time that its jobs have taken.", ({ busySeconds }) => busySeconds],
  ["resident_bytes", "Its memory, without its job processes.", ({ residentBytes }) => residentBytes],
];

/** The studio's state for Prometheus. It is read from the database and the roster at each call. */
export async function handleMetrics(): Promise<Response> {
  const registry = await measure(currentStudio());
  return new Response(await registry.metrics(), { headers: { "Content-Type": registry.contentType } });
}

async function measure(studio: SharedStudio): Promise<Registry> {
  const registry = new Registry();
  function add(name: string, help: string, samples: number | readonly Sample[]): void {
    const all: readonly Sample[] = typeof samples === "number" ? [[{}, samples]] : samples;
    const [first] = all;
    if (!first) return;
    const terms = { name: `sluice_${name}`, help, labelNames: Object.keys(first[0]), registers: [registry] };
    const metric = name.endsWith("_total") ? new Counter(terms) : new Gauge(terms);
    for (const [labels, value] of all) metric.inc(labels, value);
  }

  const { workers, fault, freeBytes, waitingRuns } = await standing(studio);
  add("info", "The version, and what keeps the runs.", [[{ version, host: studio.config.host.kind }, 1]]);
  add("healthy", "1 if the health route would answer 200.", Number(!fault));
  add("store_free_bytes", "Free space on the store's disk.", freeBytes);
  add("web_resident_bytes", "The web server's memory.", process.memoryUsage.rss());

  const runs = await studio.db.run.groupBy({
    by: ["projectId", "status"],
    where: { trigger: { in: HISTORY_TRIGGERS }, project: { deletedAt: null } },
    _count: true,
    _max: { endedAt: true },
  });
  const countOf = (status: string): number =>
    runs.reduce((sum, group) => sum + (group.status === status ? group._count : 0), 0);
  const lastEnded = (status: string): Sample[] =>
    runs
      .filter((group) => group.status === status)
      .map(({ projectId, _max }) => [{ project: projectId }, Number(_max.endedAt) / 1000]);
  add(
    "runs",
    "Runs in the projects' histories.",
    RUN_STATUSES.map((status) => [{ status }, countOf(status)]),
  );
  add("runs_without_worker", "Runs that wait because no worker can take their jobs.", waitingRuns);
  add("last_success_timestamp_seconds", "When a run of the project was last done.", lastEnded("done"));
  add("last_failure_timestamp_seconds", "When a run of the project last failed.", lastEnded("failed"));

  add("workers", "Workers that can take compute jobs.", workers.filter((one) => one.slots > 0 && !one.fault).length);
  add("workers_refused", "Machines that were refused lately.", (await new Roster(studio.store).refused()).length);
  for (const [name, help, value] of WORKER_METRICS) {
    const samples = workers.map((worker): Sample => [{ worker: worker.name }, value(worker)]);
    add(`worker_${name}`, help, samples);
  }
  return registry;
}
