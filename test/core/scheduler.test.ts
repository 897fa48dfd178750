import { setImmediate as settle } from "node:timers/promises";
import { expect, test } from "vitest";
import type { JobOutcome } from "@/core/job";
import { schedule } from "@/core/scheduler";

const DONE: JobOutcome = { status: "done", result: null, unchanged: false };

/** A run of the parts `a`, `b` and `c` of one step, beside a task `other`. `told` has what each later turn heard of. */
async function parts() {
  const ids = ["a", "b", "c", "other"];
  const enders = new Map<string, (outcome: JobOutcome) => void>();
  const told: string[] = [];
  let nudge = () => {};
  schedule({
    async advance({ reports }) {
      const isFirst = enders.size === 0;
      if (!isFirst) told.push(reports.map(({ task }) => task).join());
      const start = isFirst ? ids.map((id) => ({ id, kind: "job", job: id, queue: "compute" }) as const) : [];
      return { status: "running", start, stop: [], together: [["a", "b", "c"]] };
    },
    start: ({ id }) => ({ outcome: new Promise((end) => enders.set(id, end)), cancel() {} }),
    nudged: () =>
      new Promise((resolve) => {
        nudge = resolve;
      }),
    waitForAnswers: async () => false,
  });
  await settle();
  return {
    told,
    nudge: () => settle(nudge()),
    end: (id: string, outcome = DONE) => settle(enders.get(id)(outcome)),
  };
}

test("the parts of a step are reported in one turn, when the last has ended", async () => {
  const { told, end } = await parts();
  for (const id of ["b", "a"]) await end(id);
  expect(told).toEqual([]);
  await end("c");
  expect(told).toEqual(["b,a,c"]);
});

test("a failure, another step's end and a nudge do not wait for them", async () => {
  const { told, end, nudge } = await parts();
  await end("a");
  await end("other");
  await nudge();
  await end("b", { status: "failed", error: "No." });
  expect(told).toEqual(["a,other", "", "b"]);
});
