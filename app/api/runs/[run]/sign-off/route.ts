import { respond } from "@/server/http";
import { signOff } from "@/server/sign-off/respond";
import { studioFor } from "@/server/studio";

export async function GET(request: Request, context: { params: Promise<{ run: string }> }): Promise<Response> {
  const { run } = await context.params;
  return respond(() => signOff(studioFor(request), run, new URL(request.url).searchParams));
}
