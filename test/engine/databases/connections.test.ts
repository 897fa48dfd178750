import { spawnSync } from "node:child_process";
import { linkSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { type ServerConnection, tlsOf } from "@/core/connection";
import { listConnections, removeConnection, saveConnection, testConnection } from "@/engine/databases/connections";
import { Lab } from "../../support/lab";

const CRM: ServerConnection = { name: "crm", kind: "postgres", host: "localhost", database: "crm", user: "ann" };

test("keeps a password where only the owner can read it, and never lists it", async () => {
  const { workspace } = new Lab();
  await saveConnection(workspace, CRM, "opal");
  expect(await listConnections(workspace)).toEqual([{ ...CRM, hasPassword: true }]);
  expect(statSync(join(workspace.root, "connections.json")).mode & 0o777).toBe(0o600);
  await removeConnection(workspace, "crm");
  await expect(testConnection(workspace, "crm")).rejects.toThrow('no connection "crm"');
});

test.each([
  [{ database: "other", port: 5432 }, true],
  [{ host: "127.0.0.2" }, false],
  [{ port: 5433 }, false],
  [{ kind: "mysql", port: 5432 }, false],
  [{ user: "bo" }, false],
  [{ tls: "unverified" }, false],
] as const)("after a change of %j, the password is kept: %s", async (change, hasPassword) => {
  const { workspace } = new Lab();
  await saveConnection(workspace, CRM, "opal");
  expect(await saveConnection(workspace, { ...CRM, ...change })).toMatchObject({ hasPassword });
});

test("encrypts by default, except on this machine", () => {
  expect(["127.0.0.1", "::1", "db.example", "127.0.0.1.example"].map((host) => tlsOf({ ...CRM, host }))).toEqual([
    "off",
    "off",
    "verify",
    "verify",
  ]);
});

test("refuses the workspace's own files, also through a link", async () => {
  const lab = new Lab();
  const own = lab.file(".sluice/sluice.db", "");
  const [soft, hard, later] = ["soft", "hard", "later"].map((name) => join(lab.folder, name));
  const save = (file: string) => saveConnection(lab.workspace, { name: "db", kind: "sqlite", file });
  symlinkSync(own, soft);
  linkSync(own, hard);
  for (const file of [own, soft, hard, join(lab.workspace.root, "new.db")])
    await expect(save(file)).rejects.toThrow("belongs to the workspace");
  await save(later);
  symlinkSync(own, later);
  await expect(testConnection(lab.workspace, "db")).rejects.toThrow("belongs to the workspace");
});

test("does not quote a damaged file", async () => {
  const lab = new Lab();
  lab.file(".sluice/connections.json", '[{"password": opal');
  await expect(listConnections(lab.workspace)).rejects.toThrow(/^(?!.*opal).*is damaged/);
});

test("the command adds, lists and removes", async () => {
  const { workspace } = new Lab();
  const sluice = (line: string, input = "") =>
    spawnSync(
      process.execPath,
      ["--import", "tsx", "cli/sluice.ts", "connection", ...line.split(" "), "--workspace", workspace.root],
      {
        input,
        encoding: "utf8",
        env: { ...process.env, SHOP_PASSWORD: "opal" },
      },
    );
  expect(sluice("add crm --kind postgres --database crm --user ann --password-stdin", "opal\n").stdout).toContain(
    "with a password",
  );
  expect(sluice("add shop --kind mysql --database shop --user bo --password-env SHOP_PASSWORD").stdout).toContain(
    "with a password",
  );
  expect(sluice("add shop --kind mysql --database shop --user bo --password opal").status).toBe(2);
  expect(sluice("remove crm").status).toBe(0);
  expect(sluice("list").stdout).toBe("shop\tmysql\tbo@localhost:3306/shop\n");
});
