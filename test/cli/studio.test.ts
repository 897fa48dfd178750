import { existsSync, readFileSync, statSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { newFolder, removeFolder, writeIn } from "../support/folders";
import { TestStudio } from "../support/studio";

const folder = newFolder();
let studio: TestStudio;

beforeAll(async () => {
  studio = await TestStudio.start(folder);
});
afterAll(async () => {
  await studio?.stop();
  removeFolder(folder);
});

/** Unlike `fetch`, this sends whatever headers it is given. */
function statusOf(path: string, headers: Record<string, string>, method = "GET") {
  return new Promise((resolve, reject) => {
    request(studio.origin + path, { method, headers, agent: false }, (response) =>
      resolve(response.resume().statusCode),
    )
      .on("error", reject)
      .end();
  });
}

async function call(method: string, path: string, body?: object) {
  const response = await studio.fetch(path, {
    method,
    ...(body && { body: JSON.stringify(body), headers: { "content-type": "application/json" } }),
  });
  return { status: response.status, body: await response.json() };
}

describe("the guard", () => {
  test.each([
    "/",
    "/projects",
    "/icon.svg",
    "/api/health",
    "/api/openapi.json",
    "/api/trpc/projects.list",
    "/_next/static/x.js",
  ])("%s needs the token", async (path) => {
    expect(await statusOf(path, {})).toBe(401);
    expect(await statusOf(`${path}?token=wrong`, { authorization: "Bearer wrong" })).toBe(401);
  });

  test("refuses a foreign Host or Origin, token or not", async () => {
    const authorization = `Bearer ${studio.token}`;
    expect(await statusOf("/api/health", { authorization, origin: studio.origin })).toBe(200);
    expect(await statusOf("/api/health", { authorization, host: "studio.example" })).toBe(403);
    for (const origin of ["http://studio.example", "http://127.0.0.1:1", "null"])
      expect(await statusOf("/api/health", { authorization, origin })).toBe(403);
  });

  test("moves the token to a cookie, which a page on another port cannot use", async () => {
    const response = await fetch(studio.address, { redirect: "manual" });
    expect(response.headers.get("location")).toBe(`${studio.origin}/`);
    const [cookie, ...attributes] = response.headers.get("set-cookie").split("; ");
    expect(attributes).toContain("HttpOnly");
    expect(await statusOf("/api/health", { cookie })).toBe(200);
    expect(await statusOf("/api/health", { cookie, "sec-fetch-site": "same-site", "sec-fetch-dest": "script" })).toBe(
      401,
    );
  });
});

test("only its owner can read the workspace, and a second studio on it is refused", async () => {
  expect([".sluice", ".sluice/token"].map((name) => statSync(join(folder, name)).mode & 0o077)).toEqual([0, 0]);
  await expect(TestStudio.start(folder)).rejects.toThrow("already running");
});

describe("the REST API", () => {
  test("describes itself and its host", async () => {
    expect((await call("GET", "/health")).body).toEqual({ host: "in-process" });
    const { body } = await call("GET", "/openapi.json");
    expect(Object.keys(body.paths)).toEqual(
      expect.arrayContaining(["/projects", "/projects/{projectId}/runs", "/runs/{runId}/log", "/questions"]),
    );
  });

  test("takes a script from an upload to a result", async () => {
    const nodes = [
      { id: "stock", type: "read-file", config: { path: "uploads:in/stock list.csv" } },
      { id: "signed", type: "approve", inputs: { table: "stock" } },
      { id: "out", type: "write-file", inputs: { table: "signed" }, config: { path: "rest/stock.csv" } },
    ];
    const project = `/projects/${(await call("POST", "/projects", { pipeline: { version: 1, name: "Scripted", nodes } })).body.id}`;
    expect(
      (await studio.fetch(`${project}/uploads/in/stock%20list.csv`, { method: "PUT", body: "item,units\nbolt,4\n" }))
        .status,
    ).toBe(200);
    const runId = (await call("POST", `${project}/runs`)).body.id;
    await studio.settled(runId, ["waiting"]);

    const [{ node, questions }] = (await call("GET", "/questions")).body;
    const answers = (answer: unknown) => ({ node, answers: [{ question: questions[0].id, answer }] });
    expect((await call("POST", `/runs/${runId}/answers`, answers({ nonsense: 1 }))).status).toBe(400);
    expect((await call("POST", `/runs/${runId}/answers`, answers({ approved: true }))).body).toEqual({ open: 0 });
    await studio.settled(runId, ["done"]);

    expect(readFileSync(join(folder, "rest/stock.csv"), "utf8")).toContain("bolt,4");
    expect((await call("GET", `${project}/runs?limit=1`)).body).toMatchObject([
      { id: runId, revision: 1, startedBy: "tester" },
    ]);
    expect((await call("GET", `/runs/${runId}/log?node=stock`)).body[0]).toMatchObject({ attempt: 1, level: "start" });
    expect((await call("POST", `${project}/runs`, { force: ["stok"] })).body.message).toContain('"stok"');
    expect((await call("GET", `${project}/decisions`)).body).toMatchObject([{ node: "signed", decidedBy: "tester" }]);
  });

  test("refuses a stale save, a malformed pipeline, an invalid run and an oversized request", async () => {
    const project = `/projects/${await studio.project([])}`;
    const save = (nodes: unknown) => call("PUT", `${project}/pipeline`, { base: 1, pipeline: { version: 1, nodes } });
    expect((await save("none")).status).toBe(400);
    expect((await save([{ id: "unfinished", type: "read-file" }])).status).toBe(200);
    expect((await save([])).status).toBe(409);
    expect((await call("POST", `${project}/runs`)).body.message).toBe(
      'Node "unfinished", setting "path": This setting needs a value.',
    );
    expect((await call("GET", "/projects/absent/pipeline")).status).toBe(404);

    const authorization = `Bearer ${studio.token}`;
    expect(await statusOf(`/api${project}/pipeline`, { authorization, "content-length": "99999999" }, "PUT")).toBe(413);
    expect(
      await statusOf(`/api${project}/uploads/big.csv`, { authorization, "content-length": "99999999999" }, "PUT"),
    ).toBe(413);
    expect((await studio.fetch(`${project}/uploads/..%2F..%2Fstray`, { method: "PUT", body: "x" })).status).toBe(400);
    expect(existsSync(join(folder, ".sluice/stray"))).toBe(false);
    await studio.fetch(`${project}/uploads/in/a.csv`, { method: "PUT", body: "x" });
    expect((await studio.fetch(`${project}/uploads/in`, { method: "PUT", body: "x" })).status).toBe(400);
  });
});

test("a file node cannot reach the workspace, and fails alone", async () => {
  writeIn(folder, "fine.csv", "a\n1\n");
  const read = (id: string, path: string) => ({ id, type: "read-file", config: { path } });
  const { nodes } = await studio.run(await studio.project([read("fine", "fine.csv"), read("nosy", ".sluice/token")]));
  expect(nodes).toMatchObject([
    { id: "fine", status: "done" },
    { id: "nosy", status: "failed", error: expect.stringContaining("belongs to the workspace") },
  ]);
});
