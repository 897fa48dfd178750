import { studioFor } from "@/server/studio";
import { upload } from "@/server/upload";

export async function PUT(
  request: Request,
  context: { params: Promise<{ project: string; path: string[] }> },
): Promise<Response> {
  const { project, path } = await context.params;
  return upload(studioFor(request), project, path, request);
}
