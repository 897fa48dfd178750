import { useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { api } from "../api";
import type { Session } from "./session";

const BUSY_MS = 400;
const IDLE_MS = 2000;

/** Keeps an editor abreast of the server: its runs, its files, and what other tabs save. Gives the last fault, if any. */
export function useLive({ editor, autosave, runner }: Session): string | undefined {
  const { projectId } = editor;
  const { data, dataUpdatedAt, error } = useQuery(
    api.canvas.state.queryOptions(
      { projectId },
      {
        refetchInterval: ({ state }) =>
          state.data?.openRuns.some(({ status }) => status !== "waiting") ? BUSY_MS : IDLE_MS,
      },
    ),
  );
  useEffect(() => {
    if (!data || dataUpdatedAt === 0) return;
    editor.hear(data);
    if (data.revision > editor.state.saved.revision) void autosave.follow();
    else void runner.preview();
  }, [data, dataUpdatedAt, editor, autosave, runner]);
  useEffect(() => () => void autosave.flush(), [autosave]);
  return error?.message;
}
