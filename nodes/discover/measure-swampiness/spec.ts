import { z } from "zod";
import { defineNode } from "@/core/node";
import { withWidget } from "@/core/settings";
import type { Column } from "@/core/table";

const text = (name: string): Column => ({ name, type: "VARCHAR" });
const whole = (name: string): Column => ({ name, type: "BIGINT" });

export const SWAMP_COLUMNS = {
  files: [text("file"), text("folder"), text("type"), whole("bytes"), text("kind"), whole("cluster"), text("topic")],
  clusters: [
    whole("cluster"),
    text("kind"),
    text("topic"),
    whole("files"),
    whole("folders"),
    text("home"),
    { name: "cleanliness", type: "DOUBLE" },
  ],
  moves: [text("file"), text("to"), whole("cluster"), text("topic"), text("reason")],
  unreadable: [text("file"), text("reason")],
};

const settings = z.strictObject({
  path: withWidget({ kind: "path", pick: "folder" }).meta({
    title: "Folder",
    description: "The top of the tree. Nothing in it is moved or changed.",
  }),
  exclude: z.array(z.string().min(1)).default([]).meta({
    title: "Exclude",
    description: "Patterns for the files to leave out, such as `archive/**`.",
  }),
  fewestClusters: z.int().min(1).max(2000).default(1).meta({
    title: "Fewest clusters",
    description: "Of documents, and of tables. Files that are just alike are never parted.",
  }),
  mostClusters: z.int().min(1).optional().meta({
    title: "Most clusters",
    description: "Of documents, and of tables. Left empty, there are as many as the files call for.",
  }),
});
export type SwampSettings = z.output<typeof settings>;

export const measureSwampiness = defineNode({
  type: "measure-swampiness",
  title: "Measure swampiness",
  family: "discover",
  summary: "Scores how well a folder tree keeps related files together, and suggests moves.",
  details:
    "Documents are clustered by their words, and tables by their column names. A tree scores 1 when each cluster " +
    "lies in one folder, and near 0 when they are strewn. It moves nothing. It looks at the tree on every run, and " +
    "reads again only around the files that have changed. See [Swampiness](swampiness.md).",
  version: 1,
  role: "source",
  inputs: {},
  outputs: {
    files: { kind: "table", description: "Every file, with its type, size and cluster." },
    clusters: { kind: "table", description: "Each group of related files, and how well it is kept together." },
    moves: { kind: "table", description: "Stray files, and the folder where each would be among its like." },
    unreadable: { kind: "table", description: "The files and folders that could not be read, and why." },
  },
  settings,
  columns: (_, { fewestClusters, mostClusters = fewestClusters }) => ({
    outputs: SWAMP_COLUMNS,
    problems:
      mostClusters < fewestClusters
        ? [{ setting: ["mostClusters"], message: "The most clusters cannot be fewer than the fewest." }]
        : [],
  }),
});
