import { UserError } from "@/core/errors";
import { flatten } from "@/core/flatten";
import { parsePipeline } from "@/core/parse-pipeline";
import { FORMAT_VERSION, type Pipeline } from "@/core/pipeline";
import { planNodes } from "@/core/plan";
import { describeProblem } from "@/core/problem";
import type { Places } from "./connectors";
import type { RuleGraph } from "./graph";
import { readGraph } from "./read-graph";
import { type OntologyFile, readResources } from "./resources";
import { nodesFor } from "./to-pipeline";

export interface Imported {
  readonly pipeline: Pipeline;
  readonly graph: RuleGraph;
  readonly warnings: readonly string[];
}

/** Turns a rule ontology into a pipeline that is ready to run. */
export async function importOntology(
  file: OntologyFile,
  beside: (name: string) => Promise<OntologyFile | undefined>,
  places: Places,
): Promise<Imported> {
  const { graph, warnings } = readGraph(await readResources(file, beside));
  const name = file.name.replace(/\.\w+$/, "").slice(0, 200);
  const { pipeline, problems } = parsePipeline({ version: FORMAT_VERSION, name, nodes: nodesFor(graph, places) });
  // The rules have been checked, one by one. What is left to check is what the connectors were given.
  const ends = pipeline
    ? flatten(pipeline, places.catalog).nodes.filter(({ node }) => places.catalog.get(node.type)?.role)
    : [];
  const [problem] = problems ?? planNodes(ends, places.catalog).problems;
  if (!pipeline || problem)
    throw new UserError(`The ontology gives no valid pipeline. ${problem ? describeProblem(problem) : ""}`);
  return { pipeline, graph, warnings };
}
