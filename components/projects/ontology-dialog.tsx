import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { client } from "../api";
import { FormDialog, SHOWN_IN_PLACE } from "../ui/form-dialog";
import { Input } from "../ui/input";
import { Labelled } from "../ui/page";

const EXTENSIONS = ".ttl,.rdf,.owl,.xml";
const MOST_BYTES = 14 * 2 ** 20;
const PICKER = "file:mr-2 file:h-7 file:rounded-md file:border file:border-line file:px-2.5 file:font-medium";

async function textOf(file: File): Promise<{ name: string; text: string }> {
  return { name: file.name, text: await file.text() };
}

/** Makes a project from a rule ontology. */
export function OntologyDialog({ onMade, onClose }: { onMade(id: string): void; onClose(): void }): ReactNode {
  const [main, setMain] = useState<File>();
  const [imports, setImports] = useState<File[]>([]);
  const [raw, setRaw] = useState("");
  const [zones, setZones] = useState("");
  const mutation = useMutation({
    ...SHOWN_IN_PLACE,
    async mutationFn(file: File) {
      if ([file, ...imports].reduce((sum, { size }) => sum + size, 0) > MOST_BYTES) {
        throw new Error(
          `The studio takes ${MOST_BYTES / 2 ** 20} MB of ontologies at most. Use "sluice import", and import the pipeline file.`,
        );
      }
      const folders = { raw: raw.trim() || undefined, zones: zones.trim() || undefined };
      return client.ontologies.import.mutate({
        ...(await textOf(file)),
        imports: await Promise.all(imports.map(textOf)),
        ...folders,
      });
    },
    onSuccess({ id, warnings }) {
      for (const warning of warnings) toast.warning(warning);
      onMade(id);
    },
  });
  return (
    <FormDialog
      title="Import a rule ontology"
      action="Import"
      mutation={mutation}
      onSubmit={() => main && mutation.mutate(main)}
      onClose={onClose}
    >
      <Labelled label="Ontology, in Turtle or RDF/XML">
        <input
          type="file"
          required
          accept={EXTENSIONS}
          className={PICKER}
          onChange={({ target }) => setMain(target.files?.[0])}
        />
      </Labelled>
      <Labelled label="The ones that it imports, if any">
        <input
          type="file"
          multiple
          accept={EXTENSIONS}
          className={PICKER}
          onChange={({ target }) => setImports([...(target.files ?? [])])}
        />
      </Labelled>
      <Labelled label="Folder of its sources">
        <Input placeholder="None: read the raw zone" value={raw} onChange={({ target }) => setRaw(target.value)} />
      </Labelled>
      <Labelled label="Folder for its results">
        <Input
          placeholder="None: fill use-case zones"
          value={zones}
          onChange={({ target }) => setZones(target.value)}
        />
      </Labelled>
    </FormDialog>
  );
}
