// The import rules of docs/architecture.md.

const SPECS = "nodes/((specs|wording)\\.ts|.*/spec\\.ts|.*/(settings|questions?|report)\\.ts)$";
const OURS =
  "^(core|nodes|algorithms|engine|prisma|workflows|activities|server|components|app|cli|test|bench|scripts)/";

/** `from` may import, of our own code, only `allowed`, and the types of `typesOf`. */
function layer(name, from, allowed, typesOf = []) {
  const beyond = (paths) => ({ path: OURS, pathNot: paths.length > 0 ? `^(${paths.join("|")})` : undefined });
  return [
    {
      name,
      severity: "error",
      from: { path: `^${from}` },
      to: { ...beyond(allowed), dependencyTypesNot: ["type-only"] },
    },
    { name: `${name}-types`, severity: "error", from: { path: `^${from}` }, to: beyond([...allowed, ...typesOf]) },
  ];
}

/** `from` may import no built-in module, and no package but `packages`. */
function pure(name, from, packages) {
  return {
    name,
    severity: "error",
    from: { path: `^${from}` },
    to: { pathNot: [OURS, `node_modules/(${packages.join("|")})/`] },
  };
}

module.exports = {
  forbidden: [
    ...layer("core", "core/", ["core/"]),
    ...layer("specs", SPECS, ["core/", SPECS]),
    ...layer("nodes", "nodes/", ["core/", "nodes/", "engine/", "algorithms/"]),
    ...layer("algorithms", "algorithms/", ["algorithms/"]),
    ...layer("engine", "engine/", ["core/", "engine/", "algorithms/"]),
    ...layer("prisma", "prisma/", ["core/", "prisma/"]),
    ...layer("workflows", "workflows/", ["core/", "workflows/"], ["activities/"]),
    ...layer("activities", "activities/", [
      "core/",
      "nodes/",
      "engine/",
      "prisma/",
      "activities/",
      "workflows/messages",
    ]),
    ...layer("server", "server/", [
      "core/",
      SPECS,
      "nodes/.*/inspect\\.ts$",
      "algorithms/",
      "engine/",
      "prisma/",
      "server/",
    ]),
    ...layer("components", "components/", ["core/", SPECS, "components/"], ["server/"]),
    ...layer("app", "app/", ["app/", "components/", "server/"]),
    ...layer("cli", "cli/", ["(?!components/|app/|test/|bench/)"]),
    pure("core-has-no-io", "core/", ["zod"]),
    pure("specs-are-safe-in-a-browser", SPECS, ["zod"]),
    pure("workflows-are-deterministic", "workflows/", ["@temporalio/workflow", "@temporalio/common"]),
    {
      name: "no-cycles",
      severity: "error",
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ["type-only"] } },
    },
  ],
  options: {
    exclude: "^(dist|\\.next|prisma/generated|data)/",
    doNotFollow: "node_modules",
    tsPreCompilationDeps: true,
    tsConfig: { fileName: "tsconfig.json" },
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "require", "node", "default"] },
  },
};
