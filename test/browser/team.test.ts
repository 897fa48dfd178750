import { execFile } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:https";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import { type Browser, chromium, type Page } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { chromiumForTests } from "@/scripts/test-chromium";
import { expectAccessible, screenshot } from "../support/browser";
import { certificateIn } from "../support/certificate";
import { newFolder, removeFolder, writeIn } from "../support/folders";
import { SLUICE, TestStudio, until } from "../support/studio";

// A studio that serves a team with its own TLS, on a second address of this machine.

const ADDRESS = "127.0.0.2";
const LAUNCH_TOKEN = "from-when-it-served-one-person";
const [folder, keys] = [newFolder(), newFolder()];
const { tlsCert, tlsKey } = certificateIn(keys, ADDRESS);
let studio: TestStudio;
let browser: Browser;

beforeAll(async () => {
  writeIn(folder, ".sluice/token", LAUNCH_TOKEN);
  studio = await TestStudio.start(folder, { args: ["--listen", ADDRESS, "--tls-cert", tlsCert, "--tls-key", tlsKey] });
  browser = await chromium.launch({ executablePath: await chromiumForTests() });
});
afterAll(async () => {
  await browser?.close();
  await studio?.stop();
  for (const each of [folder, keys]) removeFolder(each);
});

/** Trusts only the certificate that is in the file now. */
async function call(token: string, path: string, body?: object, extra = {}) {
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json", ...extra };
  const options = { method: body ? "POST" : "GET", headers, ca: readFileSync(tlsCert), agent: false };
  const [response] = await once(request(`${studio.origin}/api${path}`, options).end(JSON.stringify(body)), "response");
  const answer = await text(response);
  const isJson = response.headers["content-type"].includes("json");
  return { status: response.statusCode, text: answer, body: isJson && JSON.parse(answer) };
}

async function sluicePeople(...args: string[]) {
  const command = [SLUICE, "people", ...args, "--workspace", join(folder, ".sluice")];
  return (await promisify(execFile)(process.execPath, command)).stdout.trim();
}

async function visit(address: string, colorScheme: "light" | "dark") {
  const context = await browser.newContext({
    viewport: { width: 1280, height: 720 },
    colorScheme,
    ignoreHTTPSErrors: true,
  });
  context.setDefaultTimeout(60_000);
  const page = await context.newPage();
  await page.goto(address);
  return page;
}

async function signIn(page: Page, token: string) {
  await page.getByLabel("Your token").fill(token);
  await page.keyboard.press("Enter");
}

test("whoever starts it is its first admin, and the launch token opens nothing", async () => {
  expect(studio.origin).toMatch(/^https:\/\/127\.0\.0\.2:\d+$/);
  expect((await call(studio.token, "/people")).body).toMatchObject([{ name: "tester", role: "admin" }]);
  expect((await call(LAUNCH_TOKEN, "/people")).status).toBe(401);
  expect((await call(studio.token, "/openapi.json")).body.servers).toEqual([{ url: `${studio.origin}/api` }]);
});

test("a token from the command works at once, under its own name whatever the client claims, until it is revoked", async () => {
  const token = await sluicePeople("add", "Zoë Lund");
  const claim = { "x-sluice-visitor": encodeURIComponent(JSON.stringify({ person: "tester", role: "admin" })) };
  const post = (path: string, body: object) =>
    call(token, path, { ...body, person: "tester", decidedBy: "tester" }, claim);
  expect((await post("/people", { name: "Eve" })).status).toBe(403);

  writeIn(folder, "stock.csv", "item\nbolt\n");
  const nodes = [
    { id: "stock", type: "read-file", config: { path: "stock.csv" } },
    { id: "signed", type: "approve", inputs: { table: "stock" } },
  ];
  const project = `/projects/${(await post("/projects", { pipeline: { version: 1, name: "Stock", nodes } })).body.id}`;
  const runId = (await post(`${project}/runs`, {})).body.id;
  const { node, questions } = await until(async () => (await call(token, "/questions")).body[0], "the approval");
  await post(`/runs/${runId}/answers`, { node, answers: [{ question: questions[0].id, answer: { approved: true } }] });
  expect((await call(token, `${project}/revisions`)).body).toMatchObject([{ author: "Zoë Lund" }]);
  expect((await call(token, `/runs/${runId}`)).body.startedBy).toBe("Zoë Lund");
  expect((await call(studio.token, `${project}/decisions.csv`)).text).toContain("Zoë Lund");

  const renewed = (await call(studio.token, `/people/${encodeURIComponent("Zoë Lund")}/token`, {})).body.token;
  expect([(await call(token, "/projects")).status, (await call(renewed, "/projects")).status]).toEqual([401, 200]);
  await sluicePeople("revoke", "zoë lund");
  expect((await call(renewed, "/projects")).status).toBe(401);
});

test("an admin adds someone, who signs in and out, and is turned out of an open page when revoked", async () => {
  const admin = await visit(`${studio.origin}/people?token=${studio.token}`, "light");
  await admin.getByRole("button", { name: "Add a person" }).click();
  await admin.getByLabel("Name").fill("Ben Adeyemi");
  await screenshot(admin, "people adding");
  await admin.getByRole("button", { name: "Make their token" }).click();
  const token = await admin.getByRole("textbox", { name: "Token", exact: true }).inputValue();
  await screenshot(admin, "people token");
  await admin.getByRole("button", { name: "Done" }).click();
  await expectAccessible(admin);
  await screenshot(admin, "people light");

  const ben = await visit(`${studio.origin}/people`, "dark");
  await signIn(ben, "mistyped");
  expect(await ben.getByRole("alert").textContent()).toContain("not valid");
  await expectAccessible(ben);
  await screenshot(ben, "sign-in dark");
  await signIn(ben, token);
  await ben.getByRole("button", { name: "Signed in as Ben Adeyemi" }).waitFor();
  await ben.getByText("added Ben Adeyemi as member").waitFor();
  expect(await ben.getByRole("button", { name: /Add a person|Revoke/ }).count()).toBe(0);
  await screenshot(ben, "people dark");

  await admin
    .getByRole("row", { name: /^Ben Adeyemi/ })
    .getByRole("button", { name: "Revoke" })
    .click();
  await admin.getByRole("button", { name: "Revoke the token" }).click();
  await ben.getByRole("heading", { name: "Sign in to Sluice" }).waitFor();

  await admin.getByRole("button", { name: "Signed in as tester" }).click();
  await admin.getByRole("menuitem", { name: "Sign out" }).click();
  await admin.getByRole("heading", { name: "Sign in to Sluice" }).waitFor();
  await screenshot(admin, "sign-in light");
  expect((await admin.request.get(`${studio.origin}/api/people`)).status()).toBe(401);
});

test("a renewed certificate is taken up without a restart", async () => {
  certificateIn(keys, ADDRESS);
  expect((await until(() => call(studio.token, "/health"), "the new certificate")).status).toBe(200);
});
