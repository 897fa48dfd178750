import { afterAll, beforeAll, expect, test } from "vitest";
import { appRouter } from "@/server/router";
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

test("a catalogue's note is its writer's, not that of whoever opened the catalogue first", async () => {
  writeIn(studio.folder, "vans.csv", "plate\nAB1\n");
  await studio.relayUntil(async () => (await member("Ann").catalogue.tables({})).length, "the catalogue");
  await member("Ben").catalogue.annotate({ table: "vans", description: "Leased" });
  expect(await studio.db.tableNote.findMany()).toMatchObject([{ editedBy: "Ben" }]);
});
