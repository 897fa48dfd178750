import { expect, onTestFinished, test, vi } from "vitest";
import { advancer } from "@/activities/bookkeeping/advance";
import { dispatcher, MOST_ROOM } from "@/activities/bookkeeping/dispatch";
import { StepKeeper } from "@/activities/bookkeeping/step-keeper";
import { InProcessHost } from "@/activities/in-process-host";
import { MOST_REPORTS, type Progress, type Queue, schedule, type Task } from "@/core/scheduler";
import { Roster } from "@/engine/fleet/roster";
import { Store } from "@/engine/store";
import { testFolder } from "../support/folders";
import { node, numbers } from "../support/toy-nodes";
import { toyStudio } from "../support/toy-studio";

function jobs(length: number, queue: Queue): Task[] {
  return Array.from({ length }, (_, n) => ({ id: `${queue}${n}`, kind: "job", job: "", queue }));
}

async function started() {
  const studio = await toyStudio();
  onTestFinished(() => studio.close());
  return studio;
}

test("a turn looks only at the steps that have news", async () => {
  const { db, workspace, catalog, runJob, project } = await started();
  const chain = Array.from({ length: 20 }, (_, n) => numbers(`n${n + 1}`, [], `n${n}`));
  const runId = await (await project(numbers("n0", [1]), node("asks", "review", "n0"), ...chain)).start();
  const looks = vi.spyOn(StepKeeper.prototype, "consider");
  const host = new InProcessHost(db, advancer({ db, store: workspace.store, catalog }), runJob);
  expect(await host.drive(runId)).toBe("waiting");
  // At the start, when its feeder starts, when that ends, and when it ends itself.
  const times = ["asks", ...chain.map(({ id }) => id)].map(
    (wanted) => looks.mock.calls.filter(([{ id }]) => id === wanted).length,
  );
  expect(Math.max(...times)).toBeLessThanOrEqual(4);
  expect(await db.nodeRun.count({ where: { runId, status: "done" } })).toBe(21);
});

test("an answer moves its branch on while another is still at work", async () => {
  const { api, open, project, relayUntil, settled, calls } = await started();
  const asking = await project(
    numbers("a", [1]),
    node("asks", "review", "a"),
    numbers("b", [], "asks"),
    node("slow", "gate"),
  );
  const runId = await asking.start();
  await api.inbox.finish(await asking.round());
  await relayUntil(() => calls.includes("b"), "the branch to go on");
  open.add("slow");
  await settled(runId, ["done"]);
});

test.each([
  [[], 16],
  [[4, 4], 16],
  [[32, 32, 6], 140],
  [[4000], MOST_ROOM],
])("with workers of %j slots, a run has %i compute jobs under way, beside its sources", async (fleet, room) => {
  const store = new Store(testFolder());
  const idle = { release: "", isStudio: false, jobs: [], done: 0, failed: 0, busySeconds: 0, residentBytes: 0 };
  for (const [index, slots] of fleet.entries()) {
    const name = `worker ${index}`;
    await new Roster(store).answer(name, { ...idle, name, slots, since: new Date().toISOString(), fault: null });
  }
  const [local, compute] = [jobs(1000, "local"), jobs(1000, "compute")];
  const start = await dispatcher(store)([...local, ...compute], ["local0", "compute0", "compute1"]);
  expect(start).toEqual([...local.slice(1, 16), ...compute.slice(2, room)]);
});

test("tasks that end at once are reported over several turns, and count as running until then", async () => {
  const tasks = jobs(2.5 * MOST_REPORTS, "compute");
  const heard: Progress[] = [];
  const outcome = Promise.resolve({ status: "failed", error: "It broke." } as const);
  await schedule({
    async advance(progress) {
      const isFirst = heard.push(progress) === 1;
      const status = isFirst || progress.running.length > 0 ? "running" : "failed";
      return { status, start: isFirst ? tasks : [], stop: [] };
    },
    start: () => ({ outcome, cancel() {} }),
    nudged: () => new Promise(() => {}),
    waitForAnswers: async () => false,
  });
  expect(heard.map(({ reports, running }) => [reports.length, running.length])).toEqual([
    [0, 0],
    [100, 150],
    [100, 50],
    [50, 0],
  ]);
});
