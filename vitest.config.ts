import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: ["test/support/programs.ts"],
    setupFiles: ["test/support/setup.ts"],
    testTimeout: 120_000,
    hookTimeout: 180_000,
    maxWorkers: 2,
    // Each worker then loads the source once, not once a file.
    isolate: false,
    restoreMocks: true,
    unstubEnvs: true,
    env: { UV_THREADPOOL_SIZE: "16" },
  },
});
