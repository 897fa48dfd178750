import type { ReactNode } from "react";

/** Headline numbers, by name. */
export function Figures({ figures }: { figures: Readonly<Record<string, string | number | undefined>> }): ReactNode {
  return (
    <dl className="flex flex-wrap gap-x-7 gap-y-2">
      {Object.entries(figures)
        .filter(([, value]) => value !== undefined)
        .map(([name, value]) => (
          <div key={name}>
            <dt className="text-muted text-xs">{name}</dt>
            <dd className="font-semibold text-base tabular-nums">{value?.toLocaleString("en-US")}</dd>
          </div>
        ))}
    </dl>
  );
}
