import { chromium, type Page } from "playwright-core";
import type { PipelineNode } from "@/core/pipeline";
import { chromiumForTests } from "@/scripts/test-chromium";
import { newFolder, removeFolder } from "@/test/support/folders";
import { TestStudio } from "@/test/support/studio";

// Frame times while dragging in a large pipeline, all of it in view, beside those of the same page at rest.
// After `npm run build`: `npx tsx bench/canvas.ts [NODES]`

const NODES = Number(process.argv[2] ?? 300);
const CHAIN = 20;
const MOVES = 180;
const TARGET_MS = 20;

function chains(): PipelineNode[] {
  return Array.from({ length: NODES }, (_, index) =>
    index % CHAIN === 0
      ? { id: `n${index}`, type: "sql", config: { query: "select 1 as one" } }
      : { id: `n${index}`, type: "sample", inputs: { table: `n${index - 1}` } },
  );
}

/**
 * The times between frames. With `from`, the pointer moves once in every frame, so that no idle frame flatters the
 * median. The moves are made in the page, since each one sent from here would wait for a round trip.
 */
async function frames(page: Page, from?: { x: number; y: number }): Promise<number[]> {
  if (from) {
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
  }
  const times = await page.evaluate(
    async ({ start, moves }) => {
      const stamps: number[] = [];
      for (let move = 0; move <= moves; move++) {
        await new Promise(requestAnimationFrame);
        stamps.push(performance.now());
        if (!start) continue;
        const to = { clientX: start.x + move / 2, clientY: start.y + 30 * Math.sin(move / 10) };
        document.body.dispatchEvent(new MouseEvent("mousemove", { ...to, buttons: 1, bubbles: true, view: window }));
      }
      return stamps.slice(1).map((stamp, index) => stamp - (stamps[index] ?? stamp));
    },
    { start: from, moves: MOVES },
  );
  if (from) await page.mouse.up();
  return times.sort((a, b) => a - b);
}

const folder = newFolder();
const studio = await TestStudio.start(folder);
const browser = await chromium.launch({ executablePath: await chromiumForTests() });
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(`${studio.origin}/projects/${await studio.project(chains())}?token=${studio.token}`);
  const node = page.getByRole("group", { name: `Node n${CHAIN * Math.floor(NODES / CHAIN / 2) + 5}`, exact: true });
  await node.hover();
  const devTools = await page.context().newCDPSession(page);
  await devTools.send("Performance.enable", { timeDomain: "threadTicks" });
  const busy = async (): Promise<number> =>
    1000 *
    ((await devTools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration")?.value ?? 0);

  async function measure(label: string, dragging: boolean): Promise<number> {
    const [box, before] = [await node.boundingBox(), await busy()];
    if (!box) throw new Error("The node is not in view.");
    const times = await frames(page, dragging ? { x: box.x + box.width / 2, y: box.y + box.height / 4 } : undefined);
    const cpu = ((await busy()) - before) / MOVES;
    if (dragging && (await node.boundingBox())?.x === box.x) throw new Error("The node did not move.");
    const [median = 0, slow = 0] = [0.5, 0.95].map((share) => times[Math.floor(share * times.length)]);
    console.log(
      `${label}: median frame ${median.toFixed(1)} ms, 95th percentile ${slow.toFixed(1)} ms, main thread ${cpu.toFixed(1)} ms of CPU a frame`,
    );
    return median;
  }

  await measure(`${NODES} nodes at rest`, false);
  const median = await measure("Dragging one node", true);
  await page.keyboard.press("Control+a");
  await measure("Dragging all of them", true);
  console.log(
    `Target: a median under ${TARGET_MS} ms while dragging one node. ${median < TARGET_MS ? "Met" : "Missed"}.`,
  );
} finally {
  await browser.close();
  await studio.stop();
  removeFolder(folder);
}
