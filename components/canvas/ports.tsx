import { Handle, Position, useUpdateNodeInternals } from "@xyflow/react";
import { clsx } from "clsx";
import { type ReactNode, useEffect, useRef } from "react";
import { PORT_HEIGHT } from "./geometry";

export interface PortLook {
  readonly name: string;
  readonly label?: string;
  readonly description?: string;
  /** A port for several tables is square, and one for a single table round. */
  readonly many?: boolean;
  /** A port that may stay open is hollow. */
  readonly optional?: boolean;
}

/** One column of a node's ports. */
export function Ports({ id, side, ports }: { id: string; side: "in" | "out"; ports: readonly PortLook[] }): ReactNode {
  const remeasure = useUpdateNodeInternals();
  const names = ports.map(({ name }) => name).join("/");
  const measured = useRef(names);
  useEffect(() => {
    if (measured.current !== names) remeasure(id);
    measured.current = names;
  }, [id, names, remeasure]);
  return (
    <div className="min-w-0 flex-auto">
      {ports.map(({ name, label = name, description, many, optional }) => (
        <div
          key={name}
          title={description}
          style={{ height: PORT_HEIGHT }}
          className={clsx("relative flex items-center", side === "in" ? "pl-2.5" : "justify-end pr-2.5")}
        >
          <span className="truncate text-xs text-muted">{label}</span>
          <Handle
            id={name || undefined}
            type={side === "in" ? "target" : "source"}
            position={side === "in" ? Position.Left : Position.Right}
            className={clsx(
              "size-2.5 border-[1.5px] border-muted after:absolute after:-inset-x-2 after:-inset-y-1 hover:border-accent hover:bg-accent",
              "[&.connectingto.valid]:border-good [&.connectingto.valid]:bg-good [&.connectingto]:border-bad [&.connectingto]:bg-bad",
              many ? "rounded-xs" : "rounded-full",
              optional ? "bg-surface" : "bg-muted",
            )}
          />
        </div>
      ))}
    </div>
  );
}
