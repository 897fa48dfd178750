import { existsSync, readdirSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { cacheSize } from "@/engine/cache/policy";
import { deliver, replacedVersions } from "@/engine/exports";
import { earlierResults } from "@/server/results/history";
import { writeIn } from "../support/folders";
import { node, numbers } from "../support/toy-nodes";
import { toyStudio } from "../support/toy-studio";

async function started() {
  const studio = await toyStudio();
  onTestFinished(() => studio.close());
  const cleanUp = (everything: boolean) =>
    studio.relayUntil(() => studio.api.cache.cleanUp({ everything }), "the store to be free");
  return { ...studio, cleanUp };
}

test("over its limit, the cache loses what was used longest ago", async () => {
  const studio = await started();
  const [old, recent] = [await studio.project(numbers("old", [1])), await studio.project(numbers("recent", [2]))];
  await old.run();
  await recent.run();
  const limitBytes = Math.round(0.7 * (await cacheSize(studio.workspace)));
  await studio.api.cache.setLimit({ limitBytes });
  await studio.cleanUp(false);

  expect((await studio.api.cache.usage()).bytes).toBeLessThanOrEqual(limitBytes);
  expect((await studio.api.canvas.state(old)).steps.old.stale).not.toBeNull();
  expect({ ...(await recent.run()).statuses, ...(await old.run()).statuses }).toEqual({
    recent: "cached",
    old: "done",
  });
});

test("emptying it keeps what an open run, lasting state, a pin and a kept export need", async () => {
  const studio = await started();
  const waiting = await studio.project(
    numbers("asked", [1, 2]),
    node("review", "review", "asked"),
    numbers("end", [], "review"),
  );
  const { id: waitingRun } = await waiting.run();
  const stateful = await studio.project(numbers("seen", [5, 6]), node("serials", "serials", "seen"));
  await stateful.run();
  const pinned = await studio.project(numbers("pin", [8]));
  await pinned.edit({ ...numbers("pin", [9]), pinned: (await pinned.run()).nodes[0].result });
  const { store, root } = studio.workspace;
  const exported = writeIn(dirname(root), "out.csv", "before");
  const reach = studio.workspace.reach("any", dirname(root), true);
  await deliver("out.csv", (draft) => writeFile(draft, "after"), { reach, sources: [] }, store);

  expect((await studio.cleanUp(true)).freedBytes).toBeGreaterThan(0);

  await studio.api.inbox.finish(await waiting.round());
  await studio.settled(waitingRun, ["done"]);
  expect(await studio.numbersOf(waitingRun, "end")).toEqual([1, 2]);
  await stateful.edit(numbers("seen", [6]), node("serials", "serials", "seen"));
  expect(await studio.numbersOf((await stateful.run()).id, "serials")).toEqual([1]);
  expect(await studio.numbersOf((await pinned.run()).id, "pin")).toEqual([8]);
  expect(await store.has((await replacedVersions(exported, store))[0].digest)).toBe(true);
});

test("clean-up keeps away while a node is at work", async () => {
  const studio = await started();
  const runId = await (await studio.project(node("busy", "gate"))).start();
  await studio.relayUntil(() => studio.calls.includes("busy"), "the node to start");
  await expect(studio.api.cache.cleanUp({ everything: true })).rejects.toThrow("is using the cache");
  studio.open.add("busy");
  await studio.settled(runId);
});

test("purging a project removes its data, and no other's", async () => {
  const studio = await started();
  const kept = await studio.project(numbers("kept", [1]));
  const { id: keptRun } = await kept.run();
  const sizeBefore = await cacheSize(studio.workspace);
  const doomed = await studio.project(numbers("doomed", [2, 3, 4]), node("squares", "squares", "doomed"));
  await doomed.run();
  const upload = writeIn(studio.workspace.uploads(doomed.projectId), "a.csv", "a");

  await expect(studio.api.projects.purge(doomed)).rejects.toThrow("Delete the project first.");
  await studio.api.projects.remove(doomed);
  await studio.api.projects.purge(doomed);
  await studio.cleanUp(false);
  expect(await cacheSize(studio.workspace)).toBeLessThanOrEqual(sizeBefore);
  expect([existsSync(upload), readdirSync(join(studio.workspace.store.folder("logs")))]).toEqual([false, [keptRun]]);
  expect((await kept.run()).statuses).toEqual({ kept: "cached" });
});

test("old previews and candidates go with their timelines and logs, but nothing that can still be opened", async () => {
  const studio = await started();
  const { db, api, workspace } = studio;
  const project = await studio.project(numbers("a", [1]), numbers("b", [2]));
  const preview = async (id: string) => (await project.run({ preview: true, upTo: [id] })).id;
  const [repeated, onlyOfB, earlierResult] = [await preview("a"), await preview("b"), await preview("a")];
  await project.edit(node("a", "fail"), numbers("b", [2]));
  const [failedBefore, failedLast] = [await preview("a"), await preview("a")];
  const tuned = await studio.project(
    numbers("n", [1]),
    node("tune", "candidates", "n", { last: [{ type: "squares" }] }),
  );
  const inHistory = [(await tuned.run()).id, (await tuned.run()).id];
  const runs = async () => (await db.run.findMany()).map(({ id }) => id).sort();
  const all = await runs();
  expect(all).toEqual(expect.arrayContaining([repeated, failedBefore]));
  await studio.cleanUp(false);
  expect([all.length, await runs()]).toEqual([8, all]);

  for (const { id, startedAt } of await db.run.findMany())
    await db.run.update({ where: { id }, data: { startedAt: new Date(Number(startedAt) - 2 * 86_400_000) } });
  const shown = async () => [
    await api.canvas.state(project),
    await earlierResults(studio.context, project.projectId, "a"),
  ];
  const before = await shown();
  await studio.cleanUp(false);
  const kept = [onlyOfB, earlierResult, failedLast, ...inHistory].sort();
  expect([await runs(), await shown()]).toEqual([kept, before]);
  expect((await db.event.groupBy({ by: ["runId"] })).map(({ runId }) => runId).sort()).toEqual(kept);
  expect(readdirSync(workspace.store.folder("logs")).sort()).toEqual([onlyOfB, failedLast, inHistory[0]].sort());
});
