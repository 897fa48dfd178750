import { setTimeout as sleep } from "node:timers/promises";
import { saveConnection } from "@/engine/databases/connections";
import { Credentials } from "@/server/access/credentials";
import { appRouter } from "@/server/router";
import type { Studio } from "@/server/studio";
import { upload } from "@/server/upload";
import { landFile } from "@/server/zones/files";
import { CUSTOMERS, DELIVERIES, SIGN_OFF, STOCK, SUBNETWORK } from "./files";

type Api = ReturnType<typeof appRouter.createCaller>;

const PATIENCE_MS = 300_000;

/** Uses a running studio as a team would, until every table has a row. Gives a member's token. */
export async function fill(studio: Studio): Promise<string> {
  const api = appRouter.createCaller(studio);
  const { token } = await api.people.add({ name: "steward", role: "member" });
  await new Credentials(async () => studio.db).startSession(token);
  await linkCustomers(api);
  await awaitSignOff(api, studio);
  await takeDelivery(api, studio);
  await until(async () => {
    const { tables } = await api.catalogue.status({});
    return tables !== null && (await studio.db.run.count({ where: { status: "running" } })) === 0;
  });
  await api.catalogue.annotate({ table: "sources/crm", description: "The sales team's list.", tags: ["customers"] });
  await api.subnetworks.save({ node: SUBNETWORK, replace: false });
  await api.readTokens.create({ name: "Marketing", grants: [{ zone: "customers", pseudonymise: ["name"] }] });
  await api.cache.setLimit({ limitBytes: 5e9 });
  const connection = {
    name: "warehouse",
    kind: "postgres",
    host: "localhost",
    database: "sales",
    user: "reader",
  } as const;
  await saveConnection(studio.workspace, connection, "not a real password");
  await until(async () => (await studio.db.run.count({ where: { status: "running" } })) === 0);
  return token;
}

async function linkCustomers(api: Api): Promise<void> {
  const projectId = await project(api, "Untitled", CUSTOMERS);
  await api.projects.rename({ projectId, name: "Customers" });
  const { id: runId } = await api.runs.start({ projectId });
  await until(async () => {
    for (const { node, questions } of await api.inbox.list({ projectId })) {
      const answers = questions.flatMap(({ id, decided, suggestion }) =>
        decided ? [] : { question: id, answer: suggestion },
      );
      if (answers.length > 0) await api.inbox.answer({ runId, node, answers });
    }
    return (await api.runs.get({ runId })).status === "done";
  });
  // A decision that is taken back leaves an objection.
  const subject = { column: "city", values: ["Leeds", "Leed"] };
  const cluster = { projectId, node: "cities", kind: "value-cluster", subject, answer: { write: "Leeds", apart: [] } };
  await api.decisions.remove({ projectId, question: (await api.decisions.set(cluster)).question });
}

async function awaitSignOff(api: Api, studio: Studio): Promise<void> {
  const projectId = await project(api, "Sign-off", SIGN_OFF);
  await upload(studio, projectId, ["stock.csv"], sending(STOCK));
  const { id: runId } = await api.runs.start({ projectId });
  await until(async () => (await api.runs.get({ runId })).status === "waiting");
}

async function takeDelivery(api: Api, studio: Studio): Promise<void> {
  const projectId = await project(api, "Deliveries", DELIVERIES);
  await api.landing.addSource({ name: "depot" });
  await api.automation.set({ projectId, schedule: null, webhook: null, onArrival: true });
  // The API sets a schedule only on Temporal.
  await studio.db.schedule.create({ data: { projectId, cron: "0 6 * * 1", timeZone: "Europe/London" } });
  await landFile(studio, "depot", ["stock.csv"], sending(STOCK));
  await until(async () => (await api.runs.list({ projectId }))[0]?.status === "done");
}

async function project(api: Api, name: string, nodes: readonly object[]): Promise<string> {
  return (await api.projects.create({ pipeline: JSON.parse(JSON.stringify({ version: 1, name, nodes })) })).id;
}

function sending(body: string): Request {
  return new Request("http://localhost/", { method: "PUT", body, headers: { "content-length": `${body.length}` } });
}

async function until(holds: () => Promise<boolean>): Promise<void> {
  for (const deadline = Date.now() + PATIENCE_MS; !(await holds()); await sleep(200))
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${holds}`);
}
