import { messageOf } from "@/core/errors";
import { client } from "../api";
import { downloadText } from "../download";

/** Well above a pipeline of the most nodes allowed. It keeps a data file, picked by mistake, out of the page's memory. */
const MOST_BYTES = 15 * 2 ** 20;

/** Makes a project from a pipeline file, and gives its id. */
export async function importPipeline(file: File): Promise<string> {
  if (file.size > MOST_BYTES) throw new Error(`"${file.name}" is too large to be a pipeline file.`);
  const pipeline = await new Response(file).json().catch((error: unknown) => {
    throw new Error(`"${file.name}" is not a pipeline file, since it is not JSON: ${messageOf(error)}`);
  });
  // Left as null, it would mean "make an empty project".
  return (await client.projects.create.mutate({ pipeline: pipeline ?? {} })).id;
}

/** Has the browser save a project's pipeline file: the latest revision, or the given one. */
export async function exportPipeline(wanted: { projectId: string; revision?: number }): Promise<void> {
  const { pipeline } = await client.projects.pipeline.query(wanted);
  downloadText(`${JSON.stringify(pipeline, null, 2)}\n`, `${pipeline.name}.json`);
}

export async function exportOntology({ projectId, name }: { projectId: string; name: string }): Promise<void> {
  downloadText((await client.ontologies.export.query({ projectId })).text, `${name}.ttl`);
}
