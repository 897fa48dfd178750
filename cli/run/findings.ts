import { parseLink } from "@/core/pipeline";
import type { Plan } from "@/core/plan";
import type { StoredResult } from "@/core/result";
import type { Table } from "@/core/table";
import { loadPort, loadResult } from "@/engine/results";
import { withDatabase } from "@/engine/session";
import { sql } from "@/engine/sql";
import { nodeRuns } from "@/prisma/runs";
import { EXIT } from "../exit";
import { printable } from "../text-table";
import type { InProject } from "./drive";

/** What a built-in pipeline found. A `link` is `node` or `node.port`. */
export interface Findings extends InProject {
  result(node: string): StoredResult;
  report<Report>(node: string): Promise<Report>;
  tables(link: string): Promise<readonly Table[]>;
  /** The rows of a table output as JSON objects, without `_source` and `_key`. */
  rows<Row>(link: string): Promise<Row[]>;
}

/** Prints a run's warnings and errors. If every node has a result, has `show` print them. Gives the exit status. */
export async function showFindings(
  { runId, ...project }: InProject & { readonly runId: string },
  plan: Plan,
  show: (findings: Findings) => Promise<void>,
): Promise<number> {
  const results = new Map<string, StoredResult>();
  for (const { node, result: digest, error } of await nodeRuns(project.books.db, runId)) {
    if (error) console.error(printable(error));
    if (error || !digest) continue;
    const result = await loadResult(project.books.store, digest);
    for (const warning of result.warnings) console.error(`Warning: ${printable(warning)}`);
    results.set(node, result);
  }
  if (!plan.steps.every(({ id }) => results.has(id))) return EXIT.failed;
  await show(findingsOf(project, results));
  return EXIT.done;
}

function findingsOf(project: InProject, results: ReadonlyMap<string, StoredResult>): Findings {
  const { store } = project.books;
  const result = (node: string): StoredResult => present(results.get(node), `node "${node}"`);
  async function tables(link: string): Promise<readonly Table[]> {
    const { node, port } = parseLink(link);
    const [, output] = Object.entries(result(node).outputs).find(([name]) => name === (port ?? name)) ?? [];
    return (await loadPort(store, present(output, `output "${link}"`))).tables;
  }
  return {
    ...project,
    result,
    tables,
    report: (node) => store.getJson(present(result(node).report, `report of "${node}"`)),
    async rows(link) {
      const table = present((await tables(link))[0], `table on "${link}"`);
      // DuckDB's own JSON keeps big integers and decimals as numbers.
      const lines = await withDatabase(store, (session) =>
        session.db.rows<{ line: string }>(sql`
          select to_json(found)::varchar as line
          from (select * exclude (_source, _key) from ${session.tables.from(table)}) as found`),
      );
      return lines.map(({ line }) => JSON.parse(line));
    },
  };
}

function present<T>(value: T | null | undefined, what: string): T {
  if (value === undefined || value === null) throw new Error(`The pipeline has no ${what}.`);
  return value;
}
