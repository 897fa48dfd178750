import { chromium, type Locator, type Page } from "playwright-core";
import { chromiumForTests } from "@/scripts/test-chromium";
import { newFolder, removeFolder } from "@/test/support/folders";
import { TestStudio } from "@/test/support/studio";

// How soon the grid shows rows of a large result in Chromium, from the gesture to the frame that has them.
// The baseline is the same gesture on a table of a thousand rows.

const SIZES = [1000, 5_000_000];
const TRIES = 5;

function people(rows: number): object {
  const query = `
    select n as id, 'Person ' || hash(n) % 900000 as name, md5(n::text) || '@example.org' as email,
      ['Leeds', 'York', 'Hull', null][n % 4 + 1] as city, (hash(n, 1) % 100000 / 100)::decimal(9, 2) as spent,
      date '2015-01-01' + (hash(n, 2) % 3650)::int as joined, 'people' as _source, n as _key
    from range(${rows}) as r(n)`;
  return { id: "people", type: "sql", config: { query }, position: { x: 0, y: 0 } };
}

/** The editor opens on the last node's data, so the large table is not fetched before the clock starts. */
const TOTAL = {
  id: "total",
  type: "sql",
  inputs: { tables: "people" },
  config: { query: "select count(*) from people" },
  position: { x: 280, y: 0 },
};

/** Clicks the element, or scrolls it to a share of its height, and gives the milliseconds until other rows are drawn. */
function timed(target: Locator, share?: number): Promise<number> {
  return target.evaluate(async (element: HTMLElement, scrolled) => {
    const ROW = '[role=grid]:not([aria-busy="true"]) [role=row]:nth-child(2)';
    const before = document.querySelector(ROW)?.textContent;
    const start = performance.now();
    if (scrolled === undefined) element.click();
    else element.scrollTo({ top: element.scrollHeight * scrolled });
    do {
      await new Promise(requestAnimationFrame);
      if (performance.now() - start > 60_000) throw new Error("No other rows were drawn.");
    } while (
      !document.querySelector(ROW)?.textContent?.includes("@") ||
      document.querySelector(ROW)?.textContent === before
    );
    await new Promise(requestAnimationFrame);
    return performance.now() - start;
  }, share);
}

async function gestures(page: Page, turn: number): Promise<Record<string, number>> {
  const grid = page.getByRole("grid");
  const first = await timed(page.getByLabel("Node people", { exact: true }));
  await page.getByRole("columnheader", { name: "joined" }).getByText("null").waitFor();
  return {
    "First page": first,
    "A page near the end": await timed(grid, 0.9),
    // Another column each turn, because the server keeps its sorted copies.
    "First page, sorted": await timed(page.getByLabel(`Sort by ${["spent", "name", "joined", "email", "city"][turn]}`)),
    "A deep page, sorted (waits for the whole sort)": await timed(grid, 0.5),
    "Another deep page, sorted": await timed(grid, 0.8),
  };
}

const folder = newFolder();
const studio = await TestStudio.start(folder);
const browser = await chromium.launch({ executablePath: await chromiumForTests() });
try {
  for (const rows of SIZES) {
    const projectId = await studio.project([people(rows), TOTAL]);
    const { status } = await studio.run(projectId);
    if (status !== "done") throw new Error(`The run is ${status}.`);
    const tries: Record<string, number>[] = [];
    for (let turn = 0; turn < TRIES; turn++) {
      const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
      await page.goto(`${studio.origin}/projects/${projectId}?token=${studio.token}`);
      await page.getByLabel("Node people", { exact: true }).getByText(/rows/).waitFor();
      tries.push(await gestures(page, turn));
      await page.close();
    }
    console.log(`${rows.toLocaleString("en-US")} rows`);
    for (const label of Object.keys(tries[0] ?? {})) {
      const times = tries.map((one) => Math.round(one[label] ?? 0)).sort((a, b) => a - b);
      console.log(`  ${label}: median ${times[(TRIES - 1) / 2]} ms, worst of ${TRIES} ${times.at(-1)} ms`);
    }
  }
} finally {
  await browser.close();
  await studio.stop();
  removeFolder(folder);
}
