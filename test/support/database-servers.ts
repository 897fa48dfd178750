import { execFile, execFileSync, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { chownSync, existsSync, readdirSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import which from "which";
import { freePort } from "@/cli/studio/ports";
import type { ServerConnection } from "@/core/connection";
import { withRemote } from "@/engine/databases/connect";
import { newFolder, removeFolder, writeIn } from "./folders";

export const PASSWORD = "s3cret 'é\" pa$$";

export interface DatabaseServer {
  /** A connection to a new, empty database. */
  newDatabase(): Promise<ServerConnection>;
  stop(): Promise<void>;
}

const POSTGRES_HOME = "/usr/lib/postgresql";

/** Debian keeps the server programs off the PATH. */
function program(name: string, debianPackage: string) {
  const versions = existsSync(POSTGRES_HOME) ? readdirSync(POSTGRES_HOME).sort().reverse() : [];
  const path = [process.env.PATH, "/usr/sbin", ...versions.map((version) => join(POSTGRES_HOME, version, "bin"))];
  const found = which.sync(name, { path: path.join(delimiter), nothrow: true });
  if (!found) throw new Error(`These tests need the program ${name}. Install it: apt-get install ${debianPackage}`);
  return found;
}

/** Neither server runs as root. */
function serverFolder() {
  const cwd = newFolder();
  if (process.getuid?.() !== 0) return { cwd };
  const [uid, gid] = ["-u", "-g"].map((flag) => Number(execFileSync("id", [flag, "nobody"])));
  chownSync(cwd, uid, gid);
  return { cwd, uid, gid };
}

async function postgresCommand(place: ReturnType<typeof serverFolder>, port: number) {
  const initdb = program("initdb", "postgresql");
  const password = writeIn(place.cwd, "password", PASSWORD);
  const setUp = [
    "-D",
    "data",
    "-U",
    "tester",
    `--pwfile=${password}`,
    "-A",
    "scram-sha-256",
    "-E",
    "UTF8",
    "--no-locale",
    "-N",
  ];
  await promisify(execFile)(initdb, setUp, place);
  const settings = [
    "listen_addresses=127.0.0.1",
    "unix_socket_directories=",
    "fsync=off",
    "timezone=Asia/Kolkata",
    "datestyle=German",
  ];
  return [
    join(dirname(initdb), "postgres"),
    "-D",
    "data",
    "-p",
    String(port),
    ...settings.flatMap((setting) => ["-c", setting]),
  ];
}

async function mariadbCommand(place: ReturnType<typeof serverFolder>, port: number) {
  const common = [
    "--no-defaults",
    `--datadir=${join(place.cwd, "data")}`,
    "--innodb-log-file-size=8M",
    "--innodb-flush-log-at-trx-commit=0",
  ];
  await promisify(execFile)(program("mariadb-install-db", "mariadb-server"), [...common, "--skip-test-db"], place);
  const grant = `grant all on *.* to tester@'127.0.0.1' identified by '${PASSWORD.replaceAll("'", "''")}';\n`;
  return [
    program("mariadbd", "mariadb-server"),
    ...common,
    ...["--bind-address=127.0.0.1", `--port=${port}`, `--socket=${join(place.cwd, "socket")}`, "--skip-name-resolve"],
    ...[
      `--init-file=${writeIn(place.cwd, "init.sql", grant)}`,
      "--default-time-zone=+05:30",
      "--sql-mode=NO_BACKSLASH_ESCAPES",
    ],
  ];
}

/** Starts a real server on loopback, in a folder of its own. Its zone and dialect settings are awkward on purpose. */
export async function startServer(kind: ServerConnection["kind"]): Promise<DatabaseServer> {
  const [place, port] = [serverFolder(), await freePort()];
  const [command, ...args] = await (kind === "postgres" ? postgresCommand : mariadbCommand)(place, port);
  // The server ends when its standard input closes, which happens even if this process is killed.
  const tether = `exec 3<&0; (read line <&3; kill -s ${kind === "postgres" ? "QUIT" : "KILL"} $$) & exec "$@"`;
  const child = spawn("sh", ["-c", tether, "sh", command, ...args], { ...place, stdio: ["pipe", "ignore", "pipe"] });
  const exited = once(child, "exit");
  let log = "";
  child.stderr.on("data", (chunk) => {
    log = (log + chunk).slice(-2000);
  });
  async function stop() {
    child.stdin.end();
    await exited;
    removeFolder(place.cwd);
  }

  const base = { name: "db", kind, host: "127.0.0.1", port, user: "tester", database: kind };
  const run = (statement: string) =>
    withRemote({ ...base, password: PASSWORD }, "write", (remote) => remote.run(statement));
  for (let attempt = 0; !(await run("select 1").catch(() => false)); attempt++) {
    if (attempt < 600 && child.exitCode === null) await sleep(100);
    else await stop().then(() => Promise.reject(new Error(`${command} did not start:\n${log}`)));
  }
  return {
    stop,
    async newDatabase() {
      const database = `test_${randomBytes(6).toString("hex")}`;
      await run(`create database ${database} ${kind === "mysql" ? "character set utf8mb4" : ""}`);
      return { ...base, database };
    },
  };
}
