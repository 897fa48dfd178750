import type { ComponentType, ReactNode } from "react";
import type { QuestionKind } from "@/core/question";
import { abbreviationQuestion, namePairQuestion } from "@/nodes/clean/abbreviation-join/questions";
import { rowQuestion } from "@/nodes/clean/repair/questions";
import { changeRuleQuestion, changeVerdict } from "@/nodes/clean/review/questions";
import { clusterQuestion } from "@/nodes/clean/standardise-values/questions";
import { joinQuestion } from "@/nodes/discover/find-joins/questions";
import { approvalQuestion } from "@/nodes/inspect/approve/questions";
import { auditQuestion } from "@/nodes/integrate/evaluate-matches/questions";
import { cellOverride, spellingQuestion, valueQuestion } from "@/nodes/integrate/golden-record/questions";
import { columnQuestion } from "@/nodes/integrate/match-schemas/questions";
import { pairQuestion } from "@/nodes/integrate/resolve-entities/questions";
import { transformationQuestion } from "@/nodes/wrangle/harmonise-formats/questions";
import { rowMark, valueMark } from "@/nodes/wrangle/select-mappings/questions";
import { AbbreviationScreen, NamePairScreen } from "./abbreviation";
import { ApprovalScreen } from "./approval";
import { AuditScreen } from "./audit";
import { ChangeRuleScreen, ChangeScreen } from "./change";
import { ColumnScreen } from "./column";
import { JoinScreen } from "./join";
import { RowMarkScreen, ValueMarkScreen } from "./mark";
import { PairScreen } from "./pair";
import { RowScreen } from "./row";
import type { Screen, ScreenProps } from "./screen";
import { SpellingScreen } from "./spelling";
import { TransformationScreen } from "./transformation";
import { OverrideScreen, ValueScreen } from "./value";
import { ClusterScreen } from "./value-cluster";

/** Gives a screen what was stored as JSON, checked against its kind. */
function screen<Subject, Detail, Answer>(
  kind: QuestionKind<Subject, Detail, Answer>,
  Typed: ComponentType<ScreenProps<Subject, Detail, Answer>>,
  traits: Partial<Omit<Screen, "View">> = {},
): [string, Screen] {
  function View({ subject, detail, suggestion, answer, ...rest }: ScreenProps): ReactNode {
    return (
      <Typed
        {...rest}
        subject={kind.subject.parse(subject)}
        detail={kind.detail.safeParse(detail).data}
        suggestion={kind.answer.safeParse(suggestion).data}
        answer={kind.answer.safeParse(answer).data}
      />
    );
  }
  return [kind.kind, { View, suggests: true, optional: true, ...traits }];
}

/** The screen for each kind of question. */
export const SCREENS: ReadonlyMap<string, Screen> = new Map([
  screen(pairQuestion, PairScreen),
  // Accepting suggestions would only measure the matcher against itself.
  screen(auditQuestion, AuditScreen, { suggests: false }),
  screen(columnQuestion, ColumnScreen),
  screen(joinQuestion, JoinScreen),
  screen(spellingQuestion, SpellingScreen),
  screen(abbreviationQuestion, AbbreviationScreen),
  screen(namePairQuestion, NamePairScreen),
  screen(clusterQuestion, ClusterScreen),
  screen(transformationQuestion, TransformationScreen),
  screen(valueQuestion, ValueScreen),
  screen(rowQuestion, RowScreen, { isForm: true }),
  screen(cellOverride, OverrideScreen),
  screen(changeRuleQuestion, ChangeRuleScreen),
  screen(changeVerdict, ChangeScreen),
  screen(rowMark, RowMarkScreen),
  screen(valueMark, ValueMarkScreen),
  screen(approvalQuestion, ApprovalScreen, { suggests: false, optional: false }),
]);
