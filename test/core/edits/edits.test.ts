import { describe, expect, test } from "vitest";
import { copy, paste } from "@/core/edits/clipboard";
import { changeExposed, changePort, expose } from "@/core/edits/interface";
import { type Edit, editAt, type Scope } from "@/core/edits/level";
import { connect, INLET, NEW_PORT, OUTLET } from "@/core/edits/links";
import { addNode, insertInto, remove, rename, swap } from "@/core/edits/nodes";
import { likeliestColumn, remapColumn } from "@/core/edits/remap";
import { configure } from "@/core/edits/settings";
import { collapse, expand } from "@/core/edits/subnetworks";
import { flatten } from "@/core/flatten";
import type { Pipeline } from "@/core/pipeline";
import { planPipeline } from "@/core/plan";
import { distinctNode } from "@/nodes/rows/distinct/spec";
import { catalog } from "@/nodes/specs";

//  people ── picked ─┬─────────── both ── out
//                    └─ (rest) ── few ──┘
const START: Pipeline = {
  version: 1,
  name: "Test",
  nodes: [
    { id: "people", type: "read-file", config: { path: "people.csv" } },
    { id: "picked", type: "sample", inputs: { table: "people" }, config: { size: 5 } },
    { id: "few", type: "sample", inputs: { table: "picked.rest" } },
    { id: "both", type: "union", inputs: { tables: ["picked", "few"] } },
    { id: "out", type: "write-file", inputs: { table: "both" }, config: { path: "out.csv" } },
  ],
};

const at = (pipeline: Pipeline, scope: Scope, ...edits: Edit[]) =>
  edits.reduce((now, edit) => editAt(now, scope, catalog, edit), pipeline);
const edited = (...edits: Edit[]) => at(START, [], ...edits);
const node = (pipeline: Pipeline, id: string) => pipeline.nodes.find((each) => each.id === id);
const flat = (pipeline: Pipeline, path: string) => flatten(pipeline, catalog).nodes.find((each) => each.path === path);
const identities = (pipeline: Pipeline) => [...planPipeline(pipeline, catalog).identities].sort();
const link = (from: string, to: string) => {
  const [source, target] = [from, to].map((text) => ({ node: text.split(".")[0], port: text.split(".")[1] }));
  return { from: source, to: target };
};

describe("links", () => {
  test("a port for one table swaps its link, and a port for several gains one", () => {
    const after = edited(
      (site) => connect(site, link("people.table", "few.table")),
      (site) => connect(site, link("people.rejects", "both.tables")),
    );
    expect(node(after, "few")?.inputs).toEqual({ table: "people" });
    expect(node(after, "both")?.inputs).toEqual({ tables: ["picked", "few", "people.rejects"] });
    expect(node(after, "out")).toBe(node(START, "out"));
  });

  test.each([
    ["both.table", "picked.table", 'That would make a cycle: "picked" already feeds "both".'],
    ["few.table", "few.table", "A node cannot feed itself."],
    ["few.table", "both.tables", "These two ports are linked already."],
    ["folder.tables", "join.right", 'The input "right" takes one table, but "folder" gives several.'],
  ])("%s cannot feed %s", (from, to, reason) => {
    const more = edited(
      (site) => addNode(site, { id: "folder", type: "read-folder" }),
      (site) => addNode(site, { id: "join", type: "join" }),
    );
    expect(() =>
      at(more, [], (site) => connect({ ...site, tablesOn: ({ node }) => (node === "folder" ? 3 : 1) }, link(from, to))),
    ).toThrow(reason);
  });

  test("a node put on a link takes that link's place in the list", () => {
    const after = edited(
      (site) => addNode(site, { id: "sort", type: "sort" }),
      (site) => insertInto(site, "sort", link("picked.table", "both.tables")),
    );
    expect(node(after, "both")?.inputs).toEqual({ tables: ["sort", "few"] });
    expect(node(after, "sort")?.inputs).toEqual({ table: "picked" });
  });

  test("a swap keeps links by name or else in order, and the settings that still apply", () => {
    const before = configure(START, "picked", { within: ["city"] }, catalog);
    const after = at(before, [], (site) => swap(site, "picked", distinctNode));
    expect(node(after, "picked")).toEqual({ id: "picked", type: "distinct", inputs: { table: "people" } });
    expect(node(after, "few")?.inputs).toEqual({ table: "picked.duplicates" });
  });
});

