import { clsx } from "clsx";
import type { ReactNode } from "react";
import { count } from "@/core/words";
import {
  type ColumnReport,
  errorInWords,
  type ImputeReport,
  METHODS,
  type MethodName,
} from "@/nodes/clean/impute/report";
import { Listing } from "../ui/listing";
import { Meter } from "../ui/meter";
import { Empty } from "../ui/notice";
import { Scroller } from "../ui/scroller";
import { ReportedByTable } from "./by-table";
import type { TabProps } from "./view";

/** How each column's gaps were dealt with, and how every method did on its known cells. */
export function Imputation({ result }: TabProps): ReactNode {
  return (
    <ReportedByTable<ImputeReport> result={result}>
      {({ columns }) =>
        columns.length === 0 ? (
          <Empty>No cell needed filling.</Empty>
        ) : (
          <Scroller>
            <Listing
              label="Columns"
              columns={{ Column: "w-44", Gaps: "w-20", "What was done": "", "Error on known cells": "w-[26rem]" }}
            >
              {columns.map((report) => (
                <tr key={report.column} className="align-top">
                  <td className="truncate font-medium">{report.column}</td>
                  <td>{report.gaps.toLocaleString("en-US")}</td>
                  <td className="wrap-anywhere">{inWords(report)}</td>
                  <td>
                    <Errors {...report} />
                  </td>
                </tr>
              ))}
            </Listing>
          </Scroller>
        )
      }
    </ReportedByTable>
  );
}

function inWords({ gaps, donor, method, tested, note }: ColumnReport): string {
  const copied = donor?.cells ?? 0;
  return [
    donor &&
      copied > 0 &&
      `${count(copied, "cell")} copied from rows with the same ${donor.column} (${errorInWords(donor.error, "share")}).`,
    method &&
      `${count(gaps - copied, "cell")} estimated by ${METHODS[method].toLowerCase()}, tested on ${count(tested, "known cell")}.`,
    note,
  ]
    .filter(Boolean)
    .join(" ");
}

function Errors({ errors, method, unit }: ColumnReport): ReactNode {
  const worst = Math.max(...Object.values(errors));
  return (Object.keys(METHODS) as MethodName[]).map((name) => {
    const error = errors[name];
    return (
      error !== undefined && (
        <div
          key={name}
          className={clsx(
            "grid grid-cols-[7.5rem_4rem_1fr] items-center gap-2 text-xs",
            name === method ? "font-semibold" : "text-muted",
          )}
        >
          {METHODS[name]}
          <Meter
            label="Against the worst"
            share={error / (worst || 1)}
            className={name === method ? undefined : "*:bg-line-strong"}
          />
          <span className="truncate">{errorInWords(error, unit)}</span>
        </div>
      )
    );
  });
}
