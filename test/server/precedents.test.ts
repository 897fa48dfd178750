import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { StepLog } from "@/engine/step-log";
import { decide, reuseDecisions } from "@/prisma/precedents";
import { Dice, inventPeople } from "@/scripts/example-people";
import { csvOf } from "../support/csv";
import { writeIn } from "../support/folders";
import { type ToyStudio, toyStudio } from "../support/toy-studio";

let studio: ToyStudio;
beforeEach(async () => {
  studio = await toyStudio();
});
afterEach(() => studio.close());

const people = inventPeople(new Dice(5), 600);
const TOWNS = ["Manchester", "Philadelphia", "New York", "Leeds"];
const SLIPS = ["Manchseter", "Filadelfia", "NewYork"];

function read(name: string, rows: Record<string, unknown>[]) {
  writeIn(studio.folder, `${name}.csv`, csvOf({ columns: Object.keys(rows[0]), rows }));
  return { id: name, type: "read-file", config: { path: `${name}.csv` } };
}

function towns(name: string, slips = SLIPS, config = {}) {
  const rows = [...TOWNS.flatMap((town) => Array(20).fill(town)), ...slips].map((town, n) => ({ n, town }));
  return [
    read(name, rows),
    { id: `${name}_tidy`, type: "standardise-values", inputs: { table: name }, config: { column: "town", ...config } },
    { id: "towns_out", type: "write-file", inputs: { table: `${name}_tidy` }, config: { path: `${name}-out.csv` } },
  ];
}

/** Other people, in files and nodes of other names, with the same troubles. */
function office(name: string, first: number, slips = SLIPS) {
  const some = (from: number) => people.slice(first + from, first + from + 100);
  const streets = [1, 2, 3].flatMap((n) =>
    ["St", "Street"].map((word) => ({ entity_id: `e${n}`, address: `${first + n} Mill ${word}` })),
  );
  const [a, b] = [`${name}_a`, `${name}_b`];
  return [
    ...towns(name, slips),
    read(
      a,
      some(0).map(({ email, since, born }) => ({ email, since, born })),
    ),
    read(
      b,
      some(100).map(({ email, since }) => ({ email, visited: since })),
    ),
    { id: "match", type: "match-schemas", inputs: { sources: [a, b] } },
    { id: "map", type: "map-to-target", inputs: { sources: [a, b], matches: "match" } },
    { id: "map_out", type: "write-file", inputs: { table: "map" }, config: { path: `${name}-map-out.csv` } },
    read(`${name}_streets`, streets),
    { id: "golden", type: "golden-record", inputs: { records: `${name}_streets` } },
    { id: "golden_out", type: "write-file", inputs: { table: "golden" }, config: { path: `${name}-golden-out.csv` } },
  ];
}

const written = (name: string) => readFileSync(join(studio.folder, `${name}-out.csv`), "utf8");
const results = (name: string) => [name, `${name}-map`, `${name}-golden`].map(written);

/** Where it can, this person answers otherwise than the node would by itself. */
function opinion({ kind, subject, detail }) {
  if (kind === "spelling") return { apply: true, reverse: true };
  if (kind === "column") return { target: "born" };
  return { write: detail.winner, apart: subject.values.filter((value) => value === "Leds") };
}

async function review(nodes: object[], answerTo: (question) => unknown = opinion) {
  const project = await studio.project(...nodes);
  const runId = await project.start();
  const asked = [];
  for (;;) {
    const round = await studio.relayUntil(
      async () =>
        (await studio.api.inbox.list(project)).find(({ open }) => open > 0) ??
        (["done", "failed"].includes((await studio.api.runs.get({ runId })).status) && "ended"),
      "questions or the end",
    );
    if (typeof round === "string") return { ...project, runId, asked };
    asked.push(...round.questions);
    const answers = round.questions.map((question) => ({ question: question.id, answer: answerTo(question) }));
    await studio.api.inbox.answer({ ...round, answers });
  }
}

const decisionsOf = ({ projectId }) => studio.api.decisions.list({ projectId });

