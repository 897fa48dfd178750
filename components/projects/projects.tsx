"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { FileUp, Plus, Waypoints } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useRef, useState } from "react";
import { api } from "../api";
import { Button } from "../ui/button";
import { SearchInput } from "../ui/input";
import { Listing } from "../ui/listing";
import { Loaded } from "../ui/loaded";
import { Empty } from "../ui/notice";
import { Card, Page } from "../ui/page";
import { DeletedRow } from "./deleted-row";
import { NameDialog } from "./name-dialog";
import { OntologyDialog } from "./ontology-dialog";
import { importPipeline } from "./pipeline-file";
import { type Project, ProjectRow } from "./project-row";

export function Projects(): ReactNode {
  const query = useQuery(api.projects.list.queryOptions(undefined, { refetchInterval: 3000 }));
  return (
    <Page
      title="Projects"
      lead="Each holds one pipeline, with its runs, decisions and entity ids."
      actions={<NewProject />}
    >
      <Loaded query={query}>
        {(projects) => (
          <>
            <Current projects={projects.filter(({ deletedAt }) => !deletedAt)} />
            <Deleted projects={projects.filter(({ deletedAt }) => deletedAt)} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

function NewProject(): ReactNode {
  const router = useRouter();
  const picker = useRef<HTMLInputElement>(null);
  const [isNaming, setNaming] = useState(false);
  const [isImporting, setImporting] = useState(false);
  const open = (id: string): void => router.push(`/projects/${id}`);
  const create = useMutation(api.projects.create.mutationOptions({ onSuccess: ({ id }) => open(id) }));
  const upload = useMutation({ mutationFn: importPipeline, onSuccess: open });
  return (
    <>
      <input
        ref={picker}
        type="file"
        accept=".json"
        hidden
        onChange={({ target }) => {
          if (target.files?.[0]) upload.mutate(target.files[0]);
          target.value = "";
        }}
      />
      <Button icon={FileUp} disabled={upload.isPending} onClick={() => picker.current?.click()}>
        Import a pipeline file
      </Button>
      <Button icon={Waypoints} onClick={() => setImporting(true)}>
        Import an ontology
      </Button>
      {isImporting && <OntologyDialog onMade={open} onClose={() => setImporting(false)} />}
      <Button icon={Plus} variant="primary" onClick={() => setNaming(true)}>
        New project
      </Button>
      {isNaming && (
        <NameDialog
          title="New project"
          action="Create"
          isBusy={create.isPending || create.isSuccess}
          onName={(name) => create.mutate({ name })}
          onClose={() => setNaming(false)}
        />
      )}
    </>
  );
}

function Current({ projects }: { projects: Project[] }): ReactNode {
  const [search, setSearch] = useState("");
  const shown = projects.filter(({ name }) => name.toLowerCase().includes(search.trim().toLowerCase()));
  const finder = <SearchInput label="Find a project" value={search} onSearch={setSearch} />;
  return (
    <Card title="Your projects" actions={finder} flush>
      {shown.length > 0 ? (
        <Listing label="Projects" columns={{ Name: "", "Last run": "w-72", Edited: "w-52" }} actions="w-16">
          {shown.map((project) => (
            <ProjectRow key={project.id} project={project} />
          ))}
        </Listing>
      ) : (
        <Empty>
          {projects.length > 0
            ? "No project has that name."
            : "There are none yet. Make one, and drop your files on it."}
        </Empty>
      )}
    </Card>
  );
}

function Deleted({ projects }: { projects: Project[] }): ReactNode {
  if (projects.length === 0) return null;
  return (
    <Card title="Deleted, until you purge them" flush>
      <Listing label="Deleted projects" columns={{ Name: "", Deleted: "w-52" }} actions="w-52">
        {projects.map((project) => (
          <DeletedRow key={project.id} project={project} />
        ))}
      </Listing>
    </Card>
  );
}
