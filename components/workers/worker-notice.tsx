"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import { count } from "@/core/words";
import { useWorkers } from "./use-workers";

/** Says so while a run waits because nothing can take its work. */
export function WorkerNotice(): ReactNode {
  const { data, isError } = useWorkers();
  if (isError || !data?.waitingRuns) return null;
  return (
    <aside role="status" aria-label="Workers" className="border-b bg-warn-soft px-3 py-1 text-warn text-xs">
      {count(data.waitingRuns, "run is", "runs are")} waiting. {data.fault ?? "No worker has joined this studio."}{" "}
      Nothing is lost: work goes on as soon as it can.{" "}
      <Link href="/workspace" className="underline">
        See the workers
      </Link>
    </aside>
  );
}
