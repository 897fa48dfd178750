import { stat } from "node:fs/promises";
import { UserError } from "@/core/errors";
import type { Session } from "@/engine/session";
import type { Extract, Sheet } from "../../extract";
import { checkRowSize, checkSize, LIMITS } from "../../limits";
import type { ReadOptions } from "../../settings";
import { RejectList } from "../../staging";
import { openText, type TextFile, textChunks } from "../text";
import { eachJsonRecord, JsonFault, surveyJson, withoutNaN } from "./json-parser";
import { choosePlace, TOP } from "./places";
import { RecordTable, type Tree } from "./tree";

/** An object that ends on the first line, and another after it: JSON Lines, whatever the file is called. */
const ONE_A_LINE = /^\s*\{[^\n]*\}\s*\n\s*\{/;

export async function openJson(path: string, session: Session): Promise<Sheet[]> {
  async function extract(options: ReadOptions): Promise<Extract | undefined> {
    const file = await openText(path, options.encoding, session.scratch);
    return !options.format && ONE_A_LINE.test(file.head)
      ? readLines(file, session)
      : readDocument(file, options, session);
  }
  return [{ extract }];
}

export async function openJsonLines(path: string, session: Session): Promise<Sheet[]> {
  return [{ extract: async ({ encoding }) => readLines(await openText(path, encoding, session.scratch), session) }];
}

async function readDocument(file: TextFile, options: ReadOptions, session: Session): Promise<Extract | undefined> {
  const { size } = await stat(file.path);
  checkSize("The size of a JSON document", size, LIMITS.jsonDocumentBytes, "JSON Lines has no such limit.");
  let text = "";
  for await (const chunk of textChunks(file)) text += chunk;
  if (text.trim() === "") return undefined;
  text = withoutNaN(text);

  const { lists, values } = surveyJson(text);
  const places = lists.filter(({ path, hasRecords }) => hasRecords || path === TOP || options.records);
  const { path, warnings } = choosePlace(places, values, options.records);
  const records = new RecordTable(session, "strings");
  eachJsonRecord(text, lists.some((list) => list.path === path) ? path : undefined, (record) => records.add(record));
  const table = await records.load();
  const detected = { format: "json", encoding: file.encoding, records: path } as const;
  return table && { ...table, detected, rawLines: file.rawLines, notes: [], warnings: [...file.warnings, ...warnings] };
}

async function readLines(file: TextFile, session: Session): Promise<Extract | undefined> {
  const records = new RecordTable(session, "strings");
  const rejectList = new RejectList(session);
  let line = 0;
  function take(text: string): void {
    line++;
    if (text.trim() === "") return;
    try {
      // A line is known to be sound only once the parser has passed its end.
      const parsed: Tree[] = [];
      eachJsonRecord(withoutNaN(text), undefined, (record) => parsed.push(record));
      for (const record of parsed) records.add(record);
    } catch (error) {
      if (!(error instanceof JsonFault)) throw error;
      rejectList.add(line, `It is not JSON: ${error.reason}.`, text);
    }
  }
  let rest = "";
  for await (const chunk of textChunks(file)) {
    const [first = "", ...others] = chunk.split(file.head.includes("\n") || !file.head.includes("\r") ? "\n" : "\r");
    rest += first;
    checkRowSize(rest.length);
    for (const next of others) {
      take(rest);
      rest = next;
    }
  }
  take(rest);

  const [table, rejects] = [await records.load(), await rejectList.load()];
  if (rejects && rejects.count > (table?.rowCount ?? 0) && rejects.first.line === 1) {
    throw new UserError(`Its lines are not JSON records. If it is one JSON document, set "format" to "json".`);
  }
  const detected = { format: "jsonl", encoding: file.encoding } as const;
  return table && { ...table, rejects, detected, rawLines: file.rawLines, notes: [], warnings: file.warnings };
}