test("a second, similar project asks less than half the questions of the first, with the same result", async () => {
  const slips = [...SLIPS, "Leeeds"];
  const byHand = await review(office("south", 300, slips));
  const expected = results("south");
  await studio.api.projects.remove(byHand);

  const first = await review(office("north", 0));
  expect(new Set(first.asked.map(({ kind }) => kind))).toEqual(new Set(["value-cluster", "column", "spelling"]));
  expect(first.asked).toHaveLength(5);

  const second = await review(office("south", 300, slips));
  expect(second.asked.map(({ subject }) => subject.values)).toEqual([["Leeds", "Leeeds"]]);
  expect((await studio.api.runs.get(second)).status).toBe("done");
  expect(results("south")).toEqual(expected);

  const reused = (await decisionsOf(second)).flatMap((made) => made.reused ?? []);
  expect(reused).toEqual(Array(5).fill(expect.objectContaining({ projectId: first.projectId, project: "Toy" })));
  expect(await new StepLog(studio.workspace.store, second.runId, "golden").read()).toContainEqual(
    expect.objectContaining({ message: expect.stringMatching(/^Reused an answer .* "Toy"\. St → Street in address/) }),
  );
});

test("approvals apply without review too, and a revoked one is asked from then on, in every project", async () => {
  await review(towns("a"));
  const unattended = await studio.project(...towns("b"));
  expect((await unattended.run({ review: false })).status).toBe("done");
  expect(written("b")).toBe(written("a"));

  const third = await review(towns("c"));
  const { question } = (await decisionsOf(third)).find(({ about }) => about.includes("Filadelfia"));
  await studio.api.decisions.remove({ projectId: third.projectId, question });
  expect(await decisionsOf(unattended)).toHaveLength(2);
  await third.run();
  expect((await third.round()).questions).toMatchObject([{ id: question }]);
  expect(await studio.api.inbox.count()).toBe(1);
});

test("a rule that was ever rejected is asked, and what was reused goes with its origin", async () => {
  const first = await review(towns("a"));
  const second = await review(towns("b"));
  const [rejected, takenBack] = await decisionsOf(first);
  for (const answer of [{ ...rejected.answer, apart: rejected.subject.values }, rejected.answer])
    await studio.api.decisions.set({ ...rejected, projectId: first.projectId, answer });
  await studio.api.decisions.remove({ projectId: first.projectId, question: takenBack.question });
  expect(await decisionsOf(second)).toHaveLength(1);

  const third = await review(towns("c"));
  expect(third.asked.map(({ id }) => id).sort()).toEqual([rejected.question, takenBack.question].sort());
  // The third project's answer does not take the place of the one that was taken back.
  await first.run();
  expect((await first.round()).questions).toMatchObject([{ id: takenBack.question }]);
});

test("a spared question is not replaced by a lesser one, and a reused answer is no precedent", async () => {
  const first = await review(towns("a", SLIPS, { questions: 2 }));
  expect((await review(towns("b", SLIPS, { questions: 2 }))).asked).toEqual([]);
  expect(written("b")).toBe(written("a"));
  await studio.api.projects.remove(first);
  expect((await review(towns("c"))).asked).toHaveLength(3);
});

test("a reused column match that a person overrules is not reused again, though it was no candidate", async () => {
  const subject = { source: "a", column: "tel_no", targetTable: null };
  const detail = { samples: ["0113"], candidates: [], targets: ["phone", "fax"] };
  const doubt = { id: "q", kind: "column", subject, detail, basis: null };
  const answer = (projectId: string, target: string | null) =>
    decide(studio.context, projectId, {
      question: "q",
      kind: "column",
      node: "match",
      subject,
      detail,
      basis: null,
      answer: { target },
      decidedBy: "Ann",
    });
  const reuseIn = (projectId: string) => reuseDecisions(studio.context, { projectId, node: "match" }, [doubt]);
  const [first, second, third] = [await studio.project(), await studio.project(), await studio.project()];
  await answer(first.projectId, "phone");
  expect(await reuseIn(second.projectId)).toHaveLength(1);
  await answer(second.projectId, null);
  expect(await reuseIn(third.projectId)).toEqual([]);
});
