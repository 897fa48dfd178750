import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import { count } from "@/core/words";
import type { SpellingRule, spellingQuestion } from "@/nodes/integrate/golden-record/questions";
import { Marked } from "../evidence/marked";
import { OneOf } from "./choices";
import type { PropsFor } from "./screen";
import { Sheet } from "./sheet";

const RULES: Record<SpellingRule["rule"], string> = {
  abbreviation: "An abbreviation",
  replacement: "One word for another",
  initial: "An initial for a word",
  order: "Another order of the words",
  case: "Another letter case",
  accents: "With and without accents",
  punctuation: "Other punctuation",
  layout: "Another layout",
  offset: "Another unit or convention",
};

export function SpellingScreen({
  subject,
  detail,
  suggestion,
  answer,
  onAnswer,
}: PropsFor<typeof spellingQuestion>): ReactNode {
  const { column, rule, from, to } = subject;
  // An offset's two sides, such as "1 year later", describe values rather than spell them.
  const isOffset = rule === "offset";
  const choices = [
    { shortcut: "Y", label: isOffset ? "Prefer the right" : `Write "${to}"`, value: { apply: true } },
    { shortcut: "R", label: isOffset ? "Prefer the left" : `Write "${from}"`, value: { apply: true, reverse: true } },
    { shortcut: "N", label: "Keep them apart", value: { apply: false } },
  ];
  const keyOf = (given: NonNullable<typeof answer>): string => (given.apply ? (given.reverse ? "R" : "Y") : "N");
  return (
    <Sheet
      prompt={
        isOffset
          ? `Are these the same values, given ${from} by some sources?`
          : `Do "${from}" and "${to}" mean the same?`
      }
      lead={`${RULES[rule]}, in the column ${column}.${detail ? ` Both occur in ${count(detail.entities, "entity", "entities")}.` : ""}`}
      choices={<OneOf {...{ choices, keyOf, answer, suggestion, onAnswer }} />}
    >
      <ul aria-label="Examples" className="grid grid-cols-[fit-content(48%)_auto_1fr] gap-x-6">
        {detail?.examples.map((example) => (
          <li
            key={`${example.from} ${example.to}`}
            className="wrap-anywhere col-span-full grid grid-cols-subgrid items-center border-t py-1.5"
          >
            <span>
              <Marked text={example.from} against={example.to} />
            </span>
            <ArrowRight size={14} role="img" aria-label="would become" className="text-muted" />
            <span>
              <Marked text={example.to} against={example.from} />
            </span>
          </li>
        ))}
      </ul>
    </Sheet>
  );
}
