import { keepPreviousData, useQuery } from "@tanstack/react-query";
import cronstrue from "cronstrue";
import type { ReactNode } from "react";
import { api } from "../api";
import { Input, Select } from "../ui/input";
import { Notice } from "../ui/notice";
import { Labelled } from "../ui/page";
import { CADENCES, type Cadence, cronOf, LAST_SAFE_DAY } from "./cadence";

const WEEKDAYS = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];

interface ScheduleFieldsProps {
  cadence: Cadence;
  timeZone: string;
  onCadence(cadence: Cadence): void;
  onTimeZone(timeZone: string): void;
}

export function ScheduleFields({ cadence, timeZone, onCadence, onTimeZone }: ScheduleFieldsProps): ReactNode {
  const { every, time, weekday, day, cron } = cadence;
  const change = (part: Partial<Cadence>): void => onCadence({ ...cadence, ...part });
  return (
    <div className="flex flex-wrap gap-3">
      <Labelled label="Run">
        <Select
          value={every}
          onChange={({ target }) => change({ every: target.value as Cadence["every"], cron: cronOf(cadence) ?? cron })}
        >
          {Object.entries(CADENCES).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </Select>
      </Labelled>
      {every === "week" && (
        <Labelled label="Weekday">
          <Select value={weekday} onChange={({ target }) => change({ weekday: Number(target.value) })}>
            {WEEKDAYS.map((name, index) => (
              <option key={name} value={index}>
                {name}
              </option>
            ))}
          </Select>
        </Labelled>
      )}
      {every === "month" && (
        <Labelled label="Day of the month">
          <Select value={day} onChange={({ target }) => change({ day: Number(target.value) })}>
            {Array.from({ length: LAST_SAFE_DAY }, (_, index) => index + 1).map((number) => (
              <option key={number}>{number}</option>
            ))}
          </Select>
        </Labelled>
      )}
      {["day", "workday", "week", "month"].includes(every) && (
        <Labelled label="Time">
          <Input
            type="time"
            required
            defaultValue={time}
            onChange={({ target }) => target.value && change({ time: target.value })}
          />
        </Labelled>
      )}
      {every === "cron" && (
        <Labelled label="Minute, hour, day, month and weekday">
          <Input
            className="w-64 font-mono"
            required
            value={cron}
            onChange={({ target }) => change({ cron: target.value })}
          />
        </Labelled>
      )}
      {every !== "never" && (
        <Labelled label="Time zone">
          <Select value={timeZone} onChange={({ target }) => onTimeZone(target.value)}>
            {[...new Set(["UTC", ...Intl.supportedValuesOf("timeZone"), timeZone])].map((zone) => (
              <option key={zone}>{zone}</option>
            ))}
          </Select>
        </Labelled>
      )}
    </div>
  );
}

/** A schedule in words, and when it would next run. */
export function NextRuns({ schedule }: { schedule: { cron: string; timeZone: string } }): ReactNode {
  const { data: times, error } = useQuery(
    api.automation.preview.queryOptions(schedule, { placeholderData: keepPreviousData }),
  );
  if (error) return <Notice tone="bad">{error.message}</Notice>;
  const format = new Intl.DateTimeFormat(undefined, {
    dateStyle: "full",
    timeStyle: "short",
    timeZone: schedule.timeZone,
  });
  return (
    <div className="flex flex-col gap-1.5">
      <p>
        {cronstrue.toString(schedule.cron, { verbose: true, throwExceptionOnParseError: false })}. A time that passes
        while the studio is stopped is made up when it starts. The next runs:
      </p>
      <ol aria-label="Next runs" className="flex flex-wrap gap-2">
        {times?.map((time) => (
          <li key={time} className="rounded-md bg-raised px-2.5 py-1 tabular-nums">
            {format.format(new Date(time))}
          </li>
        ))}
      </ol>
    </div>
  );
}
