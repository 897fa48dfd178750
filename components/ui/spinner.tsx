import { LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";

export function Spinner({ label }: { label: string }): ReactNode {
  return (
    <LoaderCircle size={16} role="img" aria-label={label} className="shrink-0 text-muted motion-safe:animate-spin" />
  );
}
