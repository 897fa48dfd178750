import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import type { ReactNode } from "react";
import { count } from "@/core/words";
import { api } from "../api";
import { Ago } from "../ui/ago";
import { Badge } from "../ui/badge";
import { Listing } from "../ui/listing";
import { Loaded } from "../ui/loaded";
import { Card } from "../ui/page";
import { type Fleet, useWorkers } from "./use-workers";

const COLUMNS = { Worker: "w-1/4", State: "w-32", Work: "", Done: "w-36 text-right", Since: "w-36" };

export function Workers(): ReactNode {
  return (
    <Card title="Workers" flush>
      <Loaded query={useWorkers()}>
        {({ workers, refused }) => (
          <Listing label="Workers" columns={COLUMNS}>
            {workers.map((worker) => (
              <JoinedRow key={worker.name + worker.since} worker={worker} />
            ))}
            {refused.map(({ name, since, reason }) => (
              <tr key={name + since}>
                <td title={name} className="truncate font-medium">
                  {name}
                </td>
                <td>
                  <Badge tone="bad">Refused</Badge>
                </td>
                <td colSpan={2} className="wrap-anywhere">
                  {reason}
                </td>
                <td className="text-muted">
                  <Ago time={since} />
                </td>
              </tr>
            ))}
          </Listing>
        )}
      </Loaded>
      <HowToJoin />
    </Card>
  );
}

function JoinedRow({ worker }: { worker: Fleet["workers"][number] }): ReactNode {
  const { name, release, isStudio, slots, jobs, done, failed, since, fault } = worker;
  const nodes = new Map(jobs.map((job) => [`${job.project} ${job.node}`, job]));
  return (
    <tr>
      <td title={`${name}, Sluice ${release}`} className="truncate">
        <span className="font-medium">{name}</span> {isStudio && <span className="text-muted">(the studio)</span>}
      </td>
      <td>
        {fault ? (
          <Badge tone="bad">Cut off</Badge>
        ) : jobs.length > 0 ? (
          <Badge tone="accent">{count(jobs.length, "job")}</Badge>
        ) : (
          <Badge tone="good">Ready</Badge>
        )}
      </td>
      <td className="wrap-anywhere space-x-2">
        {[...nodes].map(([key, { project, node }]) => (
          <Link key={key} href={`/projects/${project}`} className="text-accent underline">
            {node}
          </Link>
        ))}
        {(fault || jobs.length === 0) && (
          <span className="text-muted">
            {fault ?? (slots > 0 ? `Takes ${count(slots, "job")} at once` : "Takes only sources and sinks")}
          </span>
        )}
      </td>
      <td className="text-right">
        {count(done, "job")}
        {failed > 0 && <span className="text-bad">, {failed} failed</span>}
      </td>
      <td className="text-muted">
        <Ago time={since} />
      </td>
    </tr>
  );
}

function HowToJoin(): ReactNode {
  const { data } = useQuery(api.studio.info.queryOptions());
  if (!data) return null;
  const { host, store } = data;
  return (
    <p className="wrap-anywhere border-t px-4 py-2 text-muted">
      {host.kind === "temporal" ? (
        <>
          To add one, run <code>sluice worker --store {store}</code>{" "}
          {host.isCluster
            ? "on any machine that has this folder mounted and reaches Temporal."
            : "on this machine. For other machines, start the studio with TEMPORAL_ADDRESS."}
        </>
      ) : (
        "More workers can join once the studio runs on Temporal."
      )}
    </p>
  );
}
