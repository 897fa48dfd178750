import { expect, test } from "vitest";
import { type RdfFormat, readStatements } from "@/engine/rdf";

const LONG = `http://example.com/${"x".repeat(50_000)}/`;

function xml(entity: string, body: string) {
  return `<?xml version="1.0"?><!DOCTYPE rdf:RDF [<!ENTITY e "${entity}">]>
    <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:o="&e;">
    <rdf:Description rdf:about="&e;a">${body}</rdf:Description></rdf:RDF>`;
}

async function objectsOf(format: RdfFormat, text: string) {
  const objects: string[] = [];
  await readStatements({ subject: "It", format }, [text], ({ object }) => objects.push(object.value));
  return objects;
}

test("entities are expanded, and a long text keeps every character", async () => {
  const faces = "a😀".repeat(20_000);
  const body = `<o:p rdf:resource="&e;b"/><o:p>${faces}&amp;</o:p>`;
  expect(await objectsOf("rdf-xml", xml("http://example.com/", body))).toEqual(["http://example.com/b", `${faces}&`]);
  expect(await objectsOf("turtle", `<a> <b> "${faces}" .`)).toEqual([faces]);
});

test.each<[string, RdfFormat, string]>([
  ["an entity", "rdf-xml", xml(LONG, `<o:p>${"&e;".repeat(20_000)}</o:p>`)],
  ["a namespace", "rdf-xml", xml(LONG, "<o:p>1</o:p>".repeat(5000))],
  ["a prefix", "turtle", `@prefix o: <${LONG}> . ${"o:a o:b o:c . ".repeat(5000)}`],
  ["a type", "turtle", `@prefix o: <${LONG}> . ${'<a> <b> "1"^^o:c . '.repeat(5000)}`],
])("a small file that stands for a huge one through %s is refused", async (_, format, text) => {
  await expect(objectsOf(format, text)).rejects.toThrow("It expands past the limit of 300 times its own size.");
});
