import { toast } from "sonner";
import { paste } from "@/core/edits/clipboard";
import { idForType } from "@/core/edits/nodes";
import { configure } from "@/core/edits/settings";
import { messageOf } from "@/core/errors";
import { UPLOADS } from "@/core/uploads";
import { count } from "@/core/words";
import { catalog } from "@/nodes/specs";
import { client } from "../api";
import { place } from "./actions";
import type { Editor } from "./editor";
import { outlineOf } from "./outline";
import type { Session } from "./session";
import type { Incoming } from "./uploader";

const SOURCES = "sources";

/** Adds the standard pipeline for a folder, as one edit. */
export async function draftFrom(editor: Editor, path: string): Promise<void> {
  try {
    const nodes = await client.files.draft.mutate({ projectId: editor.projectId, path });
    editor.edit((site) => paste(site, { nodes }, { x: 0, y: 0 }));
    editor.set({ selection: [], spotlight: { keys: [] } });
  } catch (error) {
    toast.error(messageOf(error));
  }
}

/** Uploads files, and sees to it that the pipeline reads them. */
export async function takeFiles(
  { editor, uploader }: Session,
  incoming: Promise<Incoming[]> | Incoming[],
): Promise<void> {
  try {
    const files = await incoming;
    const folder = UPLOADS + SOURCES;
    const reader = [...outlineOf(editor.state).nodes.values()].find(
      ({ node, config }) => node.type === "read-folder" && config.path === folder,
    );
    const isAlone = !reader && files.length === 1 && editor.pipeline.nodes.length > 0;
    const paths = await uploader.upload(files, isAlone ? "" : `${SOURCES}/`);
    if (paths.length === 0) return;
    if (reader) toast.success(`Added ${count(paths.length, "file")} to "${reader.path}".`);
    else if (editor.pipeline.nodes.length === 0) await draftFrom(editor, folder);
    else addReader(editor, isAlone ? "read-file" : "read-folder", isAlone ? paths.join() : folder);
  } catch (error) {
    toast.error(messageOf(error));
  }
}

function addReader(editor: Editor, type: string, path: string): void {
  const known = [...outlineOf(editor.state).nodes.values()].find(
    ({ node, config }) => node.type === type && config.path === path,
  );
  if (known) editor.reveal(known.path);
  else place(editor, { id: idForType(type), type, config: { path } }, {});
}

/**
 * Changes settings of the node at a path. A file's reader that is pointed at another file keeps its table's name,
 * because decisions and entity ids are filed under it. `owner` is that reader, when the path is a subnetwork's.
 */
export function changeSetting(
  editor: Editor,
  path: string,
  name: string,
  value: unknown,
  owner: { path: string; setting: string },
  gesture?: string,
): void {
  const kept = owner.setting === "path" && nameToKeep(editor, owner.path, value);
  editor.change((pipeline) => {
    const changed = configure(pipeline, path, { [name]: value }, catalog);
    return kept ? configure(changed, owner.path, { name: kept }, catalog) : changed;
  }, gesture);
  if (kept)
    toast(`The table keeps its name, "${kept}".`, { description: "Clear the name if this file is another source." });
}

function nameToKeep(editor: Editor, path: string, file: unknown): string | undefined {
  const { nodes, steps } = outlineOf(editor.state);
  const { node, config = {} } = nodes.get(path) ?? {};
  if (node?.type !== "read-file" || config.name || typeof config.path !== "string" || config.path === file)
    return undefined;
  const stem = config.path.replace(/^(uploads:)?(.*\/)?/, "").replace(/\.[^.]*(\.gz)?$/i, "");
  // The last result tells the name, unless that was read under other settings. A pattern has no name to fall back on.
  const read = steps[path]?.shapes.table?.tables[0]?.name;
  if (config.path.includes("*")) return read;
  return (steps[path]?.stale !== "settings" && read) || stem;
}
