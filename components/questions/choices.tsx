import { clsx } from "clsx";
import { Check } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "../ui/badge";
import { Key } from "../ui/hint";

interface ChoiceProps {
  shortcut?: string;
  chosen: boolean;
  suggested?: boolean;
  /** More about this answer. With it, the choice fills a row. */
  details?: ReactNode;
  onChoose(): void;
  children: ReactNode;
}

/** One possible answer. */
export function Choice({ shortcut, chosen, suggested, details, onChoose, children }: ChoiceProps): ReactNode {
  return (
    <button
      type="button"
      aria-keyshortcuts={shortcut}
      aria-pressed={chosen}
      onClick={onChoose}
      className={clsx(
        "relative flex min-h-10 min-w-32 flex-col justify-center gap-2 rounded-lg border px-3 py-2 text-left",
        chosen ? "border-accent bg-accent-soft" : "border-line-strong bg-surface hover:bg-canvas",
        suggested && "border-accent",
      )}
    >
      <span className="wrap-anywhere flex w-full items-center gap-2 font-medium">
        {shortcut && (
          <span aria-hidden className="shrink-0 text-muted">
            <Key>{shortcut}</Key>
          </span>
        )}
        {children}
        {chosen && <Check size={15} aria-hidden className="shrink-0 text-accent" />}
      </span>
      {details}
      {suggested && (
        <Badge tone="accent" className="absolute -top-2.5 right-2 h-4!">
          Suggested
        </Badge>
      )}
    </button>
  );
}

interface YesOrNoProps {
  labels: readonly [yes: string, no: string];
  keys?: readonly [yes: string, no: string];
  given: boolean | undefined;
  suggested?: boolean;
  onChoose(yes: boolean): void;
}

export function YesOrNo({ labels, keys = ["Y", "N"], given, suggested, onChoose }: YesOrNoProps): ReactNode {
  return [true, false].map((value, place) => (
    <Choice
      key={keys[place]}
      shortcut={keys[place]}
      chosen={given === value}
      suggested={suggested === value}
      onChoose={() => onChoose(value)}
    >
      {labels[place]}
    </Choice>
  ));
}

interface OneOfProps<Answer> {
  choices: readonly { shortcut: string; label: string; value: Answer }[];
  /** The shortcut of the choice that an answer amounts to. */
  keyOf(answer: Answer): string;
  answer: Answer | undefined;
  suggestion: Answer | undefined;
  onAnswer(answer: Answer): void;
}

export function OneOf<Answer>({ choices, keyOf, answer, suggestion, onAnswer }: OneOfProps<Answer>): ReactNode {
  const [given, suggested] = [answer, suggestion].map((each) => each && keyOf(each));
  return choices.map(({ shortcut, label, value }) => (
    <Choice
      key={shortcut}
      shortcut={shortcut}
      chosen={given === shortcut}
      suggested={suggested === shortcut}
      onChoose={() => onAnswer(value)}
    >
      {label}
    </Choice>
  ));
}

/** The key of the choice at this place in a list. */
export function numberKey(index: number): string | undefined {
  return index < 9 ? String(index + 1) : undefined;
}
