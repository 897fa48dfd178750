import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { invite, readInvitation } from "@/engine/fleet/invitation";
import { Roster } from "@/engine/fleet/roster";
import { Store } from "@/engine/store";
import { chromiumForTests } from "@/scripts/test-chromium";
import { expectAccessible, screenshot } from "../support/browser";
import { clusterGate } from "../support/cluster-gate";
import { newFolder, removeFolder, writeIn } from "../support/folders";
import { TestStudio, until } from "../support/studio";
import { startTemporalServer } from "../support/temporal-server";
import { TestWorker } from "../support/worker";

// One story, in order: a studio on a guarded cluster, whose store is the only thing that the other machine sees.

const root = newFolder();
const [folder, store, elsewhere] = ["office/data", "share/store", "elsewhere"].map((path) => join(root, path));
let server: Awaited<ReturnType<typeof startTemporalServer>>;
let gate: Awaited<ReturnType<typeof clusterGate>>;
let studio: TestStudio;
let worker: TestWorker;

const options = (env = {}, workspace = join(elsewhere, ".sluice")) => ({
  args: ["--workspace", workspace, "--name", "annex", "--jobs", "1"],
  env: { ...gate.credentials, ...env },
});
const fleet = async () => (await studio.fetch("/workers")).json();
const metrics = async () => (await (await studio.fetch("/metrics")).text()).split("\n");

function installPlugIn(base: string, name: string) {
  cpSync("examples/plug-in", join(base, name), { recursive: true });
  writeIn(base, ".sluice/config.json", JSON.stringify({ plugIns: [`./${name}`] }));
}

beforeAll(async () => {
  writeIn(folder, "products.csv", "item,barcode\nbolt,4006381333931\nnut,4006381333932\n");
  installPlugIn(folder, "warehouse");
  installPlugIn(elsewhere, "copy-of-warehouse");
  mkdirSync(store, { recursive: true });
  symlinkSync(store, join(folder, ".sluice/store"));
  server = await startTemporalServer("team");
  gate = await clusterGate(server.host.address, root);
  const env = { ...gate.credentials, TEMPORAL_ADDRESS: gate.address, TEMPORAL_NAMESPACE: "team" };
  studio = await TestStudio.start(folder, { temporal: true, args: ["--jobs", "0"], env });
});
afterAll(async () => {
  await Promise.all([worker?.stop(), studio?.stop()]);
  gate?.close();
  await server?.stop();
  removeFolder(root);
});

async function refusal(...given: Parameters<typeof options>) {
  const refused = new TestWorker(store, options(...given));
  expect(await refused.exited).toBe(2);
  return refused.stderr;
}

test("a worker is refused with the reason", async () => {
  expect(await refusal({ TEMPORAL_API_KEY: "stale" })).toContain("Check TEMPORAL_API_KEY.");
  installPlugIn(join(root, "edited"), "warehouse");
  appendFileSync(join(root, "edited/warehouse/index.js"), "\n// Edited.\n");
  expect(await refusal({}, join(root, "edited/.sluice"))).toContain('plug-in "./warehouse" differs');
  expect((await fleet()).refused).toMatchObject([{ name: "annex", reason: expect.stringContaining("differs") }]);
});

test("a run waits, visibly, until a worker joins that sees only the store", async () => {
  const projectId = await studio.project([
    { id: "products", type: "read-file", config: { path: "products.csv" } },
    { id: "checked", type: "check-barcodes", inputs: { table: "products" }, config: { column: "barcode" } },
    { id: "names", type: "sql", inputs: { tables: "checked" }, config: { query: "select item from products" } },
    { id: "out", type: "write-file", inputs: { table: "names" }, config: { path: "right.jsonl" } },
  ]);
  const { id: runId } = await studio.api.runs.start.mutate({ projectId });
  const browser = await chromium.launch({ executablePath: await chromiumForTests() });
  onTestFinished(() => browser.close());
  const page = await (await browser.newContext({ viewport: { width: 1280, height: 720 } })).newPage();
  await page.goto(`${studio.origin}/workspace?token=${studio.token}`);
  const notice = page.getByRole("status", { name: "Workers" });
  await notice.getByText("1 run is waiting. No worker has joined this studio.").waitFor({ timeout: 60_000 });
  expect(await metrics()).toEqual(expect.arrayContaining(["sluice_runs_without_worker 1", "sluice_workers 0"]));
  await expectAccessible(page);
  await screenshot(page, "no worker");

  worker = await TestWorker.start(store, options());
  expect((await studio.settled(runId)).status).toBe("done");
  expect(readFileSync(join(folder, "right.jsonl"), "utf8")).toBe('{"item":"bolt"}\n');
  const log = await studio.api.runs.log.query({ runId, node: "checked" });
  expect(log.map(({ message }) => message)).toContain("Ran on the worker annex.");
  await page.getByRole("row", { name: /annex Ready .* 2 jobs/ }).waitFor();
  expect(await notice.count()).toBe(0);
  await page.emulateMedia({ colorScheme: "dark" });
  await screenshot(page, "workers");

  const pids = [worker.process.pid, ...worker.descendants().map(({ pid }) => pid)];
  expect(execFileSync("lsof", ["-nP", "-w", "-p", pids.join()], { encoding: "utf8" })).not.toContain(folder);
  expect(await metrics()).toEqual(
    expect.arrayContaining([
      "sluice_healthy 1",
      "sluice_workers 1",
      "sluice_workers_refused 0",
      'sluice_runs{status="done"} 1',
      "# TYPE sluice_worker_jobs_done_total counter",
      'sluice_worker_jobs_done_total{worker="annex"} 2',
    ]),
  );
  expect((await metrics()).join()).not.toContain("last_failure");
});

test("a worker that was pointed at another Temporal server is listed as cut off", async () => {
  const invitation = await readInvitation(new Store(store));
  // A queue that no studio polls is what such a worker finds.
  const astray = new Store(join(root, "astray"));
  await invite(astray, { ...invitation, payloadKey: "00".repeat(32) });
  const lost = await TestWorker.start(astray.root, options());
  onTestFinished(() => lost.stop());
  const fault = await until(async () => (await new Roster(astray).joined())[0]?.fault, "its fault");
  expect(fault).toBe(`The studio does not use the Temporal server at ${gate.address}.`);
});

test("the cluster's key is neither shown nor stored", async () => {
  const shown = JSON.stringify([await studio.api.studio.info.query(), await readInvitation(new Store(store))]);
  expect(shown).toContain(gate.address);
  expect(shown).not.toContain(gate.credentials.TEMPORAL_API_KEY);
});

test("a worker leaves when the studio becomes another release", async () => {
  const invitation = await readInvitation(new Store(store));
  await invite(new Store(store), { ...invitation, code: { ...invitation.code, release: "9.0.0+0a1b2c3d" } });
  expect(await worker.exited).toBe(2);
  expect(worker.stderr).toContain(`This worker is Sluice ${invitation.code.release}, and the studio is 9.0.0+0a1b2c3d`);
  expect((await fleet()).workers).toMatchObject([{ isStudio: true, slots: 0 }]);
});

test("the health route fails, with the cause, when Temporal is out of reach", async () => {
  expect(await (await studio.fetch("/health")).json()).toEqual({ host: "temporal" });
  gate.close();
  await until(async () => (await studio.fetch("/health")).status === 503, "the fault to show");
  expect((await (await studio.fetch("/health")).json()).message).toBe(`Temporal does not answer at ${gate.address}.`);
});
