import { clsx } from "clsx";
import type { ComponentProps, ReactNode } from "react";

export const FIELD =
  "min-w-0 rounded-md border border-line-strong bg-surface px-2 placeholder:text-muted aria-invalid:border-bad";

export function Input({ className, ...props }: ComponentProps<"input">): ReactNode {
  return <input className={clsx(FIELD, "h-7", className)} {...props} />;
}

export function Select({ className, ...props }: ComponentProps<"select">): ReactNode {
  return <select className={clsx(FIELD, "h-7", className)} {...props} />;
}
