import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Play } from "lucide-react";
import type { ReactNode } from "react";
import { transformSettings } from "@/nodes/clean/transform-by-example/settings";
import { api } from "../../api";
import { IMMUTABLE } from "../../grid/table-data";
import { Button } from "../../ui/button";
import { Loaded } from "../../ui/loaded";
import { Empty } from "../../ui/notice";
import type { SetupProps } from "../view";
import { ExampleRows } from "./example-rows";
import { type LessonInput, teacherOf } from "./lesson";
import { ProgramPane } from "./program-pane";

/** Teaches a `transform-by-example` node. It works on the node's input, so nothing has to run between examples. */
export function ExamplesTab({ inputs, config, onConfigure, onRun }: SetupProps): ReactNode {
  const settings = transformSettings.safeParse(config).data;
  if (!settings) return <Empty>Choose the column to transform.</Empty>;
  if (!inputs?.table) {
    return (
      <Empty>
        The rows will show here when the nodes before this one have run.
        <Button icon={Play} onClick={onRun}>
          Run up to here
        </Button>
      </Empty>
    );
  }
  return <Lesson lesson={{ table: inputs.table, examples: inputs.examples, settings }} onConfigure={onConfigure} />;
}

function Lesson({ lesson, onConfigure }: { lesson: LessonInput } & Pick<SetupProps, "onConfigure">): ReactNode {
  const { settings } = lesson;
  const table = useQuery(api.results.table.queryOptions(lesson.table, IMMUTABLE));
  const { data: preview, error } = useQuery({
    ...api.transform.program.queryOptions(lesson, IMMUTABLE),
    placeholderData: keepPreviousData,
  });
  const teacher = teacherOf(settings, (examples) => onConfigure({ examples }));
  return (
    <Loaded query={table}>
      {({ rows }) => (
        <div className="flex min-h-0 flex-1">
          {rows === 0 || error ? (
            <Empty>{error ? "There is no program." : "The table has no rows."}</Empty>
          ) : (
            <ExampleRows
              key={JSON.stringify(teacher.columns)}
              {...{ lesson, teacher }}
              total={rows}
              heading={settings.into ?? `${settings.column}, rewritten`}
              isTaught={Boolean(preview?.words.length)}
            />
          )}
          <ProgramPane preview={preview} error={error?.message} teacher={teacher} />
        </div>
      )}
    </Loaded>
  );
}
