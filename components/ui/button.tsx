import { clsx } from "clsx";
import type { LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { Hint } from "./hint";

const VARIANTS = {
  primary: "bg-accent text-on-accent enabled:hover:opacity-90",
  plain: "border bg-surface enabled:hover:bg-raised",
  quiet: "text-muted enabled:hover:bg-raised enabled:hover:text-ink",
  danger: "bg-bad-soft text-bad enabled:hover:opacity-90",
} as const;

const SHAPE =
  "inline-flex h-7 shrink-0 items-center justify-center gap-1.5 whitespace-nowrap rounded-md font-medium disabled:opacity-50";

type ButtonProps = ComponentProps<"button"> & { variant?: keyof typeof VARIANTS; icon?: LucideIcon };

/** For a link that should look like a button. */
export function buttonClass(variant: keyof typeof VARIANTS = "plain"): string {
  return clsx(SHAPE, "px-2.5", VARIANTS[variant]);
}

export function Button({ variant, icon: Icon, className, children, ...props }: ButtonProps): ReactNode {
  return (
    <button type="button" className={clsx(buttonClass(variant), className)} {...props}>
      {Icon && <Icon size={14} aria-hidden />}
      {children}
    </button>
  );
}

export function IconButton({
  label,
  icon: Icon,
  variant = "quiet",
  className,
  ...props
}: ButtonProps & { label: string; icon: LucideIcon }): ReactNode {
  return (
    <Hint text={label}>
      <button type="button" aria-label={label} className={clsx(SHAPE, "w-7", VARIANTS[variant], className)} {...props}>
        <Icon size={15} aria-hidden />
      </button>
    </Hint>
  );
}
