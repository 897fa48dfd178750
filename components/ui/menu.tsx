import type { LucideIcon } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { ReactNode } from "react";

type MenuProps = DropdownMenu.DropdownMenuProps & { trigger: ReactNode; align?: "start" | "end" };

export function Menu({ trigger, align = "end", children, ...props }: MenuProps): ReactNode {
  return (
    <DropdownMenu.Root modal={false} {...props}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align={align}
          sideOffset={4}
          collisionPadding={8}
          className="z-50 max-h-(--radix-dropdown-menu-content-available-height) min-w-44 overflow-y-auto rounded-md border bg-surface p-1 shadow-lg"
        >
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

export function MenuItem({
  icon: Icon,
  children,
  ...props
}: DropdownMenu.DropdownMenuItemProps & { icon?: LucideIcon }): ReactNode {
  return (
    <DropdownMenu.Item
      className="flex h-7 cursor-pointer items-center gap-2 rounded px-2 outline-none data-highlighted:bg-raised data-disabled:opacity-50"
      {...props}
    >
      {Icon && <Icon size={14} aria-hidden className="text-muted" />}
      {children}
    </DropdownMenu.Item>
  );
}
