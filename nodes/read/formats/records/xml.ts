import type { Session } from "@/engine/session";
import type { Extract, Sheet } from "../../extract";
import { checkColumns } from "../../limits";
import type { ReadOptions } from "../../settings";
import { openText, readBytes, type TextFile, textChunks } from "../text";
import { type Attributes, localName, parseXml } from "../xml-parser";
import { choosePlace, type Place, TOP } from "./places";
import { RecordTable, type Tree } from "./tree";

const DECLARED_ENCODING = /^<\?xml[^>]*encoding=["'](?!utf-?(?:16|32))([\w-]+)/i;
/** Elements such as `<field name="city">`, which database dumps use for a record's cells. */
const NAMED_BY_ATTRIBUTE = /^(field|column|col|property)$/i;

export async function openXml(path: string, session: Session): Promise<Sheet[]> {
  async function extract(options: ReadOptions): Promise<Extract | undefined> {
    const declared = DECLARED_ENCODING.exec(readBytes(path, 0, 200).toString("latin1"))?.[1];
    const file = await openText(path, options.encoding ?? declared, session.scratch);
    const { places, values } = await survey(file, options.records !== undefined);
    const { path: place, warnings } = choosePlace(places, values, options.records);
    const records = new RecordTable(session, "text");
    await eachRecord(file, place, (record) => records.add(record));
    const table = await records.load();
    const detected = { format: "xml", encoding: file.encoding, records: place } as const;
    return (
      table && { ...table, detected, rawLines: file.rawLines, notes: [], warnings: [...file.warnings, ...warnings] }
    );
  }
  return [{ extract }];
}

/** An element's name, and the attributes that are data. */
function interpret(name: string, attributes: Attributes): { name: string; fields: [string, Tree][] } {
  const label = NAMED_BY_ATTRIBUTE.test(name) ? attributes.name : undefined;
  const fields = Object.entries(attributes).filter(
    ([key]) => !/^(xmlns\b|xsi:|xml:space)/.test(key) && !(label && key === "name"),
  );
  return { name: label ?? name, fields: fields.map(([key, value]) => [localName(key), value]) };
}

/**
 * The places that may hold records: those where an element with parts repeats. If there is none, the one record is the
 * innermost element that has all the values.
 */
async function survey(file: TextFile, wantsAll: boolean): Promise<{ places: Place[]; values: number }> {
  const found = new Map<string, { path: string; values: number; repeats: boolean; hasParts: boolean }>();
  const open: { path: string; before: number; children: Set<string> }[] = [];
  let values = 0;
  await parseXml(textChunks(file), {
    open(tag, attributes) {
      const { name, fields } = interpret(tag, attributes);
      const parent = open.at(-1);
      const path = `${parent?.path ?? ""}/${name}`;
      const place = found.get(path) ?? { path, values: 0, repeats: false, hasParts: false };
      checkColumns(found.set(path, place).size);
      place.repeats ||= parent?.children.has(name) ?? false;
      place.hasParts ||= fields.length > 0;
      parent?.children.add(name);
      open.push({ path, before: values, children: new Set() });
      values += fields.length;
    },
    close() {
      const element = open.pop();
      const place = element && found.get(element.path);
      if (!element || !place) return;
      if (element.children.size > 0) place.hasParts = true;
      else values++;
      place.values += values - element.before;
    },
  });
  const all = [...found.values()];
  const repeating = all.filter((place) => place.repeats && (place.hasParts || place.values === values));
  const whole = all.filter((place) => place.hasParts && place.values === values).slice(-1);
  return { places: wantsAll ? all : repeating.length > 0 ? repeating : whole, values };
}

async function eachRecord(file: TextFile, place: string, take: (record: Tree) => void): Promise<void> {
  const open: { name: string; path: string; parts?: Map<string, Tree> }[] = [];
  await parseXml(textChunks(file), {
    open(tag, attributes) {
      const { name, fields } = interpret(tag, attributes);
      const parent = open.at(-1);
      const path = `${parent?.path ?? ""}/${name}`;
      const isWanted = parent?.parts !== undefined || path === place || place === TOP;
      open.push({ name, path, parts: isWanted ? new Map(fields) : undefined });
    },
    close(_, text) {
      const { name = "", parts } = open.pop() ?? {};
      if (!parts) return;
      const siblings = open.at(-1)?.parts;
      // Text beside attributes or children goes under the element's own name.
      if (parts.size > 0 && text.trim() !== "") parts.set(siblings ? "" : name, text.trim());
      const value = parts.size > 0 ? parts : text;
      if (!siblings) return take(parts.size > 0 ? parts : new Map(text.trim() === "" ? [] : [[name, text]]));
      const earlier = siblings.get(name);
      if (Array.isArray(earlier)) earlier.push(value);
      else siblings.set(name, earlier === undefined ? value : [earlier, value]);
    },
  });
}
