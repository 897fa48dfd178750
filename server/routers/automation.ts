import { CronExpressionParser } from "cron-parser";
import { z } from "zod";
import { messageOf, UserError } from "@/core/errors";
import { audit } from "@/prisma/audit";
import { inserted } from "@/prisma/client";
import { projectTitle, revisionOf } from "../project";
import { inProject, time } from "../schemas";
import type { Studio } from "../studio";
import { procedure, requireAdmin, rest, router } from "../trpc";

const schedule = z.object({
  // Only what Temporal and the preview of the next runs read alike.
  cron: z
    .string()
    .trim()
    .regex(/^([\w*,/-]+ +){4}[\w*,/-]+$/, "Give five fields: minute, hour, day, month and weekday"),
  timeZone: z.string().max(100).default("UTC"),
});

const settings = z.object({
  schedule: schedule.nullable(),
  webhook: z
    .url({ protocol: /^https?$/ })
    .max(2000)
    .nullable()
    .meta({ description: "Gets a POST when a run fails or starts waiting." }),
  onArrival: z.boolean().meta({ description: "Whether it runs when a file that it reads enters the raw zone." }),
});

const withPreview = settings.extend({ nextRuns: z.array(time) });

export const automation = router({
  get: rest("GET", "/projects/{projectId}/automation", "Get what starts a project, and its webhook")
    .input(inProject)
    .output(withPreview)
    .query(({ ctx, input }) => automationOf(ctx, input.projectId)),

  /** When a schedule that is not saved yet would run. */
  preview: procedure.input(schedule).query(({ input }) => nextRuns(input)),

  set: rest("PUT", "/projects/{projectId}/automation", "Set what starts a project, and its webhook")
    .input(inProject.extend(settings.partial({ onArrival: true }).shape))
    .output(withPreview)
    .mutation(async ({ ctx, input: { projectId, schedule: wanted, webhook, onArrival } }) => {
      const { schedule: kept, webhook: keptWebhook } = await automationOf(ctx, projectId);
      // The studio calls it from inside the network.
      if (webhook !== keptWebhook) requireAdmin(ctx, "change a webhook");
      if (wanted) {
        // A schedule from a time with Temporal can stay as it is, while the webhook is changed.
        if (ctx.config.host.kind !== "temporal" && (wanted.cron !== kept?.cron || wanted.timeZone !== kept.timeZone))
          throw new UserError("Schedules need Temporal, and this studio runs without it.");
        nextRuns(wanted);
        await ctx.db.schedule.upsert({ where: { projectId }, create: { projectId, ...wanted }, update: wanted });
      } else {
        await ctx.db.schedule.deleteMany({ where: { projectId } });
      }
      if (onArrival) await inserted(ctx.db.arrivalTrigger.create({ data: { projectId } }));
      else if (onArrival === false) await ctx.db.arrivalTrigger.deleteMany({ where: { projectId } });
      // What happened before there was a webhook is no news.
      await ctx.db.$executeRaw`update Run set notified = status where projectId = ${projectId}`;
      await ctx.db.project.updateMany({ where: { id: projectId }, data: { webhook } });
      await audit(ctx, `changed the automation of ${await projectTitle(ctx, projectId)}`);
      return automationOf(ctx, projectId);
    }),
});

async function automationOf(studio: Studio, projectId: string): Promise<z.infer<typeof withPreview>> {
  await revisionOf(studio, projectId);
  const project = await studio.db.project.findUniqueOrThrow({
    where: { id: projectId },
    include: { schedule: true, onArrival: true },
  });
  return {
    ...project,
    onArrival: project.onArrival !== null,
    nextRuns: project.schedule ? nextRuns(project.schedule) : [],
  };
}

function nextRuns({ cron, timeZone }: z.infer<typeof schedule>): string[] {
  const [, , day, , weekday] = cron.split(/ +/);
  if (day !== "*" && weekday !== "*") throw new UserError("Give a day of the month or a weekday, not both.");
  if (/\b(L|H|\d+[LW])\b/i.test(cron)) throw new UserError("Use only numbers, names, lists, ranges and steps.");
  try {
    const tz = new Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone;
    return CronExpressionParser.parse(cron, { tz })
      .take(3)
      .map((date) => date.toDate().toISOString());
  } catch (error) {
    throw new UserError(`The schedule cannot be read: ${messageOf(error)}.`);
  }
}
