import { clsx } from "clsx";
import {
  Ban,
  Check,
  CircleDashed,
  ClockAlert,
  LoaderCircle,
  type LucideIcon,
  MessageCircleQuestion,
  Pin,
  Redo,
  TriangleAlert,
  X,
} from "lucide-react";
import type { ReactNode } from "react";
import type { Glance, NodeState } from "../editor/glance";

const LOOKS: Record<NodeState, { label: string; icon: LucideIcon; colour: string }> = {
  running: { label: "Running", icon: LoaderCircle, colour: "text-accent" },
  reading: { label: "Looking…", icon: LoaderCircle, colour: "text-muted" },
  waiting: { label: "Waiting", icon: MessageCircleQuestion, colour: "text-warn" },
  problem: { label: "Not ready", icon: TriangleAlert, colour: "text-bad" },
  failed: { label: "Failed", icon: X, colour: "text-bad" },
  blocked: { label: "Blocked", icon: Ban, colour: "text-muted" },
  stale: { label: "Stale", icon: ClockAlert, colour: "text-warn" },
  new: { label: "Not run", icon: CircleDashed, colour: "text-muted" },
  volatile: { label: "Done", icon: Check, colour: "text-good" },
  fresh: { label: "Fresh", icon: Check, colour: "text-good" },
  pinned: { label: "Pinned", icon: Pin, colour: "text-accent" },
  bypassed: { label: "Bypassed", icon: Redo, colour: "text-muted" },
};

export function StateLabel({ glance, className }: { glance: Glance; className?: string }): ReactNode {
  const { label, icon: Icon, colour } = LOOKS[glance.state];
  return (
    <span className={clsx("inline-flex shrink-0 items-center gap-1 font-medium", colour, className)}>
      <Icon size={13} aria-hidden className={Icon === LoaderCircle ? "motion-safe:animate-spin" : undefined} />
      {label}
    </span>
  );
}
