import type { Transform, TransformCallback } from "node:stream";
import { StreamParser } from "n3";
import { RdfXmlParser } from "rdfxml-streaming-parser";

/** What relative names are resolved against. It is not the file's path, which would make the result depend on where it lies. */
const BASE = "file:///";

export const RDF_FORMATS = { turtle: "Turtle", "rdf-xml": "RDF/XML" } as const;

export type RdfFormat = keyof typeof RDF_FORMATS;

/** The library never tells its XML parser that the text has ended, and so takes a file that was cut short for a whole one. */
class WholeRdfXmlParser extends RdfXmlParser {
  override _flush(done: TransformCallback): void {
    (Reflect.get(this, "saxParser") as { close(): void }).close();
    done();
  }
}

/** A stream from text to statements. */
export function rdfParser(format: RdfFormat): Transform {
  return format === "turtle"
    ? new StreamParser({ baseIRI: BASE })
    : new WholeRdfXmlParser({ baseIRI: BASE, validateUri: false });
}
