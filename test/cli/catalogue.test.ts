import { expect, onTestFinished, test, vi } from "vitest";
import { joinsCommand } from "@/cli/catalogue/joins";
import { profileCommand } from "@/cli/catalogue/profile";
import { searchCommand } from "@/cli/catalogue/search";
import { asCsv, HAULIER } from "../support/depots";
import { testFolder, writeIn } from "../support/folders";

async function printed(command: () => Promise<number>) {
  const log = vi
    .spyOn(console, "log")
    .mockReset()
    .mockImplementation(() => {});
  expect(await command()).toBe(0);
  return log.mock.calls.join("\n");
}

test("profile, search and joins print for people, and as JSON", async () => {
  vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => void vi.restoreAllMocks());
  const folder = testFolder();
  for (const name of ["depots", "vans"]) writeIn(folder, `${name}.csv`, asCsv(HAULIER[name]));
  const odd = writeIn(folder, "odd [1].csv", "sign,size\n\u001b[2Jgone,1\nstop,2\n");

  const profile = await printed(() => profileCommand(odd, {}));
  expect(profile).toMatch(/^odd \[1\]: 2 rows, 2 columns/);
  expect(profile).toContain("\uFFFD[2Jgone");
  expect(profile).not.toContain("depots");

  const options = { in: "everything", rankBy: "coverage", widen: true, json: true } as const;
  const found = JSON.parse(await printed(() => searchCommand(folder, ["depot", "york"], options)));
  expect(found).toMatchObject({
    searched: 3,
    hits: [
      { table: "depots", coverage: 1 },
      { table: "vans", coverage: 0.5 },
    ],
  });

  expect(await printed(() => joinsCommand(folder, { table: "VANS" }))).toMatch(
    /^vans\.home +depots\.code +foreign-key/m,
  );
  await expect(profileCommand(folder, { table: "lorries" })).rejects.toThrow('There is no table "lorries"');
});
