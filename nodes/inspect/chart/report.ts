/** The name of a line or a colour; null when the chart is not divided into series. */
type Series = string | null;

/** On a `time` axis a value is milliseconds since 1970, in UTC. */
export type Scale = "number" | "time";

type Drawing =
  | {
      readonly kind: "bar";
      /** In the order in which to draw them. */
      readonly points: readonly { readonly x: string; readonly y: number | null; readonly series: Series }[];
    }
  | {
      readonly kind: "line" | "scatter";
      readonly xScale: Scale;
      /** By series, then by x. */
      readonly points: readonly { readonly x: number; readonly y: number | null; readonly series: Series }[];
    }
  | {
      readonly kind: "histogram";
      readonly xScale: Scale;
      /** A bin holds the values from `x` up to, but not including, `end`. Bins with no rows are left out. */
      readonly points: readonly {
        readonly x: number;
        readonly end: number;
        readonly y: number;
        readonly series: Series;
      }[];
    };

/** All that is needed to draw a chart. It has at most a few thousand points, whatever the size of the table. */
export type ChartReport = Drawing & {
  readonly title: string;
  readonly xLabel: string;
  readonly yLabel: string;
  readonly seriesLabel: string | null;
  /** Sentences to show under the chart, about what was grouped, sampled or left out. */
  readonly notes: readonly string[];
};