describe("identity", () => {
  test("links follow a rename, the identity stays, and renaming back leaves no trace", () => {
    const renamed = edited((site) => rename(site, "picked", "chosen"));
    expect(node(renamed, "few")?.inputs).toEqual({ table: "chosen.rest" });
    expect(identities(renamed)).toEqual(identities(START));
    expect(at(renamed, [], (site) => rename(site, "chosen", "picked"))).toEqual(START);
  });

  test.each(["FEW", "a.b", "a/b", "$in", ""])("the name %j is refused", (name) => {
    expect(() => edited((site) => rename(site, "picked", name))).toThrow(/taken|Use only/);
  });

  test("a new node does not take a name under which another's decisions are filed", () => {
    const after = edited(
      (site) => rename(site, "few", "some"),
      (site) => addNode(site, { id: "few", type: "sample" }),
    );
    expect(after.nodes.at(-1)?.id).toBe("few_2");
  });

  test("copies get no identity or pin, and are linked only among themselves", () => {
    const pinned = {
      ...START,
      nodes: START.nodes.map((each) => ({ ...each, identity: `old ${each.id}`, pinned: "a".repeat(64) })),
    };
    const after = at(pinned, [], (site) => paste(site, copy(site, ["picked", "few"]), { x: 0, y: 0 }));
    expect(after.nodes.slice(-2)).toEqual([
      { id: "picked_2", type: "sample", config: { size: 5 } },
      { id: "few_2", type: "sample", inputs: { table: "picked_2.rest" } },
    ]);
  });
});

describe("subnetworks", () => {
  const collapsed = edited((site) => collapse(site, ["picked", "few"]));
  const exposed = configure(
    at(collapsed, [], (site) => expose(site, "subnetwork", "picked", "size")),
    "subnetwork",
    { "picked size": 9 },
    catalog,
  );

  test("each link across the selection's edge becomes a port", () => {
    expect(node(collapsed, "subnetwork")).toMatchObject({
      inputs: { table: "people" },
      body: {
        inputs: ["table"],
        outputs: [
          { name: "table", from: "picked" },
          { name: "table_2", from: "few" },
        ],
      },
    });
    expect(node(collapsed, "both")?.inputs).toEqual({ tables: ["subnetwork", "subnetwork.table_2"] });
  });

  test("a selection with a gap in it is refused", () => {
    expect(() => edited((site) => collapse(site, ["picked", "both"]))).toThrow('"few" lies between');
  });

  test("removing the first output does not hand its links to the second", () => {
    const after = at(collapsed, [], (site) => changePort(site, "subnetwork", "outputs", "table"));
    expect(flat(after, "both")?.inputs).toEqual({ tables: [{ step: "subnetwork/few", port: "table" }] });
  });

  test("an output whose node is deleted stays, and says so", () => {
    const after = at(collapsed, ["subnetwork"], (site) => remove(site, ["few"]));
    expect(planPipeline(after, catalog).problems).toEqual([
      { node: "both", message: expect.stringContaining('nothing inside "subnetwork" feeds') },
    ]);
  });

  test("a link to the spare port of either side adds a port", () => {
    const after = at(
      collapsed,
      ["subnetwork"],
      (site) => connect(site, link(`${INLET}.${NEW_PORT}`, "few.table")),
      (site) => connect(site, link("few.rest", `${OUTLET}.${NEW_PORT}`)),
    );
    expect(node(after, "subnetwork")?.body?.inputs).toEqual(["table", "table_2"]);
    expect(node(after, "subnetwork")?.body?.outputs.at(-1)).toEqual({ name: "rest", from: "few.rest" });
  });

  test("an exposed value outlives hiding, renaming, nesting and expanding", () => {
    const size = (path: string, scope: Scope, edit: Edit) => flat(at(exposed, scope, edit), path)?.config.size;
    expect(size("subnetwork/picked", [], (site) => changeExposed(site, "subnetwork", "picked size"))).toBe(9);
    expect(size("subnetwork/picked", [], (site) => changeExposed(site, "subnetwork", "picked size", "rows"))).toBe(9);
    expect(size("subnetwork/subnetwork/picked", ["subnetwork"], (site) => collapse(site, ["picked"]))).toBe(9);
    expect(size("picked", [], (site) => expand(site, "subnetwork"))).toBe(9);
  });

  test("a setting changed inside prevails over the value given outside", () => {
    expect(flat(configure(exposed, "subnetwork/picked", { size: 2 }, catalog), "subnetwork/picked")?.config.size).toBe(
      2,
    );
  });

  test("deleting the node behind an exposed setting takes the value with it", () => {
    expect(
      node(
        at(exposed, ["subnetwork"], (site) => remove(site, ["picked"])),
        "subnetwork",
      )?.config,
    ).toBeUndefined();
  });
});

describe("remapping a lost column", () => {
  test("changes every mention of it on that input, and none on another", () => {
    const on = [{ left: "id", right: "id" }];
    const join = {
      id: "join",
      type: "join",
      inputs: { left: "people", right: "few" },
      config: { on, columns: ["id", "city"] },
    };
    const problem = {
      node: "join",
      setting: ["on", 0, "right"],
      message: "",
      missingColumn: { name: "id", available: [] },
    };
    const after = remapColumn({ ...START, nodes: [...START.nodes, join] }, catalog, problem, "ref");
    expect(node(after, "join")?.config).toEqual({ on: [{ left: "id", right: "ref" }], columns: ["ref", "city"] });
  });

  test.each([
    ["email", "E-Mail Address"],
    ["zip_code", "ZipCode"],
    ["revenue", undefined],
  ])("%s is likeliest to have become %s", (lost, likeliest) => {
    expect(likeliestColumn(lost, ["name", "E-Mail Address", "ZipCode", "country"])).toBe(likeliest);
  });
});
