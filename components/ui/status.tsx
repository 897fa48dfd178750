import {
  Ban,
  Check,
  CircleDashed,
  History,
  LoaderCircle,
  type LucideIcon,
  MessageCircleQuestion,
  X,
} from "lucide-react";
import type { ReactNode } from "react";
import type { NodeStatus, RunStatus } from "@/core/run";
import { Badge, type Tone } from "./badge";

export const STATUSES: Record<NodeStatus | RunStatus, { label: string; tone: Tone; icon: LucideIcon }> = {
  pending: { label: "Queued", tone: "neutral", icon: CircleDashed },
  running: { label: "Running", tone: "accent", icon: LoaderCircle },
  waiting: { label: "Waiting", tone: "warn", icon: MessageCircleQuestion },
  done: { label: "Done", tone: "good", icon: Check },
  cached: { label: "Reused", tone: "good", icon: History },
  failed: { label: "Failed", tone: "bad", icon: X },
  blocked: { label: "Blocked", tone: "neutral", icon: Ban },
  cancelling: { label: "Stopping", tone: "neutral", icon: LoaderCircle },
  cancelled: { label: "Cancelled", tone: "neutral", icon: Ban },
};

export function StatusBadge({ status }: { status: NodeStatus | RunStatus }): ReactNode {
  const { label, tone, icon: Icon } = STATUSES[status];
  return (
    <Badge tone={tone}>
      <Icon size={12} aria-hidden className={Icon === LoaderCircle ? "motion-safe:animate-spin" : undefined} />
      {label}
    </Badge>
  );
}
