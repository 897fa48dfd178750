import Link from "next/link";
import type { ReactNode } from "react";
import type { ZoneReport } from "@/nodes/rules/zone/report";
import { Badge } from "../ui/badge";
import { Scroller } from "../ui/scroller";
import { useFirst } from "../ui/use-first";
import { addressOf, STORAGE_TITLES } from "../zones/lake";
import { Reported } from "./layout";
import type { TabProps } from "./view";

/** The zones that a `zone` node filled, each with the way to its readers. */
export function FilledZones({ result }: TabProps): ReactNode {
  return <Reported<ZoneReport> result={result}>{(report) => <Filled {...report} />}</Reported>;
}

function Filled({ zones }: ZoneReport): ReactNode {
  const [shown, more] = useFirst(zones, 50);
  return (
    <Scroller className="flex flex-1 flex-col gap-2 p-3">
      <p className="text-muted">Open a zone to download it, or to give a reader a token.</p>
      {shown.map(({ name, storage }) => (
        <div key={name} className="flex items-center gap-2">
          <Link href={addressOf("zones", name)} prefetch={false} className="truncate font-medium text-accent underline">
            {name}
          </Link>
          <Badge>{STORAGE_TITLES[storage]}</Badge>
        </div>
      ))}
      {more}
    </Scroller>
  );
}
