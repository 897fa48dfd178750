import type { Table } from "@/core/table";
import { count } from "@/core/words";
import { literalRows } from "@/engine/literal-rows";
import { defineRunner } from "@/engine/runner";
import { type Content, readBundle, readContents } from "./contents";
import { crawl, folderOf, typeOf } from "./crawl";
import { locate, suggestMoves, summarise } from "./scatter";
import { measureSwampiness, SWAMP_COLUMNS } from "./spec";
import { survey } from "./survey";
import { findTopics } from "./topics";

export const runner = defineRunner(measureSwampiness, {
  parts: [readBundle],
  async run(context) {
    const { id, settings, tables } = context;
    const tree = await crawl(context.outside, settings);
    const contents = new Map<string, Content>();
    const unreadable = [...tree.unreadable];
    for (const [file, reading] of await readContents(tree, context)) {
      if ("reason" in reading) unreadable.push({ file, reason: reading.reason });
      else contents.set(file, reading);
    }

    context.progress(`Clustering ${count(contents.size, "file")}`);
    const range = { fewest: settings.fewestClusters, most: settings.mostClusters ?? Infinity };
    const clusters = locate([...findTopics("document", contents, range), ...findTopics("table", contents, range)]);
    const moves = suggestMoves(
      clusters,
      tree.files.map(({ file }) => file),
    );
    if (clusters.length === 0)
      context.warn(`"${settings.path}" holds no document or table that can be read, so it has no score.`);
    if (unreadable.length > 0) context.warn(`${count(unreadable.length, "file")} could not be read. See "unreadable".`);

    const clusterOf = new Map(clusters.flatMap((cluster) => cluster.files.map((file) => [file, cluster] as const)));
    const files = tree.files.map(({ file, bytes }) => {
      const { kind = null, cluster = null, topic = null } = clusterOf.get(file) ?? {};
      return { file, folder: folderOf(file), type: typeOf(file), bytes, kind, cluster, topic };
    });
    const write = (port: keyof typeof SWAMP_COLUMNS, rows: readonly object[]): Promise<Table> =>
      tables.write(literalRows(SWAMP_COLUMNS[port], rows), { name: port === "files" ? id : `${id} ${port}` });
    return {
      outputs: {
        files: await write("files", files),
        clusters: await write("clusters", clusters.map(summarise)),
        moves: await write("moves", moves),
        unreadable: await write("unreadable", unreadable),
      },
      report: survey({ files: tree.files, clusters, moves, unreadable }),
      // A shared drive never holds still, so its files cannot be part of the recipe.
      volatile: true,
    };
  },
});
