import { createStore } from "zustand";
import { UserError } from "@/core/errors";
import { MOST_UPLOAD_BYTES, MOST_UPLOADS_AT_ONCE, UPLOAD_TOO_LARGE, UPLOADS } from "@/core/uploads";
import { count } from "@/core/words";
import { api, client, queryClient } from "../api";

/** A file from the user's computer, with its path below the folder that it is going to. */
export type Incoming = { readonly name: string; readonly file: File };

export type OnClash = "replace" | "keep-both" | "cancel";

export interface UploadState {
  readonly clash?: { readonly names: readonly string[]; answer(choice: OnClash): void };
  readonly progress?: { readonly name: string; readonly sent: number; readonly total: number; cancel(): void };
}

/** Sends files to a project's uploads, one batch at a time. */
export class Uploader {
  readonly store = createStore<UploadState>(() => ({}));
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly projectId: string) {}

  /** Gives the paths, as a pipeline names them, of the files that arrived: fewer if the user cancels. */
  upload(files: readonly Incoming[], folder = ""): Promise<string[]> {
    const done = this.queue.then(() => this.uploadBatch(files, UPLOADS + folder));
    this.queue = done
      .catch(() => undefined)
      .then(() => {
        this.store.setState({ progress: undefined, clash: undefined });
        void queryClient.invalidateQueries(api.files.browse.queryFilter());
        void queryClient.invalidateQueries(api.canvas.state.queryFilter());
      });
    return done;
  }

  private async uploadBatch(files: readonly Incoming[], prefix: string): Promise<string[]> {
    checkBatch(files);
    const paths = files.map(({ name }) => prefix + name);
    const clashes = await client.files.clashes.query({ projectId: this.projectId, paths });
    const names = clashes.map(({ path }) => path.slice(prefix.length));
    const choice =
      names.length > 0 && (await new Promise((answer) => this.store.setState({ clash: { names, answer } })));
    this.store.setState({ clash: undefined });
    if (choice === "cancel") return [];
    const elsewhere = new Map(choice === "keep-both" ? clashes.map(({ path, free }) => [path, free]) : []);

    const total = files.reduce((sum, { file }) => sum + file.size, 0);
    const arrived: string[] = [];
    let done = 0;
    for (const { name, file } of files) {
      const path = elsewhere.get(prefix + name) ?? prefix + name;
      const report = (sent: number, cancel: () => void): void =>
        this.store.setState({ progress: { name, sent: done + sent, total, cancel } });
      if (!(await this.send(path, file, report))) break;
      arrived.push(path);
      done += file.size;
    }
    return arrived;
  }

  /** False if it was cancelled. `fetch` cannot report an upload's progress. */
  private send(path: string, file: File, report: (sent: number, cancel: () => void) => void): Promise<boolean> {
    return new Promise((resolve, reject) => {
      const request = new XMLHttpRequest();
      const cancel = (): void => request.abort();
      const fail = (cause = "The studio did not answer."): void =>
        reject(new UserError(`"${file.name}" was not uploaded. ${cause}`));
      const address = path.slice(UPLOADS.length).split("/").map(encodeURIComponent).join("/");
      request.open("PUT", `/api/projects/${this.projectId}/uploads/${address}`);
      request.responseType = "json";
      request.upload.onprogress = ({ loaded }) => report(loaded, cancel);
      request.onload = () => (request.status === 200 ? resolve(true) : fail(request.response?.message));
      request.onerror = () => fail();
      request.onabort = () => resolve(false);
      report(0, cancel);
      request.send(file);
    });
  }
}

function checkBatch(files: readonly Incoming[]): void {
  if (files.length === 0) throw new UserError("There are no files in what you chose.");
  if (files.length > MOST_UPLOADS_AT_ONCE) {
    throw new UserError(`At most ${count(MOST_UPLOADS_AT_ONCE, "file")} can be uploaded at once.`);
  }
  const names = new Set<string>();
  for (const { name, file } of files) {
    if (file.size > MOST_UPLOAD_BYTES) throw new UserError(`"${name}" is too large. ${UPLOAD_TOO_LARGE}`);
    if (names.has(name)) throw new UserError(`Two of the files are named "${name}". Add them one at a time.`);
    names.add(name);
  }
}
