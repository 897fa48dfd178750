import type { ReactNode } from "react";
import { Empty, Notice } from "./notice";
import { Spinner } from "./spinner";

interface LoadedProps<Data> {
  query: { data: Data | undefined; error: { message: string } | null };
  children(data: Data): ReactNode;
}

/** Shows a query's data, or else that it is loading or why it failed. Data stays up while a later poll fails. */
export function Loaded<Data>({ query: { data, error }, children }: LoadedProps<Data>): ReactNode {
  if (data !== undefined) return children(data);
  return <Empty>{error ? <Notice tone="bad">{error.message}</Notice> : <Spinner label="Loading" />}</Empty>;
}
