import { keepPreviousData, type UseQueryResult, useMutation, useQuery } from "@tanstack/react-query";
import type { ComponentType } from "react";
import type { Digest } from "@/core/json";
import type { Pipeline } from "@/core/pipeline";
import type { QuestionKind } from "@/core/question";
import type { TableAddress } from "@/server/results/find";
import { api, client, type Outputs, queryClient } from "../api";
import type { OpenCell } from "../grid/cell-pane";
import { IMMUTABLE } from "../grid/table-data";

/** One result of one node. */
export interface Subject {
  readonly projectId: string;
  /** What the node's decisions are filed under. */
  readonly identity: string;
  readonly result: Digest;
}

export interface TabProps extends Subject {
  /** The node's settings as they are now, which may be newer than the result. Defaults are not filled in. */
  readonly config: Readonly<Record<string, unknown>>;
  onConfigure(changes: Record<string, unknown>): void;
  /** Makes any other change, as one edit, and says whether it could. `path` is the node's. */
  onEdit(edit: (pipeline: Pipeline, path: string) => Pipeline): boolean;
}

export interface SetupProps extends Pick<TabProps, "config" | "onConfigure"> {
  /** By port, the first table of each connected input. Undefined while one of them has no result. */
  readonly inputs: Readonly<Record<string, TableAddress | undefined>> | undefined;
  /** Runs the pipeline up to this node. */
  onRun(): void;
}

export type CellProps = Subject & OpenCell;

/** What a type of node adds to the panel. */
export interface NodeView {
  /** A first tab, in which the node is set up on its inputs. It needs no result. */
  readonly setup?: { readonly title: string; readonly component: ComponentType<SetupProps> };
  readonly tabs?: readonly {
    readonly title: string;
    readonly component: ComponentType<TabProps>;
    /** Goes after the title. */
    readonly badge?: ComponentType<TabProps>;
    /** Goes before Data, and so opens first. */
    readonly leads?: boolean;
  }[];
  /** Explains the cells of one output, wherever that table is shown. */
  readonly cell?: { readonly port: string; readonly hint: string; readonly component: ComponentType<CellProps> };
}

/**
 * A result's report; null if the node ran on each table of a collection. After a rerun the old one stays until the new
 * one is there, so that a view keeps its place.
 */
export function useReport<Report>(result: Digest): UseQueryResult<Report | null, { message: string }> {
  const options = api.results.report.queryOptions({ result }, IMMUTABLE);
  return useQuery({
    ...options,
    placeholderData: keepPreviousData,
    select: ({ report, tables }) => (tables.length > 0 ? null : (report as Report | null)),
  });
}

/** Has the canvas, and whatever lists decisions or deliveries, look again. */
export async function refresh(): Promise<void> {
  const filters = [api.canvas, api.decisions, api.deliveries, api.inbox].map((router) => router.pathFilter());
  await Promise.all(filters.map((filter) => queryClient.invalidateQueries(filter)));
}

export interface NewDecision<About, Answer> {
  readonly subject: About;
  readonly answer: Answer;
  readonly detail?: unknown;
}

export interface Decisions<About, Answer> {
  /** The latest first. Skipped questions are left out. */
  readonly made: readonly (Omit<Outputs["decisions"]["list"][number], "subject" | "answer"> &
    NewDecision<About, Answer>)[];
  readonly busy: boolean;
  /** Takes back the decisions on the questions in `remove`, and makes those in `set`. */
  change(
    changes: { set?: readonly NewDecision<About, Answer>[]; remove?: readonly string[] },
    then?: { onSuccess(): void },
  ): void;
}

/** A node's decisions of one kind. A change makes the node stale; it shows in the data after the next run. */
export function useDecisions<About, Answer>(
  { projectId, identity: node }: Subject,
  { kind }: QuestionKind<About, unknown, Answer>,
): Decisions<About, Answer> {
  const { data = [] } = useQuery(api.decisions.list.queryOptions({ projectId, node, kind }));
  const { mutate, isPending } = useMutation({
    async mutationFn({ set = [], remove = [] }: Parameters<Decisions<About, Answer>["change"]>[0]) {
      for (const question of remove) await client.decisions.remove.mutate({ projectId, node, question });
      for (const decision of set) await client.decisions.set.mutate({ projectId, node, kind, ...decision });
    },
    onSettled: refresh,
  });
  const made = data.filter(({ answer }) => answer !== null) as Decisions<About, Answer>["made"];
  return { made, busy: isPending, change: mutate };
}
