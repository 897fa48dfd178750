import { text } from "node:stream/consumers";
import { parse } from "csv-parse/sync";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { exampleCampus } from "@/scripts/example-campus";
import { QUESTION } from "@/scripts/example-campus-pipeline";
import { expectAccessible, screenshot, studioInBrowser } from "../support/browser";
import { writeIn } from "../support/folders";
import { cellsOf, panelOf } from "../support/panel";
import { inventSwamp } from "../support/swamp";

const session = studioInBrowser();

const nodeOn = (page: Page, id: string) => page.getByRole("group", { name: `Node ${id}`, exact: true });

test("the campus example says who from one department sits where in one building", { timeout: 400_000 }, async () => {
  const [latest] = await session.studio.api.projects.list.query();
  expect(latest.name).toBe("Customers");
  const page = await session.open("/projects");
  await page.getByRole("link", { name: "Campus" }).click();
  await nodeOn(page, "warehouse")
    .getByText(/[\d,]+ (rows|tables)/)
    .waitFor();
  await page.getByRole("button", { name: "Run", exact: true }).click();
  await nodeOn(page, "answer")
    .getByText(/\d+ rows/)
    .waitFor({ timeout: 300_000 });

  let panel = await panelOf(page, "paths");
  const ticked = () =>
    panel.getByRole("checkbox", { checked: true }).evaluateAll((boxes) => boxes.map((box) => box.ariaLabel).sort());
  const timetable = panel.getByRole("checkbox", { name: /courses.+timetable.room_id = rooms/ });
  await timetable.waitFor();
  expect(await ticked()).toEqual([
    "Follow departments.dept_code = door_badges.org, door_badges.door = rooms.room_id",
    "Follow departments.dept_code = hr_staff.dept_code, hr_staff.office = rooms.room_id",
    "Follow departments.dept_code = phone_book.unit, phone_book.location = rooms.room_id",
  ]);
  await screenshot(page, "campus paths");
  await expectAccessible(page);

  panel = await panelOf(page, "enriched", "Sources");
  await panel.getByRole("row", { name: /email.+mail_accounts \d+ gaps/ }).waitFor();
  await screenshot(page, "campus sources");
  await expectAccessible(page);
  await panel.getByRole("tab", { name: "Data" }).click();
  await cellsOf(panel, 1).nth(5).click();
  await panel
    .getByRole("region", { name: "Origin" })
    .getByText(/From building_name of buildings/)
    .waitFor();
  await screenshot(page, "campus cell");

  panel = await panelOf(page, "answer", "Data");
  await panel.getByRole("button", { name: "Download" }).click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("menuitem", { name: "CSV" }).click(),
  ]);
  const answer = parse(await text(await download.createReadStream()), { bom: true, columns: true });
  const truth = exampleCampus().truth.filter(
    ({ department, room }) => department.name === QUESTION.department && room.building.name === QUESTION.building,
  );
  expect(truth.length).toBeGreaterThan(10);
  expect(answer.map(({ name, room }) => `${name} ${room}`).sort()).toEqual(
    truth.map(({ given, family, room }) => `${given} ${family} ${room.id}`).sort(),
  );

  await panelOf(page, "paths", "Paths");
  await timetable.check();
  await expect.poll(ticked).toHaveLength(4);
  await nodeOn(page, "enriched").getByText("Stale").waitFor();
});

test("a swamp's tab gives its score, and shows where a cluster lies and what to move", async () => {
  const swamp = inventSwamp(12, 16, 0.15);
  for (const { file, content } of swamp) writeIn(session.folder, `share/${file}`, content);
  writeIn(session.folder, "share/minutes.docx", "not a document");
  const project = await session.studio.project([
    { id: "swamp", type: "measure-swampiness", config: { path: "share" } },
  ]);
  await session.studio.run(project);

  const page = await session.open(`/projects/${project}`, "dark");
  const panel = await panelOf(page, "swamp");
  await panel
    .getByRole("region", { name: "Cleanliness" })
    .getByText(/^193 files in 13 folders/)
    .waitFor();
  await screenshot(page, "swampiness");
  await panel.getByRole("list", { name: "Clusters" }).getByRole("button").nth(2).press("Enter");
  const move = await panel.getByRole("list", { name: "Its moves" }).getByRole("listitem").first().innerText();
  expect(swamp.filter(({ file, home }) => move.startsWith(file) && move.endsWith(home))).toHaveLength(1);
  const bright = () =>
    panel
      .locator("[data-cluster]")
      .evaluateAll((patches) => [
        ...new Set(patches.filter(({ style }) => style.opacity === "1").map(({ dataset }) => dataset.cluster)),
      ]);
  expect(await bright()).toEqual(["3"]);
  await screenshot(page, "swampiness cluster");
  await expectAccessible(page);
  await panel.getByRole("button", { name: "Unreadable 1" }).click();
  await panel.getByText("It is not a Word document").waitFor();
});
