import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { parse } from "csv-parse/sync";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { exampleCampus } from "@/scripts/example-campus";
import { QUESTION } from "@/scripts/example-campus-pipeline";
import { exampleListings, PIPELINE } from "@/scripts/example-listings";
import { expectAccessible, screenshot, studioInBrowser } from "../support/browser";
import { editorOf, eventually } from "../support/editor";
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
  await nodeOn(page, "swamp").getByText("Done").waitFor();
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

const { truth } = exampleListings();

type Row = Record<string, string>;
const isRight = (row: Row, column: string) => row[column] === String(truth.get(row.reference)[column] ?? "");
const shareOf = (rows: Row[], holds: (row: Row) => boolean) => rows.filter(holds).length / rows.length;

test("the listings improve with reference data, then priorities, then feedback", { timeout: 900_000 }, async () => {
  cpSync("examples/listings", session.folder, { recursive: true });
  const { api } = session.studio;
  const { id: projectId } = await api.projects.create.mutate({ pipeline: PIPELINE });
  const editor = await editorOf(session, projectId);
  const { page, settings } = editor;
  const panel = page.getByRole("region", { name: "Node data" });

  let runs = 0;
  async function run() {
    await editor.button("Run").click();
    runs++;
    const ended = async () => (await editor.runs()).filter(({ trigger, endedAt }) => trigger === "manual" && endedAt);
    await expect.poll(async () => (await ended()).length, { timeout: 300_000, interval: 250 }).toBe(runs);
    const { status, nodes } = await api.runs.get.query({ runId: (await ended())[0].id });
    expect(status).toBe("done");
    await editor.shows("homes", "Fresh");
    const rows: Row[] = parse(readFileSync(join(session.folder, "output/homes.csv")), { bom: true, columns: true });
    expect(rows).toHaveLength(150);
    return {
      rows,
      reran: nodes.flatMap(({ id, status }) => (status === "done" ? id : [])).sort(),
      addresses: shareOf(rows, (row) => isRight(row, "street") && isRight(row, "town")),
      affordable: shareOf(rows, (row) => Number(row.price) < 300_000),
      prices: shareOf(rows, (row) => isRight(row, "price")),
    };
  }

  const alone = await run();
  expect(shareOf(alone.rows, (row) => row.crime_rank !== "" && isRight(row, "crime_rank"))).toBe(1);
  expect(alone.addresses).toBeLessThan(0.92);

  await editor.select("homes");
  await settings
    .getByText(/^tuning\/\w+: /)
    .first()
    .waitFor();
  await editor.choose("Link to reference", "addresses");
  const referenced = await run();
  expect(referenced.addresses).toBeGreaterThan(0.98);
  expect(referenced.affordable).toBeLessThan(0.7);
  await panel.getByRole("tab", { name: "Steps" }).click();
  await panel.getByText(/Changed \d+ cells of the candidates/).waitFor();
  await screenshot(page, "wrangle steps");

  const criterion = (number: number) => settings.getByRole("group", { name: `Criterion ${number}` });
  for (const [index, measure] of ["Your own, in SQL", "Consistency", "Completeness"].entries()) {
    await editor.button("Add to Criteria").click();
    await criterion(index + 1)
      .getByRole("combobox", { name: "Measure" })
      .selectOption({ label: measure });
  }
  await criterion(1).getByLabel("Name").fill("affordable");
  await criterion(1).getByLabel("Expression").fill("price < 300000");
  await settings.getByRole("slider", { name: "affordable against consistency" }).fill("-2");
  await settings.getByRole("slider", { name: "consistency against completeness" }).press("ArrowLeft");
  await settings.getByRole("slider", { name: "affordable against completeness" }).fill("3");
  await settings.getByText(/The comparisons contradict each other/).scrollIntoViewIfNeeded();
  await screenshot(page, "wrangle priorities");
  await editor.button("Go with the others").click();
  await settings.getByRole("list", { name: "Weights" }).getByText("67%").waitFor();
  await expectAccessible(page);
  const prioritised = await run();
  expect(prioritised.affordable).toBe(1);
  expect(prioritised.reran).toEqual(["homes/homes", "homes/selection", "homes/tuning", "out"]);
  expect(prioritised.prices).toBeLessThan(0.85);

  await panel.getByRole("tab", { name: "Data" }).click();
  const misleading = prioritised.rows.flatMap((row, index) => (isRight(row, "price") ? [] : index));
  for (const index of misleading.slice(0, 2)) {
    await panel
      .getByRole("grid")
      .evaluate((grid, share) => grid.scrollTo(0, share * grid.scrollHeight - 100), index / 150);
    const cell = cellsOf(panel, index + 1).nth(4);
    await eventually(async () => (await cell.textContent()).replace(/\D/g, "")).toBe(prioritised.rows[index].price);
    await cell.click();
    await panel.getByText(/ of agent_2/).waitFor();
    await panel.getByRole("button", { name: "This value is wrong", pressed: false }).click();
    await panel.getByRole("button", { name: "This value is wrong", pressed: true }).waitFor();
  }
  await screenshot(page, "wrangle marks");
  await expectAccessible(page);
  const marked = await run();
  expect(marked).toMatchObject({ prices: 1, affordable: 1, reran: ["homes/homes", "homes/selection", "out"] });

  await page.emulateMedia({ colorScheme: "dark" });
  await editor.node("homes").dblclick();
  await editor.select("selection");
  expect(await settings.getByLabel("Rows wanted").isDisabled()).toBe(true);
  await panel.getByRole("tab", { name: "Selection" }).click();
  await panel.getByRole("table", { name: "Mappings" }).waitFor();
  await screenshot(page, "wrangle selection");
  await editor.node("tuning").dblclick();
  await editor.select("mappings");
  await panel.getByRole("tab", { name: "Mappings" }).click();
  await panel.getByRole("region", { name: "Tree" }).getByText("crime_north").waitFor();
  await panel
    .getByRole("region", { name: "SQL" })
    .getByText(/left outer join/)
    .waitFor();
  await screenshot(page, "wrangle mappings");
  await expectAccessible(page);
});
