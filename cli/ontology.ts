import { readFile, stat } from "node:fs/promises";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { adoptPlugIns } from "@/activities/plug-ins";
import { UserError } from "@/core/errors";
import { parsePipeline } from "@/core/parse-pipeline";
import { describeProblem } from "@/core/problem";
import { count } from "@/core/words";
import { unlessMissing, writeTextAside } from "@/engine/atomic";
import { earlierZones } from "@/engine/ontology/earlier-zones";
import { graphOf } from "@/engine/ontology/from-pipeline";
import { importOntology } from "@/engine/ontology/import";
import { LARGEST_ONTOLOGY, type OntologyFile } from "@/engine/ontology/resources";
import { writeOntology } from "@/engine/ontology/write";
import { catalog } from "@/nodes/specs";
import { readJsonFile } from "./run/json-file";
import { printable } from "./text-table";
import { chosenWorkspace } from "./workspace";

interface Options {
  readonly out: string;
  readonly workspace?: string;
}

export async function importCommand(path: string, options: Options & { raw?: string; zones?: string }): Promise<void> {
  const { out, raw, zones } = options;
  const file = await ontologyAt(path);
  if (!file) throw new UserError(`There is no ontology "${path}".`);
  const workspace = await prepare(path, out, options);
  const fromOut = (folder: string | undefined): string | undefined =>
    folder === undefined ? undefined : relative(dirname(out), folder).replaceAll(sep, "/") || ".";
  const earlier = await earlierZones(workspace, options);
  const places = { catalog, raw: fromOut(raw), zones: fromOut(zones), earlier };
  const { pipeline, graph, warnings } = await importOntology(
    file,
    (name) => ontologyAt(join(dirname(path), basename(name))),
    places,
  );
  await writeTextAside(out, `${JSON.stringify(pipeline, null, 2)}\n`);
  for (const warning of warnings) console.error(`Warning: ${printable(warning)}`);
  const made = `${count(graph.steps.length, "step")} and ${count(graph.results.length, "zone")}`;
  console.error(`Wrote ${made} to ${out}, as ${count(pipeline.nodes.length, "node")}.`);
}

export async function exportCommand(path: string, options: Options): Promise<void> {
  const format = /\.ttl$/i.test(options.out) ? "ttl" : /\.(rdf|owl|xml)$/i.test(options.out) ? "rdf" : undefined;
  if (!format) throw new UserError("The ontology's name must end in .ttl for Turtle, or .rdf for RDF/XML.");
  const { pipeline, problems } = parsePipeline(await readJsonFile(path, "pipeline file"));
  if (!pipeline) throw new UserError(`"${path}" is not a valid pipeline. ${problems.map(describeProblem).join(" ")}`);
  await prepare(path, path, options);
  await writeTextAside(options.out, await writeOntology(graphOf(pipeline, catalog), format));
}

/** Gives the workspace, whose plug-ins it has loaded. */
async function prepare(input: string, pipeline: string, { out, workspace }: Options): Promise<string> {
  if (resolve(input) === resolve(out)) throw new UserError(`--out would replace "${input}" itself.`);
  const { root } = await chosenWorkspace(workspace, dirname(pipeline));
  await adoptPlugIns(root);
  return root;
}

async function ontologyAt(path: string): Promise<OntologyFile | undefined> {
  const found = await unlessMissing(stat(path));
  if (!found?.isFile()) return undefined;
  if (found.size > LARGEST_ONTOLOGY) throw new UserError(`"${path}" is larger than ${LARGEST_ONTOLOGY / 1e6} MB.`);
  const bytes = await readFile(path);
  try {
    return { name: basename(path), text: new TextDecoder("utf-8", { fatal: true }).decode(bytes) };
  } catch {
    throw new UserError(`"${path}" is not UTF-8 text. Save it as that.`);
  }
}
