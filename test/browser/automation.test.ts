import { expect, test } from "vitest";
import { expectAccessible, screenshot, studioInBrowser } from "../support/browser";

const session = studioInBrowser({ temporal: true });

test("a schedule is set from presets or cron, shows its next runs, and is kept with the webhook", async () => {
  const projectId = await session.studio.project([], "Monthly");
  const saved = () => session.studio.api.automation.get.query({ projectId });
  const page = await session.open(`/projects/${projectId}/automation`);
  const save = async () => {
    await page.getByRole("button", { name: "Save" }).click();
    await page.getByText("Saved", { exact: true }).waitFor();
  };
  const cadence = page.getByRole("combobox", { name: "Run" });
  await cadence.selectOption("Every month");
  await page.getByLabel("Day of the month").selectOption("3");
  await page.getByLabel("Time", { exact: true }).fill("07:30");
  await page.getByLabel("Time zone").selectOption("Asia/Tokyo");
  await page
    .getByRole("list", { name: "Next runs" })
    .getByText(/ 3, \d{4} at 7:30\sAM/)
    .nth(2)
    .waitFor();
  // No run is started here, so it is never called.
  const webhook = `${session.studio.origin}/hook`;
  await page.getByLabel("Address").fill(webhook);
  await save();
  expect(await saved()).toMatchObject({ schedule: { cron: "30 7 3 * *", timeZone: "Asia/Tokyo" }, webhook });
  await screenshot(page, "automation");
  await expectAccessible(page);

  await page.reload();
  expect(await cadence.inputValue()).toBe("month");
  await cadence.selectOption("By a cron expression");
  await page.getByLabel("Minute, hour, day").fill("0 25 * * *");
  await page.getByText("The schedule cannot be read").waitFor();
  await page.getByLabel("Minute, hour, day").fill("0 6 1 1,7 *");
  await page.getByText(/only in January and July/).waitFor();
  await save();
  expect((await saved()).schedule.cron).toBe("0 6 1 1,7 *");

  await cadence.selectOption("Never");
  await page.getByLabel("Address").clear();
  await save();
  expect(await saved()).toEqual({ schedule: null, webhook: null, onArrival: false, nextRuns: [] });
});
