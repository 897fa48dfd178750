import { once } from "node:events";
import { createServer, type IncomingMessage, request, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import fc from "fast-check";
import { afterAll, beforeAll, beforeEach, expect, test, vi } from "vitest";
import { openWorkspace } from "@/activities/open-workspace";
import { Workspace } from "@/engine/workspace";
import type { Db } from "@/prisma/client";
import { Credentials } from "@/server/access/credentials";
import { Guard } from "@/server/access/guard";
import { People } from "@/server/access/people";
import { visitorIn } from "@/server/access/visitor";
import { MOST_WRONG_TOKENS } from "@/server/access/wrong-tokens";
import { newFolder, removeFolder } from "../support/folders";

// The guard as a proxy on the same machine meets it.

const ORIGIN = "https://sluice.example";
const folder = newFolder();
let db: Db;
let people: People;
let server: Server;
let port: number;
let guard: Guard;

beforeAll(async () => {
  db = await openWorkspace(new Workspace(folder));
  people = new People({ db, person: "tester" });
  server = createServer((incoming, response) => guard.answer(incoming, response)).listen(0, "127.0.0.1");
  await once(server, "listening");
  port = (server.address() as AddressInfo).port;
});
beforeEach(() => {
  guard = new Guard({ port, team: { listen: "127.0.0.1", origin: ORIGIN } }, new Credentials(async () => db), {
    async studio({ url, headers }, response) {
      response.write(visitorIn(new Headers(headers as never)).person);
      if (url !== "/endless") response.end();
    },
    delivery: async (_, response) => void response.end("delivery"),
  });
});
afterAll(async () => {
  server.closeAllConnections();
  server.close();
  await db.$disconnect();
  removeFolder(folder);
});

async function send(path: string, headers = {}, body?: string): Promise<IncomingMessage> {
  const method = body === undefined ? "GET" : "POST";
  return (await once(request({ host: "127.0.0.1", port, path, method, headers }).end(body), "response"))[0];
}

const bearer = (token: string) => ({ authorization: `Bearer ${token}` });
const statusOf = async (...args: Parameters<typeof send>) => (await send(...args)).resume().statusCode;
const signIn = async (token: string, next = "/") =>
  (await send("/sign-in", { accept: "text/html" }, `${new URLSearchParams({ token, next })}`)).resume();
const sessionOf = async (token: string) => ({ cookie: (await signIn(token)).headers["set-cookie"][0].split(";")[0] });

test("it answers to the public host or its own, and only to pages of the public origin", async () => {
  const ann = bearer(await people.add("Ann", "member"));
  for (const host of ["sluice.example", "Sluice.example:443", `127.0.0.1:${port}`])
    expect(await statusOf("/", { ...ann, host, origin: ORIGIN })).toBe(200);
  expect(await statusOf("/", { ...ann, host: "other.example", "x-forwarded-host": "sluice.example" })).toBe(403);
  for (const origin of ["http://sluice.example", `http://127.0.0.1:${port}`, "null"])
    expect(await statusOf("/sign-out", { ...ann, origin }, "")).toBe(403);
});

test("a session's cookie is secure and holds no token, and signing out or 30 days end it", async () => {
  const token = await people.add("Zoë O'Neil", "member");
  const { headers } = await signIn(` ${token}\n`, "/inbox?round=2");
  expect(headers.location).toBe(`${ORIGIN}/inbox?round=2`);
  expect(headers["set-cookie"][0]).toMatch(/^__Host-.*; HttpOnly; Secure/);
  const [here, elsewhere] = [await sessionOf(token), await sessionOf(token)];
  expect(await text(await send("/", here))).toBe("Zoë O'Neil");
  const kept = JSON.stringify([await db.person.findMany(), await db.session.findMany()]);
  expect(kept + here.cookie).not.toContain(token);
  expect(kept).not.toContain(here.cookie.split("=")[1]);

  await statusOf("/sign-out", here, "");
  expect([await statusOf("/", here), await statusOf("/", elsewhere)]).toEqual([401, 200]);
  vi.spyOn(Date, "now").mockReturnValue(Date.now() + 31 * 86_400_000);
  expect(await statusOf("/", elsewhere)).toBe(401);
});

test("signing in leads only to the studio's own pages, and its form takes no markup", async () => {
  const token = await people.add("Bo", "member");
  const pieces = fc.constantFrom("/", "\\", "//", "other.example", "https:", "blob:", ORIGIN, "@", "\r\n", "é", "..");
  await fc.assert(
    fc.asyncProperty(fc.array(pieces, { maxLength: 4 }), async (next) => {
      expect((await signIn(token, next.join(""))).headers.location).toMatch(/^https:\/\/sluice\.example\//);
    }),
    { numRuns: 40, examples: [[["blob:", ORIGIN, "/"]], [["//", "other.example"]]] },
  );
  const page = await text(await send(`/a'b?c="><b>`, { accept: "text/html" }));
  expect(page).toContain('value="/a&#39;b?c=%22%3E%3Cb%3E"');
  expect(await statusOf("/sign-in", {}, "x".repeat(30_000))).toBe(413);
});

test.each(["revoke", "renew"] as const)("to %s a token ends its sessions and downloads, for good", async (deed) => {
  const token = await people.add(deed, "admin");
  const callers = [bearer(token), await sessionOf(token)];
  const downloads = await Promise.all(callers.map((headers) => send("/endless", headers)));
  const ends = Promise.allSettled(downloads.map((download) => text(download)));
  await people[deed](deed.toUpperCase());
  for (const headers of callers) expect(await statusOf("/", headers)).toBe(401);
  expect(await ends).toMatchObject([{ status: "rejected" }, { status: "rejected" }]);

  expect(await statusOf("/", bearer(await people.renew(deed)))).toBe(200);
  for (const headers of callers) expect(await statusOf("/", headers)).toBe(401);
});

test("a monitoring token opens health and metrics, and nothing else", async () => {
  const token = await people.add("Prometheus", "monitor");
  for (const path of ["/api/health", "/api/metrics?x=1"]) expect(await statusOf(path, bearer(token))).toBe(200);
  for (const path of ["/", "/api/projects", "/api/healthy", "/api/health/../projects", "/api/trpc/studio.info"])
    expect(await statusOf(path, bearer(token))).toBe(403);
  expect(await statusOf("/api/health", bearer(token), "")).toBe(403);
  expect((await signIn(token)).statusCode).toBe(403);
});

test("wrong tokens are limited for a minute, and good ones from the same address still get in", async () => {
  const logged = vi.spyOn(console, "error").mockReturnValue();
  const token = await people.add("Cy", "member");
  for (let turn = 0; turn < MOST_WRONG_TOKENS; turn++) expect(await statusOf("/", bearer("wrong"))).toBe(401);
  expect([await statusOf("/?token=wrong"), (await signIn("wrong")).statusCode]).toEqual([429, 429]);
  expect([await statusOf("/", bearer(token)), (await signIn(token)).statusCode]).toEqual([200, 303]);
  expect(logged).toHaveBeenCalledOnce();
  vi.spyOn(Date, "now").mockReturnValue(Date.now() + 60_000);
  expect(await statusOf("/", bearer("wrong"))).toBe(401);
});

test("a name is taken in any letter case, even once revoked, and is plain text on one line", async () => {
  await people.add("Dee  Lund ", "member");
  await people.revoke("Dee Lund");
  await expect(people.add("dee lund", "admin")).rejects.toThrow("already");
  for (const name of ["", "=1+1", "Ann (reused)", "a\nb", "Ann\u202E", "x".repeat(65)])
    await expect(people.add(name, "member")).rejects.toThrow("A name is up to 64");
  await expect(people.revoke("Nobody")).rejects.toThrow("nobody called");
});

test("someone who cannot sign in because the disk is full is told so", async () => {
  const token = await people.add("Ola", "admin");
  const starting = vi.spyOn(Credentials.prototype, "startSession");
  starting.mockRejectedValueOnce(new Error("database or disk is full"));
  vi.spyOn(console, "error").mockImplementationOnce(() => {});
  expect(await text(await send("/sign-in", {}, `token=${token}`))).toContain("The disk is full.");
});
