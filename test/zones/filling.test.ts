import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { UseCaseZones } from "@/engine/zones/use-case";
import { node, numbers } from "../support/toy-nodes";
import { toyStudio } from "../support/toy-studio";

const filling = (...values: number[]) => [numbers("rows", values), node("fill", "zone", "rows", { name: "stock" })];

/** `meanwhile` happens at the last moment: a node has made all its checks, and is about to save its zone. */
async function studioWith(meanwhile: () => Promise<unknown>) {
  const studio = await toyStudio();
  onTestFinished(() => studio.close());
  const { save } = UseCaseZones.prototype;
  vi.spyOn(UseCaseZones.prototype, "save").mockImplementation(async function (zone) {
    await meanwhile();
    return save.call(this, zone);
  });
  return { ...studio, zones: new UseCaseZones(studio.workspace.root) };
}

test("a zone that is deleted while it is refilled comes back as a new one, which no token has a right to", async () => {
  const meanwhile = vi.fn();
  const studio = await studioWith(meanwhile);
  const project = await studio.project(...filling(1));
  await project.run();
  const { id } = await studio.zones.get("stock");
  await project.edit(...filling(2));
  await project.run();
  expect((await studio.zones.get("stock")).id).toBe(id);

  meanwhile.mockImplementation(() => studio.api.zones.remove({ name: "stock" }));
  await project.edit(...filling(3));
  expect((await project.run()).status).toBe("done");
  expect((await studio.zones.get("stock")).id).not.toBe(id);
});

test("of two pipelines that fill one zone at the same instant, one is refused", async () => {
  const studio = await studioWith(() => sleep(500));
  const projects = [await studio.project(...filling(1)), await studio.project(...filling(2))];
  const runs = await Promise.all(projects.map((project) => project.run()));
  const [done, failed] = runs.sort((a, b) => a.status.localeCompare(b.status));
  expect([done.status, failed.status]).toEqual(["done", "failed"]);
  expect(failed.nodes.find(({ id }) => id === "fill").error).toContain("filled by another pipeline");
  expect((await studio.zones.get("stock")).project).toBe(done.projectId);
});
