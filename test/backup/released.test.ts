import { cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { restore } from "@/cli/backup/restore";
import { runCommand } from "@/cli/run/command";
import { releaseOf } from "@/engine/release";
import { Workspace } from "@/engine/workspace";
import { version } from "@/package.json";
import { withSqlite } from "@/prisma/snapshot";
import { contentsOf } from "@/scripts/release-workspace/contents";
import { Credentials } from "@/server/access/credentials";
import { newFolder, testFolder, writeIn } from "../support/folders";
import { toyStudio } from "../support/toy-studio";

const FIXTURES = join(import.meta.dirname, "fixtures");

test("this release has left a workspace for later ones to open: `npm run release-workspace`", () => {
  expect(readdirSync(FIXTURES)).toContain(version);
});

test.each(readdirSync(FIXTURES))("a workspace of release %s opens whole, and its work goes on", async (release) => {
  const fixture = (name: string) => join(FIXTURES, release, name);
  const { token, contents } = JSON.parse(readFileSync(fixture("expected.json"), "utf8"));
  const folder = newFolder();
  cpSync(fixture("folder"), folder, { recursive: true });
  rmSync(join(folder, "output"), { recursive: true });
  const workspace = new Workspace(join(folder, ".sluice"));
  await restore(writeIn(testFolder(), "backup.tar", gunzipSync(readFileSync(fixture("backup.tar.gz")))), workspace);
  const emptyTables = withSqlite(workspace.databaseFile, (db) =>
    db
      .prepare("select name from sqlite_master where type = 'table'")
      .pluck()
      .all()
      .filter((table) => !db.prepare(`select 1 from "${table}"`).get()),
  );
  expect(emptyTables).toEqual([]);

  const studio = await toyStudio(undefined, folder);
  onTestFinished(() => studio.close());
  expect(await contentsOf(studio.context)).toMatchObject(contents);
  expect(await releaseOf(workspace)).toBe(version);
  expect(await new Credentials(async () => studio.db).ofToken(token)).toEqual({ person: "steward", role: "member" });

  const [{ runId, node, questions }] = contents.questions;
  await studio.api.inbox.answer({ runId, node, answers: [{ question: questions[0].id, answer: { approved: true } }] });
  await studio.settled(runId, ["done"]);
  expect(readFileSync(join(folder, "output/approved.csv"), "utf8")).toMatch(/item,stock\s+bolt,4\s+nut,9/);

  // The answers and the entity ids hold, also when the node is run afresh.
  const projectId = contents.projects.find(({ name }) => name === "Customers").id;
  const rerun = await studio.settled((await studio.api.runs.start({ projectId, force: ["entities"] })).id);
  expect(rerun.status).toBe("done");
  expect(await runCommand(join(folder, "pipeline.json"), { review: false })).toBe(0);
  for (const file of ["output/customers.csv", "output/command.csv"])
    expect(readFileSync(join(folder, file), "utf8")).toBe(readFileSync(fixture(`folder/${file}`), "utf8"));
});
