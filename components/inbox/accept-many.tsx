import { type ReactNode, useState } from "react";
import { count } from "@/core/words";
import { inWords } from "@/nodes/wording";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { KeyButton } from "./key-button";
import type { Asked, Reply, Round } from "./rounds";

export function AcceptMany({ round, onAccept }: { round: Round; onAccept(replies: Reply[]): void }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <KeyButton keys="A" onClick={() => setOpen(true)}>
        Accept many…
      </KeyButton>
      {isOpen && (
        <Suggestions
          questions={round.questions.filter(({ decided }) => !decided)}
          onAccept={onAccept}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}

function Suggestions({
  questions,
  onAccept,
  onClose,
}: {
  questions: Asked[];
  onAccept(replies: Reply[]): void;
  onClose(): void;
}): ReactNode {
  const [leftOut, setLeftOut] = useState<string[]>([]);
  const taken = questions.filter(({ id }) => !leftOut.includes(id));
  function accept(): void {
    onAccept(taken.map(({ id, suggestion }) => ({ question: id, answer: suggestion })));
    onClose();
  }
  const actions = (
    <>
      <Button className="mr-auto" onClick={() => setLeftOut(leftOut.length > 0 ? [] : questions.map(({ id }) => id))}>
        {leftOut.length > 0 ? "Tick all" : "Tick none"}
      </Button>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" autoFocus disabled={taken.length === 0} onClick={accept}>
        Accept {count(taken.length, "suggestion")}
      </Button>
    </>
  );
  return (
    <Dialog title="Accept suggestions" wide actions={actions} onClose={onClose}>
      <p className="pb-2 text-muted">
        Each becomes your decision, and holds in later runs. Those that you untick stay open.
      </p>
      {questions.map((asked) => {
        const { about, verdict } = inWords({ ...asked, answer: asked.suggestion });
        return (
          <label key={asked.id} className="flex cursor-pointer items-center gap-3 border-t px-1 py-1.5 hover:bg-canvas">
            <input
              type="checkbox"
              className="accent-accent"
              checked={!leftOut.includes(asked.id)}
              onChange={({ target }) =>
                setLeftOut(target.checked ? leftOut.filter((id) => id !== asked.id) : [...leftOut, asked.id])
              }
            />
            <span className="wrap-anywhere flex-1">{about}</span>
            <Badge tone="accent">
              <span className="max-w-72 truncate">{verdict}</span>
            </Badge>
          </label>
        );
      })}
    </Dialog>
  );
}
