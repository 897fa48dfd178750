import { createContext, useContext } from "react";
import { useStore } from "zustand";
import { Autosave } from "./autosave";
import { Editor } from "./editor";
import { Runner } from "./runner";
import type { EditorState, Revision } from "./state";
import { Uploader } from "./uploader";

/** All that works on one open project. */
export interface Session {
  readonly editor: Editor;
  readonly autosave: Autosave;
  readonly runner: Runner;
  readonly uploader: Uploader;
}

/** A session lasts as long as the tab, so a visit to the inbox costs neither the undo history nor an upload. */
const sessions = new Map<string, Session>();

export function sessionFor(projectId: string, revision: Revision): Session {
  const known = sessions.get(projectId);
  if (known) return known;
  const editor = new Editor(projectId, revision);
  const autosave = new Autosave(editor);
  const session = { editor, autosave, runner: new Runner(editor, autosave), uploader: new Uploader(projectId) };
  sessions.set(projectId, session);
  return session;
}

export const SessionContext = createContext<Session | null>(null);

export function useSession(): Session {
  const session = useContext(SessionContext);
  if (!session) throw new Error("This component belongs inside the editor.");
  return session;
}

export function useEditorState<T>(select: (state: EditorState) => T): T {
  return useStore(useSession().editor.store, select);
}
