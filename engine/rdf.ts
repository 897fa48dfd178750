import { pipeline, Readable, type Transform, type TransformCallback } from "node:stream";
import { type Quad, StreamParser, type Term } from "n3";
import { RdfXmlParser } from "rdfxml-streaming-parser";
import { codeOf, messageOf, UserError } from "@/core/errors";

/** What relative names are resolved against. It is not the file's path, which would make the result depend on where it lies. */
const BASE = "file:///";

/** How many times its own length a text may stand for, once that is more than `SMALL_LENGTH`. */
const MOST_GROWTH = 300;
const SMALL_LENGTH = 64 * 2 ** 20;
/** A parser makes all the statements of a piece before any of them can be counted. */
const PIECE_LENGTH = 2 ** 14;

const RDF_FORMATS = { turtle: "Turtle", "rdf-xml": "RDF/XML" } as const;

export type RdfFormat = keyof typeof RDF_FORMATS;

/** Hands each statement of a text to `take`. `subject` is what a fault calls the text. */
export async function readStatements(
  { subject, format }: { readonly subject: string; readonly format: RdfFormat },
  text: Iterable<string> | AsyncIterable<string>,
  take: (statement: Quad) => void,
): Promise<void> {
  let read = 0;
  // Entities, prefixes and base addresses are written once, and can be used without end.
  function tally(): (length: number) => void {
    let made = 0;
    return (length) => {
      made += length;
      if (made <= Math.max(SMALL_LENGTH, read * MOST_GROWTH)) return;
      throw new UserError(`${subject} expands past the limit of ${MOST_GROWTH} times its own size.`);
    };
  }
  async function* pieces(): AsyncGenerator<string> {
    for await (const chunk of text) {
      for (let start = 0, end = 0; start < chunk.length; start = end) {
        end = start + PIECE_LENGTH;
        if ((chunk.codePointAt(end - 1) ?? 0) > 0xffff) end++;
        const piece = chunk.slice(start, end);
        read += piece.length;
        yield piece;
      }
    }
  }
  const stated = tally();
  const parser: Transform = format === "turtle" ? new StreamParser({ baseIRI: BASE }) : new XmlStatements(tally());
  // A fault of either stream is thrown by the loop.
  const statements: AsyncIterable<Quad> = pipeline(Readable.from(pieces()), parser, () => {});
  try {
    for await (const statement of statements) {
      stated(lengthOf(statement.subject) + lengthOf(statement.predicate) + lengthOf(statement.object));
      take(statement);
    }
  } catch (error) {
    if (error instanceof UserError || codeOf(error)) throw error;
    throw new UserError(`${subject} is not valid ${RDF_FORMATS[format]}: ${messageOf(error)}`);
  }
}

function lengthOf(term: Term): number {
  return term.value.length + (term.termType === "Literal" ? term.datatype.value.length : 0);
}

class XmlStatements extends RdfXmlParser {
  private readonly xml: { ENTITIES: Record<string, string>; close(): void } = Reflect.get(this, "saxParser");

  /** `expanded` is told the length of each entity that is used. */
  constructor(expanded: (length: number) => void) {
    super({ baseIRI: BASE, validateUri: false });
    this.xml.ENTITIES = new Proxy(this.xml.ENTITIES, {
      get(entities, name: string) {
        expanded(entities[name]?.length ?? 0);
        return entities[name];
      },
    });
  }

  /** The library never tells its XML parser that the text has ended, and so takes a file that was cut short for a whole one. */
  override _flush(done: TransformCallback): void {
    this.xml.close();
    done();
  }
}
