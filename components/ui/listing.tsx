import { clsx } from "clsx";
import type { ReactNode } from "react";

interface ListingProps {
  label: string;
  /** By heading, the classes that give the column its width and alignment. */
  columns: Readonly<Record<string, string>>;
  /** Adds a last column of this width, with no visible heading. */
  actions?: string;
  /** The rows. */
  children: ReactNode;
}

/** A plain table of things, such as projects or runs. Data goes in the grid. */
export function Listing({ label, columns, actions, children }: ListingProps): ReactNode {
  return (
    <table aria-label={label} className="w-full table-fixed tabular-nums [&_td]:px-4 [&_td]:py-2 [&>tbody>tr]:border-t">
      <thead>
        <tr className="text-left text-muted text-xs">
          {Object.entries(columns).map(([heading, classes]) => (
            <th key={heading} scope="col" className={clsx("truncate px-4 py-2 font-medium", classes)}>
              {heading}
            </th>
          ))}
          {actions && (
            <th scope="col" className={actions}>
              <span className="sr-only">Actions</span>
            </th>
          )}
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  );
}
