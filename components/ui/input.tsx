import { clsx } from "clsx";
import type { ComponentProps, ReactNode } from "react";

export const FIELD =
  "min-w-0 rounded-md border border-line-strong bg-surface px-2 placeholder:text-muted disabled:opacity-60 aria-invalid:border-bad";

export function Input({ className, ...props }: ComponentProps<"input">): ReactNode {
  return <input className={clsx(FIELD, "h-7", className)} {...props} />;
}

export function Select({ className, ...props }: ComponentProps<"select">): ReactNode {
  return <select className={clsx(FIELD, "h-7 truncate", className)} {...props} />;
}

type SearchProps = Omit<ComponentProps<"input">, "onChange"> & { label: string; onSearch(text: string): void };

export function SearchInput({ label, onSearch, ...props }: SearchProps): ReactNode {
  return (
    <Input
      type="search"
      aria-label={label}
      placeholder={label}
      maxLength={1000}
      onChange={({ target }) => onSearch(target.value)}
      {...props}
    />
  );
}
