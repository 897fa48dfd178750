"use client";

import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Empty, Notice } from "@/components/ui/notice";

export default function Failure({ error }: { error: Error }): ReactNode {
  return (
    <Empty>
      <h1 className="font-semibold text-ink text-lg">This page has stopped working</h1>
      What was saved is safe, and runs go on.
      <Notice tone="bad" className="max-w-xl">
        {error.message}
      </Notice>
      <Button variant="primary" onClick={() => window.location.reload()}>
        Load it again
      </Button>
    </Empty>
  );
}
