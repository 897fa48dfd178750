import { chmodSync, existsSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { chooseHost } from "@/cli/studio/choose-host";
import { findTemporal } from "@/cli/studio/find-temporal";
import { testFolder, writeIn } from "../support/folders";

beforeEach(() => {
  for (const name of ["SLUICE_TEMPORAL", "TEMPORAL_ADDRESS", "PATH"]) vi.stubEnv(name, "");
  vi.spyOn(console, "error").mockImplementation(() => {});
});
afterEach(() => vi.unstubAllEnvs());

function supplier(name: string, works: boolean) {
  return {
    name,
    locate: async (folder: string) => (existsSync(join(folder, "temporal")) ? join(folder, "temporal") : undefined),
    fetch: vi.fn(
      async (folder: string) =>
        void (works ? writeIn(folder, "temporal", "") : await Promise.reject(new Error("No network."))),
    ),
  };
}

test("a named program comes first, then the PATH's, and neither fetches anything", async () => {
  const [named, onPath] = [writeIn(testFolder(), "mine", ""), writeIn(testFolder(), "temporal", "")];
  for (const program of [named, onPath]) chmodSync(program, 0o755);
  const download = supplier("download", true);
  vi.stubEnv("PATH", join(onPath, ".."));
  expect(await findTemporal([download], testFolder())).toBe(onPath);
  vi.stubEnv("SLUICE_TEMPORAL", named);
  expect(await findTemporal([download], testFolder())).toBe(named);
  vi.stubEnv("SLUICE_TEMPORAL", `${named}-gone`);
  await expect(findTemporal([download], testFolder())).rejects.toThrow("no such program");
  expect(download.fetch).not.toHaveBeenCalled();
});

test("suppliers are tried in turn, and a second start waits for none of them", async () => {
  const cache = testFolder();
  const [download, conda] = [supplier("download", false), supplier("conda", true)];
  expect(await findTemporal([download], cache)).toBeUndefined();
  for (const _ of ["first", "second"])
    expect(await findTemporal([download, conda], cache)).toBe(join(cache, "conda/temporal"));
  expect([download.fetch.mock.calls.length, conda.fetch.mock.calls.length]).toEqual([1, 1]);
});

test("with no server to be had, the studio runs in-process and says why", async () => {
  vi.stubEnv("SLUICE_OFFLINE", "1");
  expect(await chooseHost(false)).toEqual({
    host: { kind: "in-process", reason: "no Temporal server could be found or fetched." },
  });
});
