import { z } from "zod";
import { earlierZones } from "@/engine/ontology/earlier-zones";
import { graphOf } from "@/engine/ontology/from-pipeline";
import { importOntology } from "@/engine/ontology/import";
import { writeOntology } from "@/engine/ontology/write";
import { resolvePath } from "@/engine/paths";
import { createProject, newId } from "@/prisma/projects";
import { revisionOf } from "../project";
import { id, inProject } from "../schemas";
import { rest, router } from "../trpc";

const file = z.object({ name: z.string().min(1).max(255), text: z.string() });
const folder = z.string().min(1).max(4096).optional();

export const ontologies = router({
  import: rest("POST", "/ontologies", "Make a project from a rule ontology in Turtle or RDF/XML")
    .input(
      file.extend({
        imports: z.array(file).max(100).default([]).meta({ description: "The ontologies that it imports." }),
        raw: folder.meta({ description: "The folder of its sources. By default, the raw zone." }),
        zones: folder.meta({ description: "The folder for its results. By default, they become use-case zones." }),
      }),
    )
    .output(z.object({ id, warnings: z.array(z.string()) }))
    .mutation(async ({ ctx, input: { imports, raw, zones, ...main } }) => {
      const beside = async (wanted: string): Promise<typeof main | undefined> =>
        imports.find(({ name }) => name === wanted);
      const id = newId();
      const real = (path?: string): Promise<string> | undefined =>
        path ? resolvePath(path, ctx.reach(id)) : undefined;
      const earlier = await earlierZones(ctx.workspace.root, { raw: await real(raw), zones: await real(zones) });
      const places = { catalog: ctx.catalog, raw, zones, earlier };
      const { pipeline, warnings } = await importOntology(main, beside, places);
      return { id: await createProject(ctx.db, pipeline, ctx.person, id), warnings: [...warnings] };
    }),

  export: rest("GET", "/projects/{projectId}/ontology", "Get a pipeline of rules as an ontology")
    .input(inProject.extend({ format: z.enum(["ttl", "rdf"]).default("ttl") }))
    .output(z.object({ text: z.string() }))
    .query(async ({ ctx, input }) => {
      const { pipeline } = await revisionOf(ctx, input.projectId);
      return { text: await writeOntology(graphOf(pipeline, ctx.catalog), input.format) };
    }),
});
