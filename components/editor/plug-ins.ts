import { queryOptions } from "@tanstack/react-query";
import { z } from "zod";
import { catalog } from "@/nodes/specs";
import { client } from "../api";

/** Adds the workspace's plug-ins to the page's catalog. The editor waits for it, so none of its parts need know. */
export const plugInsQuery = queryOptions({
  queryKey: ["plug-ins"],
  staleTime: Number.POSITIVE_INFINITY,
  async queryFn() {
    for (const { settings, ...spec } of await client.plugIns.nodeTypes.query()) {
      catalog.set(spec.type, { ...spec, settings: z.fromJSONSchema(settings as z.core.JSONSchema.JSONSchema) });
    }
    return true;
  },
});
