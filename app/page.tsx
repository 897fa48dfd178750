import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { appRouter } from "@/server/router";
import { studioFor } from "@/server/studio";

/** Opens the project that was edited last. In a new workspace, that is the first example. */
export default async function Home(): Promise<never> {
  const projects = await appRouter.createCaller(studioFor({ headers: await headers() })).projects.list();
  const latest = projects.find((project) => !project.deletedAt);
  redirect(latest ? `/projects/${latest.id}` : "/projects");
}
