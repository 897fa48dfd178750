import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, resolve } from "node:path";
import { build } from "esbuild";

// `npm run build` makes everything; `npm run build -- client programs` makes only the stages that it names.

const require = createRequire(import.meta.url);

const QUIET = { CHECKPOINT_DISABLE: "1", PRISMA_HIDE_UPDATE_MESSAGE: "1", NEXT_TELEMETRY_DISABLED: "1" };

function runBin(script: string, args: string[], env: Record<string, string> = {}): void {
  // All output goes to standard error: `npm pack` and `npm start` keep standard output for their results.
  execFileSync(process.execPath, [require.resolve(script), ...args], {
    stdio: ["ignore", 2, 2],
    env: { ...process.env, ...QUIET, ...env },
  });
}

const STAGES: Record<string, () => Promise<void> | void> = {
  client() {
    // Generating a client needs no schema engine, but the Prisma CLI would download one unless it is given a path.
    runBin("prisma/build/index.js", ["generate", "--no-hints"], { PRISMA_SCHEMA_ENGINE_BINARY: process.execPath });
  },

  async programs() {
    const threads = readdirSync("nodes", { recursive: true, encoding: "utf8" }).filter((file) =>
      file.endsWith(".thread.ts"),
    );
    const entryPoints = {
      sluice: "cli/sluice.ts",
      "job-process": "activities/compute/job-process.ts",
      "web-process": "cli/studio/web-process.ts",
      "worker-process": "cli/studio/worker-process.ts",
      "compute-process": "cli/worker/compute-process.ts",
      "temporal-process": "cli/studio/temporal-process.ts",
      ...Object.fromEntries(threads.map((file) => [basename(file, ".ts"), `nodes/${file}`])),
    };
    for (const file of existsSync("dist") ? readdirSync("dist") : [])
      if (file !== "workflows.js") rmSync(`dist/${file}`);
    await build({
      entryPoints,
      outdir: "dist",
      bundle: true,
      splitting: true,
      format: "esm",
      platform: "node",
      target: "node20",
      packages: "external",
    });
  },

  async workflows() {
    const { bundleWorkflowCode, DefaultLogger } = await import("@temporalio/worker");
    const { code } = await bundleWorkflowCode({
      workflowsPath: resolve("workflows/index.ts"),
      logger: new DefaultLogger("ERROR"),
      webpackConfigHook: (config) => ({
        ...config,
        resolve: { ...config.resolve, alias: { ...config.resolve?.alias, "@": resolve(".") } },
      }),
    });
    writeFileSync("dist/workflows.js", code);
  },

  web() {
    // Turbopack's output relies on links that npm drops from a package.
    runBin("next/dist/bin/next", ["build", "--webpack"]);
  },
};

const named = process.argv.slice(2);
for (const name of named.length > 0 ? named : Object.keys(STAGES)) {
  const stage = STAGES[name];
  if (!stage) throw new Error(`There is no build stage "${name}". The stages are: ${Object.keys(STAGES).join(", ")}.`);
  console.error(`Building: ${name}`);
  await stage();
}
// `npm start` and `npm test` build again when any source is newer than this.
if (named.length === 0) writeFileSync("dist/built", "");
