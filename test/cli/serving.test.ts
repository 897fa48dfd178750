import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { chooseServing, type ServingOptions } from "@/cli/studio/serving";
import { Workspace } from "@/engine/workspace";
import { certificateIn } from "../support/certificate";
import { newFolder, removeFolder } from "../support/folders";

const root = newFolder();
const folder = join(root, "data");
mkdirSync(folder);
const tls = certificateIn(root, "127.0.0.2");
const inFolder = certificateIn(folder, "127.0.0.2");
const reach = new Workspace(join(folder, ".sluice")).reach("", folder, true);
const choose = (options: ServingOptions) => chooseServing({ port: 0, ...options }, reach);

afterAll(() => removeFolder(root));

test("only an explicit choice serves a team", async () => {
  for (const options of [{}, { listen: "localhost" }, { allowClearText: true }])
    expect((await choose(options)).team).toBeUndefined();
  expect((await choose({ publicUrl: "HTTPS://Sluice.example:443/" })).team).toEqual({
    listen: "127.0.0.1",
    origin: "https://sluice.example",
  });
  const { port, team } = await choose({ listen: "127.0.0.2", ...tls });
  expect(team.origin).toBe(`https://127.0.0.2:${port}`);
  expect((await choose({ publicUrl: "http://vpn.example", allowClearText: true })).team.origin).toBe(
    "http://vpn.example",
  );
});

test("a team cannot read the key of the Temporal cluster either", async () => {
  vi.stubEnv("TEMPORAL_TLS_CLIENT_KEY_PATH", inFolder.tlsKey);
  onTestFinished(() => void vi.unstubAllEnvs());
  await expect(choose({ publicUrl: "https://sluice.example" })).rejects.toThrow("every member can read it");
});

test.each<[ServingOptions, string]>([
  [{ listen: "0.0.0.0" }, "clear text. Give --tls-cert and --tls-key"],
  [{ listen: "::", publicUrl: "https://sluice.example" }, "clear text"],
  [{ publicUrl: "http://sluice.example" }, "starts with https"],
  [{ listen: "0.0.0.0", ...tls }, "Say with --public-url"],
  [{ listen: "sluice.example" }, "takes an IP address"],
  [{ publicUrl: "https://example.com/sluice" }, "no path"],
  [{ publicUrl: "sluice.example:8443" }, "such as https://"],
  [{ tlsCert: tls.tlsCert }, "Give both"],
  [{ ...tls, tlsKey: inFolder.tlsKey }, "a certificate and its key"],
  [{ ...tls, tlsKey: join(root, "absent.pem") }, "absent.pem"],
  [tls, "not for 127.0.0.1"],
  [{ listen: "127.0.0.2", ...inFolder }, "every member can read it"],
])("refusal %# says what to do", async (options, advice) => {
  await expect(choose(options)).rejects.toThrow(advice);
});
