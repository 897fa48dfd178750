import { type JSONVisitor, printParseErrorCode, visit } from "jsonc-parser";
import { UserError } from "@/core/errors";
import { freeName } from "@/core/table";
import { checkColumns, checkDepth } from "../../limits";
import { type Place, TOP } from "./places";
import { Literal, type Tree } from "./tree";

export class JsonFault extends UserError {
  constructor(
    readonly reason: string,
    line: number,
  ) {
    super(`Its JSON is faulty on line ${line}: ${reason}.`);
  }
}

/** Python writes these for numbers that JSON lacks. They are read as empty. */
const NOT_A_NUMBER = /"(?:[^"\\]|\\.)*"|(NaN|-?Infinity)/g;

function walk(text: string, visitor: JSONVisitor): void {
  const onError: JSONVisitor["onError"] = (code, _offset, _length, line) => {
    throw new JsonFault(
      printParseErrorCode(code)
        .replace(/\B(?=[A-Z][a-z])/g, " ")
        .toLowerCase(),
      line + 1,
    );
  };
  visit(text, { ...visitor, onError }, { allowTrailingComma: true });
}

export function withoutNaN(text: string): string {
  if (!/[:,[]\s*(NaN|-?Infinity)\s*[,}\]]/.test(text)) return text;
  return text.replace(NOT_A_NUMBER, (whole, bare?: string) => (bare ? "null" : whole));
}

/** The lists that are not inside another list, and how many values the whole document has. */
export function surveyJson(text: string): { lists: (Place & { hasRecords: boolean })[]; values: number } {
  const lists: { path: string; values: number; hasRecords: boolean }[] = [];
  const keys: string[] = [];
  let list: (typeof lists)[number] | undefined;
  let [depth, values] = [0, 0];
  function begin(isList: boolean): void {
    checkDepth(++depth);
    if (list) list.hasRecords = true;
    else if (!isList) keys.push("");
    else {
      list = { path: TOP + keys.join("/"), values: 0, hasRecords: false };
      lists.push(list);
    }
  }
  function end(): void {
    depth--;
    if (!list) keys.pop();
    else if (depth === keys.length) list = undefined;
  }
  walk(text, {
    onObjectBegin: () => begin(false),
    onArrayBegin: () => begin(true),
    onObjectEnd: end,
    onArrayEnd: end,
    onObjectProperty(key) {
      if (!list) keys[keys.length - 1] = key;
    },
    onLiteralValue() {
      values++;
      if (list) list.values++;
    },
  });
  return { lists, values };
}

/** Calls `take` with each item of the list at `path`, one at a time; or, without a path, with the whole document. */
export function eachJsonRecord(text: string, path: string | undefined, take: (record: Tree) => void): void {
  const open: { readonly tree: Tree[] | Map<string, Tree>; readonly holdsRecords: boolean; key: string }[] = [];
  let inRecord = path === undefined ? 0 : Number.POSITIVE_INFINITY;
  function put(value: Tree): void {
    const parent = open.at(-1);
    if (open.length === inRecord) take(value);
    else if (!parent || open.length < inRecord) return;
    else if (Array.isArray(parent.tree)) parent.tree.push(value);
    else {
      const { tree, key } = parent;
      tree.set(tree.has(key) ? freeName(key, [...tree.keys()]) : key, value);
      if (open.every((level) => level.tree instanceof Map || level.holdsRecords)) checkColumns(tree.size);
    }
  }
  function begin(tree: Tree[] | Map<string, Tree>): void {
    const holdsRecords =
      Array.isArray(tree) && open.length < inRecord && TOP + open.map(({ key }) => key).join("/") === path;
    checkDepth(open.push({ tree, holdsRecords, key: "" }));
    if (holdsRecords) inRecord = open.length;
  }
  function end(): void {
    const closed = open.pop();
    if (closed?.holdsRecords) inRecord = Number.POSITIVE_INFINITY;
    else if (closed) put(closed.tree);
  }
  walk(text, {
    onObjectBegin: () => begin(new Map()),
    onArrayBegin: () => begin([]),
    onObjectEnd: end,
    onArrayEnd: end,
    onObjectProperty(key) {
      const parent = open.at(-1);
      if (parent) parent.key = key;
    },
    onLiteralValue(value: unknown, offset, length) {
      put(typeof value === "string" || value === null ? value : new Literal(text.slice(offset, offset + length)));
    },
  });
}
