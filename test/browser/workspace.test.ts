import { expect, test } from "vitest";
import { expectAccessible, screenshot, studioInBrowser } from "../support/browser";
import { writeIn } from "../support/folders";

const session = studioInBrowser();

test("shows the folder and the API, and limits and empties the cache", async () => {
  const { studio, folder } = session;
  writeIn(folder, "a.csv", "n\n1\n2\n");
  await studio.run(await studio.project([{ id: "a", type: "read-file", config: { path: "a.csv" } }]));
  const page = await session.open("/workspace");
  await page.getByText(folder, { exact: true }).waitFor();
  const document = await page.request.get(
    studio.origin + (await page.getByRole("link", { name: "OpenAPI document" }).getAttribute("href")),
  );
  expect(Object.keys((await document.json()).paths)).toContain("/runs/{runId}/sign-off");

  await page.getByLabel("Limit in GB").fill("1.5");
  await page.keyboard.press("Enter");
  await page.getByText("of 1.5 GB").waitFor();
  await screenshot(page, "workspace");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Clean up now" }).click();
  await page.getByText("There was nothing to remove.").waitFor();
  await page.getByRole("button", { name: "Empty…" }).click();
  await page.getByRole("button", { name: "Empty the cache" }).click();
  await page.getByText(/^Freed [\d.]+ kB/).waitFor();
  expect(await studio.api.cache.usage.query()).toEqual({ bytes: 0, limitBytes: 1.5e9 });
});
