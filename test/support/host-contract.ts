import { expect, test } from "vitest";
import { node, numbers } from "./toy-nodes";
import type { ToyStudio } from "./toy-studio";

/** What every host must do. Tests share one cache, so each uses ids and numbers of its own. */
export function testHostContract(current: () => ToyStudio) {
  const callsTo = (name: string) => current().calls.filter((call) => call === name).length;
  const answerAll = (round, keep: boolean) =>
    current().api.inbox.answer({
      runId: round.runId,
      node: round.node,
      answers: round.questions.map(({ id }) => ({ question: id, answer: { keep } })),
    });

  test("a failure blocks what follows it, and the rerun starts there", async () => {
    const source = numbers("source", [1]);
    const rest = [numbers("after", [3], "middle"), numbers("beside", [4], "source")];
    const project = await current().project(source, node("middle", "fail", "source"), ...rest);
    const failed = await project.run();
    expect(failed).toMatchObject({
      status: "failed",
      statuses: { source: "done", middle: "failed", after: "blocked", beside: "done" },
    });
    expect(callsTo("middle")).toBe(1);

    await project.edit(source, numbers("middle", [2], "source"), ...rest);
    const resumed = await project.run();
    expect(resumed.statuses).toEqual({ source: "cached", middle: "done", after: "done", beside: "cached" });
    expect(await current().numbersOf(resumed.id, "after")).toEqual([1, 2, 3]);

    expect((await project.run({ upTo: ["middle"], force: ["middle"] })).statuses).toEqual({
      source: "cached",
      middle: "done",
    });
    expect([callsTo("source"), callsTo("middle")]).toEqual([1, 3]);
  });

  test("a passing fault is retried, and each attempt has its own log", async () => {
    const run = await (await current().project(node("flaky", "fail", undefined, { passing: 1 }))).run();
    const log = await current().api.runs.log({ runId: run.id, node: "flaky" });
    expect(run.status).toBe("done");
    expect(log.filter(({ level }) => level === "warning")).toMatchObject([
      { attempt: 1, message: "The line dropped. Trying again." },
    ]);
    expect(log.at(-1).attempt).toBe(2);
  });

  test("independent branches run at once, and cancelling stops them", async () => {
    const { api, relayUntil, settled } = current();
    const runId = await (await current().project(node("left", "gate"), node("right", "gate"))).start();
    await relayUntil(() => callsTo("left") && callsTo("right"), "both branches to start");
    await api.runs.cancel({ runId });
    expect((await settled(runId, ["cancelled"])).statuses).toEqual({ left: "cancelled", right: "cancelled" });
    await relayUntil(() => callsTo("left aborted") && callsTo("right aborted"), "both branches to stop");
  });

  test("two runs that want one result compute it once", async () => {
    const { relayUntil, settled, open, api } = current();
    const projects = [await current().project(node("once", "gate")), await current().project(node("once", "gate"))];
    const ids = [await projects[0].start(), await projects[1].start()];
    for (const runId of ids)
      await relayUntil(async () => (await api.runs.get({ runId })).nodes.length, "the node to be handed out");
    open.add("once");
    expect([(await settled(ids[0])).statuses.once, (await settled(ids[1])).statuses.once].sort()).toEqual([
      "cached",
      "done",
    ]);
    expect(callsTo("once")).toBe(1);
  });

  test("questions come in rounds within their budget, park only their branch, and are never asked again", async () => {
    const reviewed = [
      node("review", "review", "odd", { questions: 3 }),
      numbers("kept", [], "review"),
      numbers("free", [], "odd"),
    ];
    const project = await current().project(numbers("odd", [1, 2, 3, 5, 7]), ...reviewed);
    const waiting = await project.run();
    expect(waiting.statuses).toEqual({ odd: "done", review: "waiting", free: "done" });

    await answerAll(await project.round(), false);
    const second = await project.round();
    expect(second.questions.map(({ subject }) => subject)).toEqual([{ n: 5 }]);
    await answerAll(second, false);
    await current().settled(waiting.id, ["done"]);
    expect(await current().numbersOf(waiting.id, "kept")).toEqual([2, 7]);

    // New input, and a node that was deleted and made again under another id.
    await project.edit(numbers("odd", [1, 3, 9]), node("again", "review", "odd"));
    const next = await project.run();
    const round = await project.round();
    expect(round.questions.map(({ subject }) => subject)).toEqual([{ n: 9 }]);
    await current().api.inbox.finish(round);
    await current().settled(next.id, ["done"]);
    expect(await current().numbersOf(next.id, "again")).toEqual([9]);
  });

  test("an unreviewed result does not stand in for a reviewed one", async () => {
    const project = await current().project(numbers("eleven", [11]), node("review", "review", "eleven"));
    expect((await project.run({ review: false })).status).toBe("done");
    const first = await project.run();
    expect(first.status).toBe("waiting");
    expect((await project.run()).status).toBe("waiting");
    await current().settled(first.id, ["cancelled"]);
    expect(await current().api.inbox.list({ projectId: project.projectId })).toHaveLength(1);
  });

  test("two nodes that ask the same need one answer", async () => {
    const project = await current().project(
      numbers("thirteen", [13]),
      node("one", "review", "thirteen"),
      node("two", "review", "thirteen"),
    );
    const { id } = await project.run();
    await answerAll(await project.round(), false);
    await current().settled(id, ["done"]);
    expect([await current().numbersOf(id, "one"), await current().numbersOf(id, "two")]).toEqual([[], []]);
  });

  test("parts are spread in batches, and each is computed once", async () => {
    const project = await current().project(numbers("bases", [1, 2, 3, 4, 5]), node("squares", "squares", "bases"));
    expect(await current().numbersOf((await project.run()).id, "squares")).toEqual([1, 4, 9, 16, 25]);
    await project.edit(numbers("bases", [5, 6, 1]), node("squares", "squares", "bases"));
    expect(await current().numbersOf((await project.run()).id, "squares")).toEqual([25, 36, 1]);
    expect([1, 2, 3, 4, 5, 6].map((n) => callsTo(`square ${n}`))).toEqual([1, 1, 1, 1, 1, 1]);
  });

  test("state lasts from run to run, and going back reuses the costly step", async () => {
    const serials = node("serials", "serials", "seen");
    const project = await current().project(numbers("seen", [70, 80]), serials);
    await project.run();
    expect((await project.run()).statuses.serials).toBe("cached");
    await project.edit(numbers("seen", [90, 80]), serials);
    expect(await current().numbersOf((await project.run()).id, "serials")).toEqual([2, 1]);
    await project.edit(numbers("seen", [70, 80]), serials);
    expect(await current().numbersOf((await project.run()).id, "serials")).toEqual([0, 1]);
    expect(callsTo("serials")).toBe(2);
  });

  test("sub-plans share what they have in common, fail alone and move no state", async () => {
    const last = [
      { type: "numbers", config: { values: [1, 2] } },
      { type: "fail" },
      { type: "serials" },
      { type: "nonsense" },
    ];
    const { projectId, run } = await current().project(
      numbers("given", [41]),
      node("tune", "candidates", "given", { last }),
    );
    expect(await current().numbersOf((await run()).id, "tune")).toEqual([4, -1, 2, -1]);
    expect(callsTo("shared")).toBe(1);
    expect(await current().db.statePointer.count({ where: { projectId } })).toBe(0);
    expect(await current().api.runs.list({ projectId })).toHaveLength(1);
  });
}
