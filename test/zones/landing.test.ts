import { generateKeyPairSync, type KeyObject, sign } from "node:crypto";
import { appendFileSync, closeSync, existsSync, mkdirSync, openSync, rmSync, symlinkSync, writeSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { Landing } from "@/activities/landing/landing";
import { DISK_FULL } from "@/core/errors";
import { cleanUpNow } from "@/engine/cache/policy";
import { digestText } from "@/engine/digest";
import { RawZone } from "@/engine/zones/raw";
import { checkedPublicKey, encodedSignature, signatureFault } from "@/engine/zones/signatures";
import { recordsIn } from "@/prisma/claims";
import { downloadArrival, landFile } from "@/server/zones/files";
import { testFolder, writeIn } from "../support/folders";
import { toyStudio } from "../support/toy-studio";

const MARCH = "item,stock\nbolt,4\nnut,9\n";
const APRIL = "item,stock\nbolt,3\nnut,9\nwasher,20\n";

const pem = (key: KeyObject) => key.export({ type: "spki", format: "pem" }).toString();

async function open(source: object = {}) {
  const studio = await toyStudio();
  onTestFinished(() => studio.close());
  mkdirSync(join(studio.folder, "in"));
  await studio.api.landing.addSource({ name: "depot", ...source });
  const start = () => new Landing(studio.context, studio.runJob, new AbortController().signal);
  let [landing, ahead] = [start(), 0];
  const raw = new RawZone(studio.workspace.root);
  return {
    ...studio,
    raw,
    /** A turn of the worker, this many seconds later. */
    after(seconds: number) {
      ahead += seconds * 1000;
      return landing.turn(Date.now() + ahead);
    },
    sweep: () => landing.sweep(Date.now() + 2 * 3_600_000),
    restart() {
      landing = start();
    },
    send(name: string, body: string, headers = {}, to = "depot") {
      const init = { method: "PUT", body, headers: { "content-length": String(body.length), ...headers } };
      return landFile(studio.context, to, name.split("/"), new Request("http://127.0.0.1/", init));
    },
    arrivals: async () => (await studio.api.landing.arrivals({})).arrivals.reverse(),
    checksums: async () => (await raw.versions("depot")).map(({ checksum }) => checksum),
    waiting: async () => (await studio.api.landing.sources())[0].waiting,
  };
}

test("an altered signed file is quarantined, as is an unsigned or unreadable one; the rest form a batch", async () => {
  const { publicKey, privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  const signed = (text: string) => ({
    "Sluice-Signature": sign("sha256", Buffer.from(text), privateKey).toString("base64"),
  });
  const studio = await open({ publicKey: pem(publicKey) });
  await studio.send("stock.csv", MARCH, signed(MARCH));
  await studio.send("north/stock.csv", APRIL, signed(APRIL));
  await studio.send("stock.csv", MARCH.replace("4", "5"), signed(MARCH));
  await studio.send("stock.csv", MARCH);
  await studio.send("orders.json", '[{"a": 1', signed('[{"a": 1'));
  await studio.send("memo.exe", MARCH, signed(MARCH));
  await studio.after(3);

  const arrivals = await studio.arrivals();
  expect(arrivals).toMatchObject([
    { status: "raw", source: "depot", via: "api", checksum: digestText(MARCH), signedBy: expect.any(String) },
    { status: "raw", batch: arrivals[0].batch },
    { status: "quarantined", reason: expect.stringContaining("altered after it was signed"), signedBy: null },
    { status: "quarantined", reason: expect.stringContaining("no signature") },
    { status: "quarantined", reason: expect.stringContaining("cannot be read") },
    { status: "quarantined", reason: expect.stringContaining("not read as tables") },
  ]);
  expect(await studio.checksums()).toEqual([MARCH, APRIL].map(digestText));

  // Bytes go only when nothing else needs them: the unsigned copy has those of a raw file.
  for (const { id } of arrivals.slice(2, 4)) await studio.api.landing.discard({ arrivalId: id });
  await expect(studio.api.landing.discard({ arrivalId: arrivals[0].id })).rejects.toThrow("no such file in quarantine");
  await studio.sweep();
  expect(arrivals.map(({ checksum }) => existsSync(studio.raw.path(checksum)))).toEqual([
    true,
    true,
    false,
    true,
    true,
    true,
  ]);
  await expect(studio.api.landing.removeSource({ name: "depot" })).rejects.toThrow("has files");
});

test.each([
  ["sha256", generateKeyPairSync("rsa", { modulusLength: 2048 })],
  ["sha256", generateKeyPairSync("ec", { namedCurve: "P-384" })],
  [null, generateKeyPairSync("ed25519")],
])("signatures are checked for each kind of key (%#)", async (digest, { publicKey, privateKey }) => {
  const [key, file] = [checkedPublicKey(pem(publicKey)), writeIn(testFolder(), "stock.csv", MARCH)];
  const signature = sign(digest, Buffer.from(MARCH), privateKey);
  const wrapped = Buffer.from(signature.toString("base64").replace(/.{64}/g, "$&\n"));
  for (const form of [signature, wrapped])
    expect(await signatureFault(file, key, encodedSignature(form))).toBeUndefined();
  for (const wrong of [signature.subarray(1), Buffer.from("x"), sign(digest, Buffer.from(APRIL), privateKey)])
    expect(await signatureFault(file, key, encodedSignature(wrong))).toContain("does not match");
  expect(() => checkedPublicKey(privateKey.export({ type: "pkcs8", format: "pem" }).toString())).toThrow("private key");
});

test("a signature that cannot be checked quarantines its file, and holds up no other", async () => {
  const { publicKey, privateKey } = generateKeyPairSync("ed25519");
  const studio = await open({ publicKey: pem(publicKey) });
  for (const text of [MARCH, APRIL])
    await studio.send("stock.csv", text, {
      "Sluice-Signature": sign(null, Buffer.from(text), privateKey).toString("base64"),
    });
  const unreadable = studio.raw.path(digestText(MARCH));
  rmSync(unreadable);
  mkdirSync(unreadable);
  await studio.after(3);
  expect(await studio.arrivals()).toMatchObject([
    { status: "quarantined", reason: expect.stringContaining("could not be checked"), signedBy: null },
    { status: "raw" },
  ]);
});

test("a file that finds the disk full is not quarantined, and is taken once there is room", async () => {
  const studio = await open();
  await studio.send("stock.csv", MARCH);
  const onFullDisk = new Landing(
    studio.context,
    async () => ({ status: "failed", error: DISK_FULL }),
    new AbortController().signal,
  );
  await onFullDisk.turn(Date.now() + 3000);
  expect((await studio.api.landing.sources())[0].fault).toBe(DISK_FULL);
  await studio.after(3);
  expect(await studio.arrivals()).toMatchObject([{ status: "raw" }]);
});

test("a half-written file waits, while it grows and while its writer holds it open", async () => {
  const studio = await open({ folder: "in" });
  const file = writeIn(studio.folder, "in/stock.csv", APRIL.slice(0, 12));
  writeIn(studio.folder, "in/next.csv.part", MARCH);
  await studio.after(0);
  appendFileSync(file, APRIL.slice(12, 18));
  await studio.after(60);
  expect(await studio.waiting()).toEqual([
    { name: "stock.csv", reason: expect.stringContaining("not changed for 10 s") },
  ]);

  const writer = openSync(file, "a");
  if (process.platform === "linux") {
    await studio.after(60);
    expect(await studio.waiting()).toEqual([{ name: "stock.csv", reason: "It is still being written." }]);
  }
  expect(await studio.arrivals()).toEqual([]);
  writeSync(writer, APRIL.slice(18));
  closeSync(writer);
  await studio.after(0);
  await studio.after(11);
  expect(await studio.checksums()).toEqual([digestText(APRIL)]);

  studio.restart();
  await studio.after(0);
  await studio.after(60);
  expect(await studio.arrivals()).toMatchObject([{ via: "folder", status: "raw" }]);
});

test("a watched file waits for its marker and signature, and no link leads out of the folder", async () => {
  const { publicKey, privateKey } = generateKeyPairSync("ed25519");
  const studio = await open({ folder: "in", needsMarker: true, publicKey: pem(publicKey) });
  writeIn(studio.folder, "in/stock.csv", MARCH);
  symlinkSync(writeIn(testFolder(), "elsewhere.csv", MARCH), join(studio.folder, "in/link.csv"));
  await studio.after(0);
  await studio.after(11);
  expect((await studio.waiting())[1].reason).toContain("stock.csv.done");
  for (const name of ["stock", "link"]) writeIn(studio.folder, `in/${name}.csv.done`, "");
  await studio.after(1);
  expect((await studio.waiting())[1].reason).toContain("stock.csv.sig");
  await studio.after(60);
  expect(await studio.waiting()).toEqual([
    { name: "link.csv", reason: expect.stringContaining("outside the studio's folder") },
  ]);

  writeIn(studio.folder, "in/stock.csv.sig", sign(null, Buffer.from(MARCH), privateKey));
  await studio.after(0);
  await studio.after(11);
  const arrivals = await studio.arrivals();
  expect(arrivals).toMatchObject([{ status: "quarantined" }, { status: "raw" }]);
  await expect(studio.api.landing.retry({ arrivalId: arrivals[0].id })).rejects.toThrow("A later version");
  await expect(studio.api.landing.changeSource({ name: "depot", folder: ".." })).rejects.toThrow("outside");
});

test("an upload that is cut short or misnamed leaves no trace", async () => {
  const studio = await open();
  expect((await studio.send("stock.csv", MARCH, { "content-length": "999" })).status).toBe(400);
  for (const name of ["../stock.csv", "a//b.csv", "stock.csv.sig"])
    expect((await studio.send(name, MARCH)).status).toBe(400);
  expect((await studio.send("stock.csv", MARCH, {}, "nobody")).status).toBe(404);
  expect(await studio.arrivals()).toEqual([]);
});

test("an arrival starts the pipelines that read it, once, whatever crashed; every version outlasts clean-up", async () => {
  const studio = await open();
  const filling = (name: string, config = {}) =>
    studio.project(
      { id: "raw", type: "read-raw", config },
      { id: "out", type: "zone", inputs: { table: "raw" }, config: { name } },
    );
  const [reader, other, manual] = [
    await filling("stock"),
    await filling("orders", { include: ["orders.*"] }),
    await filling("by hand"),
  ];
  for (const { projectId } of [reader, other])
    await studio.api.automation.set({ projectId, schedule: null, webhook: null, onArrival: true });
  const runs = () => studio.db.run.findMany({ where: { trigger: "arrival" }, orderBy: { startedAt: "asc" } });

  await studio.send("stock.csv", MARCH);
  const add = RawZone.prototype.add;
  vi.spyOn(RawZone.prototype, "add").mockImplementationOnce(async function (...given) {
    await add.apply(this, given);
    throw new Error("The power went.");
  });
  await studio.after(3);
  expect((await studio.api.landing.sources())[0]).toMatchObject({ fault: "The power went.", landed: 1 });
  studio.restart();
  for (const _ of [1, 2, 3]) await studio.after(3);
  expect(await runs()).toMatchObject([{ projectId: reader.projectId }]);
  await studio.settled((await runs())[0].id, ["done"]);
  await manual.run();

  await studio.send("STOCK.csv", APRIL);
  await studio.send("stock.csv", APRIL);
  await studio.after(3);
  expect(await studio.api.zones.list()).toMatchObject([
    { name: "by hand", freshness: "behind", why: "New data has arrived since." },
    { name: "stock", freshness: "behind", rows: 2 },
  ]);
  await studio.after(1);
  await studio.settled((await runs())[1].id, ["done"]);
  expect(await studio.api.zones.list()).toMatchObject([{ freshness: "behind" }, { freshness: "current", rows: 3 }]);
  expect((await studio.arrivals()).map(({ status }) => status)).toEqual(["raw", "raw", "repeat"]);

  await manual.edit(
    { id: "raw", type: "read-raw" },
    { id: "out", type: "zone", inputs: { table: "raw" }, config: { name: "renamed" } },
  );
  await manual.run();
  expect((await studio.api.zones.list())[0]).toMatchObject({
    name: "by hand",
    why: "Its pipeline no longer fills it.",
  });

  await cleanUpNow(studio.workspace, recordsIn(studio.db), 0);
  await studio.sweep();
  const { arrivals } = await studio.api.zones.rawVersions({ source: "depot", name: "stock.csv" });
  const texts = arrivals.map(async ({ id }) => (await downloadArrival(studio.context, id)).text());
  expect(await Promise.all(texts)).toEqual([APRIL, MARCH]);

  const found = await studio.relayUntil(async () => {
    await studio.api.catalogue.status({ source: "raw-versions" });
    const { hits } = await studio.api.catalogue.search({ source: "raw-versions", query: "bolt" });
    return hits.length === 2 && hits;
  }, "the catalogue");
  expect(found.map(({ table }) => table).sort()).toEqual(["stock", "stock@1"]);
  await studio.relayUntil(
    async () => !(await studio.api.catalogue.status({ source: "raw-versions" })).refreshing,
    "rest",
  );
});

test("a second node of a pipeline does not replace what a zone's readers get, and a renamed node keeps its zone", async () => {
  const studio = await open();
  writeIn(studio.folder, "stock.csv", APRIL);
  const read = { id: "stock", type: "read-file", config: { path: "stock.csv" } };
  const zone = (id: string, config = {}) => ({ id, type: "zone", inputs: { table: "stock" }, config });
  const rules = [{ function: "lambda x : x.stock > 10" }];
  const project = await studio.project(read, zone("some", { rules }));
  await project.run();
  await project.edit(read, zone("few", { rules }));
  expect((await project.run()).status).toBe("done");

  await project.edit(read, zone("few", { rules }), zone("all"));
  expect((await project.run()).status).toBe("failed");
  expect(await studio.api.zones.list()).toMatchObject([{ name: "stock", rows: 1 }]);
});
