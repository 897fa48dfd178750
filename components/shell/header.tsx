"use client";

import { useQuery } from "@tanstack/react-query";
import { clsx } from "clsx";
import { SunMoon } from "lucide-react";
import Image from "next/image";
import Link from "next/link";
import { usePathname } from "next/navigation";
import { useTheme } from "next-themes";
import type { ReactNode } from "react";
import { api } from "../api";
import { Badge } from "../ui/badge";
import { IconButton } from "../ui/button";
import { Account } from "./account";
import { HostBadge } from "./host";

export function Header(): ReactNode {
  const { resolvedTheme, setTheme } = useTheme();
  const { data: waiting = 0 } = useQuery(api.inbox.count.queryOptions(undefined, { refetchInterval: 1500 }));
  return (
    <header className="flex h-10 shrink-0 items-center gap-4 border-b bg-surface px-3">
      <Link href="/" className="flex items-center gap-2 font-semibold text-base">
        <Image src="/icon.svg" alt="" width={20} height={20} />
        Sluice
      </Link>
      <nav aria-label="Studio" className="flex flex-1 gap-1">
        <NavLink href="/projects">Projects</NavLink>
        <NavLink href="/catalogue">Catalogue</NavLink>
        <NavLink href="/zones">Zones</NavLink>
        <NavLink href="/inbox">Inbox {waiting > 0 && <Badge tone="warn">{waiting}</Badge>}</NavLink>
        <NavLink href="/workspace">Workspace</NavLink>
        <NavLink href="/people">People</NavLink>
      </nav>
      <HostBadge />
      <IconButton
        label="Switch between light and dark"
        icon={SunMoon}
        onClick={() => setTheme(resolvedTheme === "dark" ? "light" : "dark")}
      />
      <Account />
    </header>
  );
}

export function NavLink({ href, children }: { href: string; children: ReactNode }): ReactNode {
  const isCurrent = usePathname() === href;
  return (
    <Link
      href={href}
      aria-current={isCurrent ? "page" : undefined}
      className={clsx(
        "flex h-7 items-center gap-1.5 rounded-md px-2.5 hover:bg-raised",
        isCurrent ? "bg-raised font-medium" : "text-muted",
      )}
    >
      {children}
    </Link>
  );
}
