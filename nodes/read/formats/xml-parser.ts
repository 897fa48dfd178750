import { SaxesParser } from "saxes";
import { UserError } from "@/core/errors";
import { checkDepth, checkRowSize } from "../limits";

export type Attributes = Readonly<Record<string, string>>;

/** Names come without their namespace prefix. `text` is what stands directly inside the element. */
export interface XmlHandlers {
  open?(name: string, attributes: Attributes): void;
  close?(name: string, text: string): void;
}

/** Parses XML piece by piece, yielding after each. Entities that a document declares are never fetched or expanded. */
export async function* parsingXml(chunks: AsyncIterable<string>, handlers: XmlHandlers): AsyncGenerator<void> {
  const parser = new SaxesParser();
  const texts: string[] = [];
  let sinceTag = 0;
  const append = (text: string): void => {
    const inside = texts.pop();
    // The white space between a million records is not worth keeping.
    if (inside !== undefined) texts.push(inside.length > 1000 && text.trim() === "" ? inside : inside + text);
  };
  parser.on("text", append);
  parser.on("cdata", append);
  parser.on("opentag", ({ name, attributes }) => {
    checkDepth(texts.push(""));
    sinceTag = 0;
    handlers.open?.(localName(name), attributes);
  });
  parser.on("closetag", ({ name }) => {
    const text = texts.pop() ?? "";
    handlers.close?.(localName(name), text);
  });
  parser.on("error", ({ message }) => {
    const cause = message.replace(/^\d+:\d+: /, "");
    const advice = cause.includes("entity") ? " Entities other than XML's own five are never expanded." : "";
    throw new UserError(`Its XML is faulty on line ${parser.line}: ${cause}${advice}`);
  });
  for await (const chunk of chunks) {
    sinceTag += chunk.length;
    parser.write(chunk);
    checkRowSize(sinceTag);
    yield;
  }
  parser.close();
}

export async function parseXml(chunks: AsyncIterable<string>, handlers: XmlHandlers): Promise<void> {
  for await (const _ of parsingXml(chunks, handlers));
}

export function localName(name: string): string {
  return name.slice(name.indexOf(":") + 1);
}
