import { ChevronLeft, ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { IconButton } from "./button";

const PAGE_SIZE = 25;

export interface Paging {
  readonly page: { readonly offset: number; readonly limit: number };
  turnTo(offset: number): void;
}

export function usePaging(): Paging {
  const [offset, turnTo] = useState(0);
  return { page: { offset, limit: PAGE_SIZE }, turnTo };
}

export function pageOf<Item>(items: readonly Item[], { page: { offset, limit } }: Paging): Item[] {
  return items.slice(offset, offset + limit);
}

/** The foot of a list that is longer than a page. */
export function Pager({
  total,
  paging: {
    page: { offset, limit },
    turnTo,
  },
}: {
  total: number;
  paging: Paging;
}): ReactNode {
  if (total <= limit && offset === 0) return null;
  return (
    <div className="flex items-center justify-end gap-1 border-t px-4 py-1.5 text-muted tabular-nums">
      {Math.min(offset + 1, total)}–{Math.min(offset + limit, total)} of {total.toLocaleString("en-US")}
      <IconButton
        label="Previous page"
        icon={ChevronLeft}
        disabled={offset === 0}
        onClick={() => turnTo(offset - limit)}
      />
      <IconButton
        label="Next page"
        icon={ChevronRight}
        disabled={offset + limit >= total}
        onClick={() => turnTo(offset + limit)}
      />
    </div>
  );
}
