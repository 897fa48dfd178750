/** Turtle for a rule ontology, a resource a call. Names are relative to the namespace. */
export const PREFIXES = "@prefix dl: <http://barents.dl/> . @prefix owl: <http://www.w3.org/2002/07/owl#> .\n";

function resource(name: string, layer: string, literals: Record<string, string>, partOf: string[]) {
  const facts = Object.entries({ layer: `${layer} Layer`, ...literals }).map(
    ([key, value]) => `dl:${key} ${JSON.stringify(value)}`,
  );
  return `<http://barents.dl/${name}> ${[...facts, ...partOf.map((whole) => `dl:partOf dl:${whole}`)].join("; ")} .\n`;
}

export function column(source: string, name: string, partOf: string[], literals: Record<string, string> = {}) {
  return resource(`${source}/${name}`, "Data", { source, ...literals }, partOf);
}

export function step(
  name: string,
  type: string,
  source: string,
  partOf: string[],
  literals: Record<string, string> = {},
) {
  return resource(name, "Information", { type, function: source, ...literals }, partOf);
}

export function result(name: string, zone: string = name, literals: Record<string, string> = {}) {
  return resource(name, "Knowledge", { zone, ...literals }, []);
}
