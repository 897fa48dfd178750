import { randomUUID } from "node:crypto";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Job, Needs } from "@/core/job";
import type { Json } from "@/core/json";
import type { Decision, QuestionKind } from "@/core/question";
import type { Table } from "@/core/table";
import { Database } from "@/engine/database";
import { digestJson, questionId } from "@/engine/digest";
import { executeJob } from "@/engine/execute/job";
import { fileFacts, loadPort, loadResult, savePort } from "@/engine/results";
import type { Runner } from "@/engine/runner";
import { ident, joined, raw, sql } from "@/engine/sql";
import { Tables } from "@/engine/tables";
import { Workspace } from "@/engine/workspace";
import { loadRunner } from "@/nodes/runners";
import { testFolder, writeIn } from "./folders";

/** Opening a database takes ten times as long as storing or reading a small table, so all labs share one for that. */
const shared = await Database.open(join(tmpdir(), `sluice-test-${randomUUID()}`));

export type Row = Record<string, unknown>;

export interface Call {
  /** A list of tables arrives as one collection. */
  inputs?: Record<string, Table | readonly Table[]>;
  settings?: Record<string, unknown>;
  decisions?: Decision[];
  /** Defaults to none, as under `--no-review`. */
  questionsLeft?: number;
  /** The `state` of an earlier call. */
  state?: string | null;
}

export function decision(kind: QuestionKind, subject: Json, answer: Decision["answer"]): Decision {
  const canonical = kind.subject.parse(subject);
  return {
    question: questionId(kind, canonical),
    kind: kind.kind,
    node: "node",
    subject: canonical,
    answer,
    basis: null,
  };
}

/** Runs single nodes through the real engine, in a folder that lasts as long as the current test. */
export class Lab {
  readonly folder = testFolder();
  readonly workspace = new Workspace(join(this.folder, ".sluice"));
  readonly store = this.workspace.store;

  file(name: string, content: string | Uint8Array) {
    return writeIn(this.folder, name, content);
  }

  /** Stores rows as a source would. A column's type follows its JavaScript values, unless `types` gives it. */
  table(name: string, rows: readonly Row[], options: { key?: string; types?: Record<string, string> } = {}) {
    const types = { ...columnTypes(rows), ...options.types };
    const cells = rows.map((row) =>
      Object.keys(types).map((column) => (row[column] == null ? null : String(row[column]))),
    );
    const columns = Object.entries(types).map(
      ([column, type], index) => sql`cells[${index + 1}]::${raw(type)} as ${ident(column)}`,
    );
    const typed = sql`select ${joined(columns)} from unnest(from_json(${JSON.stringify(cells)}, '[["varchar"]]')) as rows(cells)`;
    const query = options.key
      ? sql`select *, ${name} as _source, ${ident(options.key)} as _key from (${typed})`
      : typed;
    return this.withTables((_, tables) => tables.write(query, { name, key: options.key, readBy: name }));
  }

  rows(table: Table, { withOrigin = false } = {}) {
    return this.withTables(async (db, tables) => {
      const hidden = withOrigin ? sql`` : sql`exclude (_source, _key)`;
      const read = await db.connection.runAndReadAll(sql`select * ${hidden} from ${tables.from(table)}`.text);
      const isInteger = new Set(read.columnNames().filter((_, index) => /INT/.test(String(read.columnType(index)))));
      const plain = (name: string, value: unknown) =>
        isInteger.has(name) && Number.isSafeInteger(Number(value ?? Number.NaN)) ? Number(value) : value;
      return read
        .getRowObjectsJson()
        .map((row): Row => Object.fromEntries(Object.entries(row).map(([name, value]) => [name, plain(name, value)])));
    });
  }

  /** Throws the node's error if it fails. */
  async run(node: string | Runner, call: Call = {}) {
    const runner = typeof node === "string" ? await loadRunner(node) : node;
    const { digest, unchanged } = await this.execute(await this.job(runner, call), runner);
    const result = await loadResult(this.store, digest);
    const tables: Record<string, readonly Table[]> = {};
    for (const [port, output] of Object.entries(result.outputs))
      tables[port] = (await loadPort(this.store, output)).tables;
    const table = (port = Object.keys(tables)[0]) => tables[port][0];
    return {
      ...result,
      unchanged,
      tables,
      table,
      rows: (port?: string, options?: { withOrigin?: boolean }) => this.rows(table(port), options),
      report: result.report && (await this.store.getJson<never>(result.report)),
    };
  }

  private async withTables<T>(use: (db: Database, tables: Tables) => Promise<T>) {
    const [result] = await shared.sideBySide([use], (db) => use(db, new Tables(db, this.store, this.folder)));
    return result;
  }

  private async job(
    { spec }: Runner,
    { inputs = {}, settings: config = {}, decisions = [], questionsLeft = 0, state = null }: Call,
  ): Promise<Job> {
    const settings = spec.settings.parse(config) as Json;
    const reach = this.workspace.reach("project", this.folder, false);
    const manifests: Record<string, { manifest: string; label: string }[]> = {};
    for (const [port, value] of Object.entries(inputs)) {
      const { manifest } = await savePort(this.store, { collection: Array.isArray(value), tables: [value].flat() });
      manifests[port] = [{ manifest, label: port }];
    }
    const recipe = {
      code: `${spec.type}@${spec.version}`,
      settings: digestJson(settings),
      inputs: digestJson(manifests),
      files: digestJson(await fileFacts(spec, settings, reach, this.store)),
      decisions: digestJson(decisions),
      questionsLeft,
      state,
    };
    const step = { id: "node", name: "node", type: spec.type, settings };
    const outside = spec.role && { reach, sources: [] };
    return {
      run: randomUUID(),
      project: "project",
      step,
      seed: 0,
      recipe,
      inputs: manifests,
      decisions,
      force: false,
      outside,
      subPlans: {},
    };
  }

  private async execute(job: Job, runner: Runner): Promise<{ digest: string; unchanged: boolean }> {
    const outcome = await executeJob(job, runner, this.store, new AbortController().signal);
    if (outcome.status === "failed") throw new Error(outcome.error);
    if (outcome.status === "done") return { digest: outcome.result ?? "", unchanged: outcome.unchanged };
    const { batches, subPlans } = await this.store.getJson<Needs>(outcome.needs);
    if (subPlans.length > 0) throw new Error("Sub-plans need a host.");
    for (const batch of batches) await this.execute({ ...job, batch }, runner);
    return this.execute(job, runner);
  }
}

export function columnTypes(rows: readonly Row[]) {
  const types: Record<string, string> = {};
  for (const name of new Set(rows.flatMap(Object.keys))) {
    const values = rows.map((row) => row[name]).filter((value) => value != null);
    const all = (test: (value: unknown) => boolean) => values.length > 0 && values.every(test);
    if (all(Number.isInteger)) types[name] = "bigint";
    else if (all((value) => typeof value === "number")) types[name] = "double";
    else types[name] = all((value) => typeof value === "boolean") ? "boolean" : "varchar";
  }
  return types;
}
