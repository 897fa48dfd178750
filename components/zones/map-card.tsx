import {
  Archive,
  Database,
  Ellipsis,
  FolderSync,
  Inbox,
  KeyRound,
  type LucideIcon,
  PackageCheck,
  ShieldAlert,
  Sigma,
  Workflow,
  Zap,
} from "lucide-react";
import type { ReactNode } from "react";
import { count } from "@/core/words";
import { formatBytes } from "../format";
import { Ago } from "../ui/ago";
import { Badge } from "../ui/badge";
import { StatusBadge } from "../ui/status";
import { addressOf, FRESHNESS, type Pipeline, type ReadToken, type Source, STORAGE_TITLES, type Zone } from "./lake";
import type { Thing } from "./map-layout";

/** What a card says: its name, what it is, and how fresh. */
export interface Face {
  readonly icon: LucideIcon;
  readonly title: string;
  readonly href?: string;
  readonly fact: string;
  readonly when?: ReactNode;
  readonly badge?: ReactNode;
}

const ZONE_ICONS = { files: PackageCheck, database: Database, virtual: Sigma } as const;

export function faceOf(thing: Thing): Face {
  switch (thing.kind) {
    case "source":
      return sourceFace(thing.source);
    case "raw": {
      const { name, versions, bytes, lastTakenAt } = thing.source;
      const fact = `${count(versions, "version")}, ${formatBytes(bytes)}`;
      return { icon: Archive, title: name, href: addressOf("raw", name), fact, when: since(lastTakenAt) };
    }
    case "quarantine":
      return {
        icon: ShieldAlert,
        title: "Quarantine",
        href: addressOf("quarantine"),
        fact: thing.files > 0 ? "Kept out of the raw zone" : "Empty",
        badge: thing.files > 0 && <Badge tone="bad">{count(thing.files, "file")}</Badge>,
      };
    case "pipeline":
      return pipelineFace(thing.pipeline);
    case "zone":
      return zoneFace(thing.zone);
    case "reader":
      return readerFace(thing.token);
    case "more":
      return {
        icon: Ellipsis,
        title: `${thing.others.toLocaleString("en-US")} more`,
        href: thing.view ? addressOf(thing.view) : "/projects",
        fact: "See the list",
      };
  }
}

function since(time: string | null | undefined, otherwise?: string): ReactNode {
  return time ? <Ago time={time} /> : otherwise;
}

function sourceFace({ name, folder, publicKey, lastArrivedAt, landed, waiting, fault }: Source): Face {
  const pending = landed + waiting.length;
  return {
    icon: folder ? FolderSync : Inbox,
    title: name,
    href: addressOf("landing", name),
    fact: `${publicKey ? "Signed, by" : "By"} ${folder ? "folder" : "upload or API"}`,
    when: since(lastArrivedAt, "nothing yet"),
    badge: fault ? <Badge tone="bad">Fault</Badge> : pending > 0 && <Badge tone="accent">{pending} waiting</Badge>,
  };
}

function pipelineFace({ id, name, isInStudio, runsOnArrival, lastRun }: Pipeline): Face {
  return {
    icon: runsOnArrival ? Zap : Workflow,
    title: name,
    href: isInStudio ? `/projects/${id}` : undefined,
    fact: runsOnArrival ? "Runs on arrival" : isInStudio ? "A project" : "A pipeline file",
    when: since(lastRun?.startedAt, "never run"),
    badge: lastRun && <StatusBadge status={lastRun.status} />,
  };
}

function zoneFace({ name, storage, rows, changedAt, freshness }: Zone): Face {
  const { label, tone } = FRESHNESS[freshness];
  return {
    icon: ZONE_ICONS[storage],
    title: name,
    href: addressOf("zones", name),
    fact: rows === null ? STORAGE_TITLES[storage] : `${count(rows, "row")} ${STORAGE_TITLES[storage].toLowerCase()}`,
    when: since(changedAt),
    badge: <Badge tone={tone}>{label}</Badge>,
  };
}

function readerFace({ id, name, grants, lastReadAt, fault }: ReadToken): Face {
  const isRestricted = grants.some(({ filter, columns }) => filter ?? columns);
  return {
    icon: KeyRound,
    title: name,
    href: addressOf("readers", id),
    fact: `${count(grants.length, "zone")}${isRestricted ? ", restricted" : ""}`,
    when: since(lastReadAt, "never read"),
    badge: fault && <Badge tone="bad">Failed</Badge>,
  };
}

export function CardFace({ face: { icon: Icon, title, fact, when, badge } }: { face: Face }): ReactNode {
  return (
    <>
      <span className="flex items-center gap-1.5 font-medium">
        <Icon size={14} aria-hidden className="shrink-0 text-accent" />
        <span title={title} className="truncate">
          {title}
        </span>
      </span>
      <span className="truncate text-muted text-xs">{fact}</span>
      <span className="-mr-1 flex h-5 items-center gap-1">
        <span className="flex-1 truncate text-muted text-xs">{when}</span>
        {badge}
      </span>
    </>
  );
}
