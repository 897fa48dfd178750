import { existsSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { appRouter } from "@/server/router";
import { upload } from "@/server/upload";
import { writeIn } from "../support/folders";
import { node, numbers } from "../support/toy-nodes";
import { type ToyStudio, toyStudio } from "../support/toy-studio";

let studio: ToyStudio;
const member = (person: string) => appRouter.createCaller({ ...studio.context, person, role: "member" });

beforeAll(async () => {
  studio = await toyStudio();
});
afterAll(() => studio.close());

test("a member cannot grant access, reach beyond the folder, or destroy for good", async () => {
  const ben = member("Ben");
  const { projectId } = await studio.project();
  const connection = { name: "crm", kind: "sqlite", file: "crm.db" } as const;
  const webhook = "https://chat.example/hook";
  const calls = await Promise.allSettled([
    ben.people.add({ name: "Eve", role: "admin" }),
    ben.people.renew({ name: "Ann" }),
    ben.people.revoke({ name: "Ann" }),
    ben.people.setRole({ name: "Ann", role: "admin" }),
    ben.connections.save({ connection }),
    ben.connections.test({ connection }),
    ben.connections.remove({ name: "crm" }),
    ben.readTokens.create({ name: "Eve", grants: [{ zone: "staff" }] }),
    ben.readTokens.revoke({ tokenId: "any" }),
    ben.cache.setLimit({ limitBytes: 0 }),
    ben.cache.cleanUp({ everything: true }),
    ben.projects.purge({ projectId }),
    ben.automation.set({ projectId, schedule: null, webhook }),
  ]);
  expect(calls).toMatchObject(calls.map(() => ({ reason: { code: "FORBIDDEN" } })));

  await studio.api.automation.set({ projectId, schedule: null, webhook });
  expect(await ben.automation.set({ projectId, schedule: null, webhook, onArrival: true })).toMatchObject({
    onArrival: true,
  });
  await studio.api.projects.remove({ projectId });
});

test("an admin cannot shut themselves out", async () => {
  await studio.api.people.add({ name: "Tester", role: "admin" });
  await expect(studio.api.people.revoke({ name: "TESTER" })).rejects.toThrow("your own");
  await expect(studio.api.people.setRole({ name: "Tester", role: "member" })).rejects.toThrow("your own");
});

test("answering, taking back, cancelling and deleting each carry the name of who did it", async () => {
  const { projectId, round } = await studio.project(numbers("a", [1, 3, 5]), node("review", "review", "a"));
  const { id: runId } = await member("Ann").runs.start({ projectId });
  const asked = await round();
  const question = asked.questions[0].id;
  await member("Ben").inbox.answer({ ...asked, answers: [{ question, answer: null }] });
  expect(await studio.api.decisions.list({ projectId })).toMatchObject([{ decidedBy: "Ben" }]);
  expect((await round()).questions[0].decidedBy).toBe("Ben");
  await member("Cy").decisions.remove({ projectId, question });
  await member("Dee").runs.cancel({ runId });
  await studio.settled(runId, ["cancelled"]);
  expect((await studio.api.runs.timeline({ runId })).map(({ message }) => message)).toEqual(
    expect.arrayContaining(["Revision 1 was started by Ann.", "Dee cancelled the run."]),
  );
  await member("Eli").projects.remove({ projectId });
  expect((await studio.api.people.audit({ limit: 2 })).entries).toMatchObject([
    { person: "Eli", deed: 'deleted the project "Toy"' },
    { person: "Cy", deed: 'took back a decision of Ben at "review" in "Toy"' },
  ]);
});

test("the timeline gives each person their own share of a round", async () => {
  const { run, round } = await studio.project(numbers("a", [1, 3]), node("review", "review", "a"));
  await run();
  const asked = await round();
  for (const [index, name] of ["Ann", "Ben"].entries())
    await member(name).inbox.answer({ ...asked, answers: [{ question: asked.questions[index].id, answer: null }] });
  await studio.settled(asked.runId, ["done"]);
  expect((await studio.api.runs.timeline(asked)).map(({ message }) => message)).toContain(
    "Ann answered 1 question. Ben answered 1 question.",
  );
});

test("an upload that is replaced or removed leaves a name, and a deleted project keeps its own until it is purged", async () => {
  const { projectId } = await studio.project();
  const send = (person: string, name: string) => {
    const request = new Request("http://studio/", { method: "PUT", body: "n\n", headers: { "content-length": "2" } });
    return upload({ ...studio.context, person }, projectId, [name], request);
  };
  await send("Ann", "a.csv");
  await send("Ben", "a.csv");
  await send("Ann", "b.csv");
  await member("Cy").files.removeUpload({ projectId, path: "uploads:a.csv" });
  expect((await studio.api.people.audit({ limit: 2 })).entries).toMatchObject([
    { person: "Cy", deed: 'removed "uploads:a.csv" from "Toy"' },
    { person: "Ben", deed: 'replaced "uploads:a.csv" in "Toy"' },
  ]);
  await member("Cy").projects.remove({ projectId });
  await expect(member("Cy").files.removeUpload({ projectId, path: "uploads:" })).rejects.toThrow("no such project");
  expect(existsSync(join(studio.workspace.uploads(projectId), "b.csv"))).toBe(true);
});

test("a catalogue's note is its writer's, not that of whoever opened the catalogue first", async () => {
  writeIn(studio.folder, "vans.csv", "plate\nAB1\n");
  await studio.relayUntil(async () => (await member("Ann").catalogue.tables({})).length, "the catalogue");
  await member("Ben").catalogue.annotate({ table: "vans", description: "Leased" });
  expect(await studio.db.tableNote.findMany()).toMatchObject([{ editedBy: "Ben" }]);
});
