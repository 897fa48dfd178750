import Link from "next/link";
import type { ReactNode } from "react";
import { buttonClass } from "@/components/ui/button";
import { Empty } from "@/components/ui/notice";

export default function NotFound(): ReactNode {
  return (
    <Empty>
      <h1 className="font-semibold text-ink text-lg">There is no such page</h1>
      The address may be mistyped, or what it led to has been deleted.
      <Link href="/projects" className={buttonClass("primary")}>
        See all projects
      </Link>
    </Empty>
  );
}
