"use client";

import { clsx } from "clsx";
import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";

const PAGES = [
  { label: "Pipeline", path: "" },
  { label: "Runs", path: "/runs" },
  { label: "Revisions", path: "/revisions" },
  { label: "Decisions", path: "/decisions" },
  { label: "Automation", path: "/automation" },
] as const;

/** Links between the pages of one project. */
export function ProjectNav({ projectId }: { projectId: string }): ReactNode {
  const base = `/projects/${projectId}`;
  const pathname = usePathname();
  const current = PAGES.findLast(({ path }) => pathname.startsWith(base + path));
  return (
    <nav aria-label="Project" className="flex shrink-0 rounded-md bg-raised p-0.5">
      {PAGES.map((page) => (
        <Link
          key={page.label}
          href={base + page.path}
          aria-current={page === current ? "page" : undefined}
          className={clsx(
            "flex h-6 items-center rounded px-2 font-medium text-xs",
            page === current ? "bg-surface shadow-xs" : "text-muted hover:text-ink",
          )}
        >
          {page.label}
        </Link>
      ))}
    </nav>
  );
}
