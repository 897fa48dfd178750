import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { addresses } from "../support/addresses";
import { expectAccessible, screenshot, studioInBrowser } from "../support/browser";
import { writeIn } from "../support/folders";
import { chain, panelOf } from "../support/panel";

const browser = studioInBrowser();
const PATIENT = { timeout: 60_000 };

function parcels(name: string, config: object) {
  const rows = addresses(80, { 0: { city: "Bostno" }, 2: { state: "Ilinois" } }).map((row, id) =>
    [...Object.values(row), id % 3 ? id + 1 : `${id + 1} kg`].join(),
  );
  writeIn(browser.folder, `${name}.csv`, ["id,zip,city,state,weight", ...rows, ""].join("\n"));
  return chain(
    { id: "parcels", type: "read-file", config: { path: `${name}.csv`, key: "id", types: "text" } },
    { id: "fixed", type: "repair", port: "table", config },
    { id: "out", type: "write-file", port: "table", config: { path: `${name}-out.csv` } },
  );
}

const written = (name: string) => readFileSync(join(browser.folder, `${name}-out.csv`), "utf8");

test("two rows corrected from the keyboard mend the whole column", async () => {
  const projectId = await browser.studio.project(parcels("rows", { questions: 2 }));
  expect((await browser.studio.run(projectId)).status).toBe("waiting");
  const page = await browser.open(`/inbox?project=${projectId}`);
  const weight = page.getByRole("textbox", { name: "weight" });

  await page.getByRole("heading", { name: "What should this row say?" }).waitFor();
  await page.keyboard.press("e");
  await page.keyboard.type((await weight.inputValue()).replace(" kg", ""));
  await screenshot(page, "inbox row");
  await expectAccessible(page);
  await page.keyboard.press("Enter");

  // The second round offers what the first has taught.
  const offer = page.getByRole("button", { name: /^Use "\d+"/ });
  await offer.waitFor();
  await page.emulateMedia({ colorScheme: "dark" });
  await screenshot(page, "inbox row dark");
  await page.keyboard.press("1");
  await expect.poll(() => weight.inputValue()).toMatch(/^\d+$/);
  await page.keyboard.press("Enter");
  await page.getByRole("heading", { name: "The run is done" }).waitFor();
  expect(written("rows")).not.toMatch(/kg|Bostno/);
});

test("a rule is switched off in the Rules tab", async () => {
  const projectId = await browser.studio.project(parcels("rules", { questions: 0, spelling: false }));
  await browser.studio.run(projectId);
  expect(written("rules")).not.toContain("Bostno");
  const page = await browser.open(`/projects/${projectId}`);
  const panel = await panelOf(page, "fixed", "Rules");
  const rule = panel.getByRole("row", { name: /^zip → city/ });
  await expect.poll(() => rule.textContent(), PATIENT).toMatch(/80.*98\.7%.*1.*Bostno/);
  await screenshot(page, "rules");
  await expectAccessible(page);

  await rule.getByRole("checkbox").uncheck();
  await panel.getByRole("button", { name: "Run up to here" }).click();
  await rule.getByText("Switched off").waitFor();
  await page.emulateMedia({ colorScheme: "dark" });
  await screenshot(page, "rules dark");
});
