import { inputColumns, type TransformSettings, type TypedExample } from "@/nodes/clean/transform-by-example/settings";
import type { TableAddress } from "@/server/results/find";

/** What the server needs in order to learn a program and show its results. */
export interface LessonInput {
  readonly table: TableAddress;
  readonly examples?: TableAddress;
  readonly settings: TransformSettings;
}

/** The examples in a node's settings, by the cells of their rows. */
export interface Teacher {
  readonly columns: readonly string[];
  readonly examples: readonly { inputs: readonly string[]; output: string }[];
  wantedFor(inputs: readonly string[]): string | undefined;
  /** Without an output, the row's example is removed. */
  teach(inputs: readonly string[], output?: string): void;
}

export function teacherOf(
  settings: TransformSettings,
  onExamples: (examples: TypedExample[] | undefined) => void,
): Teacher {
  // An example may be older than a change of the other columns, so only the cells that both have are compared.
  const isOf = ({ input, others }: TypedExample, [first, ...rest]: readonly string[]): boolean =>
    input === first && rest.every((cell, index) => cell === (others[index] ?? cell));
  return {
    columns: inputColumns(settings),
    examples: settings.examples.map(({ input, others, output }) => ({ inputs: [input, ...others], output })),
    wantedFor: (inputs) => settings.examples.find((example) => isOf(example, inputs))?.output,
    teach(inputs, output): void {
      const [input = "", ...others] = inputs;
      const examples = settings.examples.filter((example) => !isOf(example, inputs));
      if (output !== undefined) examples.push({ input, others, output });
      onExamples(examples.length > 0 ? examples : undefined);
    },
  };
}
