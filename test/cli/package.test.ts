import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { testFolder } from "../support/folders";
import { TestStudio } from "../support/studio";

// Installing for real compiles SQLite again. This copies what npm would pack, and links only the declared dependencies.
test("the package's own files and dependencies are enough for both commands", async () => {
  const installed = join(testFolder(), "node_modules/sluice");
  const [{ files }] = JSON.parse(
    execFileSync("npm", ["pack", "--dry-run", "--ignore-scripts", "--json"], { encoding: "utf8" }),
  );
  for (const { path } of files) cpSync(path, join(installed, path));
  const { bin, dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
  for (const name of Object.keys(dependencies)) {
    mkdirSync(dirname(join(installed, "..", name)), { recursive: true });
    symlinkSync(resolve("node_modules", name), join(installed, "..", name));
  }
  const program = join(installed, bin.sluice);

  const report = execFileSync(
    process.execPath,
    [program, "run", join(installed, "examples/customers/pipeline.json"), "--no-review", "--json"],
    { stdio: "pipe" },
  );
  expect(JSON.parse(String(report)).status).toBe("done");

  const studio = await TestStudio.start(testFolder(), { program });
  onTestFinished(() => studio.stop());
  const [example] = await studio.api.projects.list.query();
  expect((await studio.run(example.id, { review: false })).status).toBe("done");
  const page = await fetch(`${studio.origin}/projects/${example.id}`, {
    headers: { authorization: `Bearer ${studio.token}` },
  });
  expect(page.status).toBe(200);
});
