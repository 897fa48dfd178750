import { Play } from "lucide-react";
import type { ReactNode } from "react";
import type { StepView } from "@/server/routers/canvas";
import { Button } from "../ui/button";
import { Empty, Notice } from "../ui/notice";
import { Spinner } from "../ui/spinner";
import { isLive } from "./standing";

export function NoResult({ step, onRun }: { step: StepView; onRun(): void }): ReactNode {
  const { attempt } = step;
  if (isLive(step)) {
    return (
      <Empty>
        <Spinner label="Running" />
        {attempt?.progress?.message ?? "The data will show here when the node has run."}
      </Empty>
    );
  }
  return (
    <Empty>
      {attempt?.status === "failed" ? (
        <Notice tone="bad" className="line-clamp-5 max-w-2xl text-left">
          {attempt.error}
        </Notice>
      ) : (
        "This node has no result yet."
      )}
      <Button icon={Play} onClick={onRun}>
        Run up to here
      </Button>
    </Empty>
  );
}
