#!/usr/bin/env node
import { Argument, Command, CommanderError, InvalidArgumentError, Option } from "commander";
import { plainMessageOf, UserError } from "@/core/errors";
import { ROLES } from "@/core/people";
import { version } from "@/package.json";
import { EXIT } from "./exit";
import { printable } from "./text-table";

// Each command imports what it needs when it is chosen: DuckDB, Prisma and Temporal all take time to load.

function portNumber(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError("Give a number up to 65535.");
  return Number(text);
}

function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("Give a whole number.");
  return Number(text);
}

function positiveNumber(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Give a whole number from 1.");
  return Number(text);
}

const program = new Command("sluice")
  .description("From a folder of sources that disagree to one clean table.")
  .version(version)
  .exitOverride();

program
  .command("studio")
  .description("Serve the studio for a folder of data, and print the address to open.")
  .argument("[folder]", "the only folder that its pipelines can reach", ".")
  .option("--port <n>", "the port to listen on; 0 for any (default: the first free one from 4860)", portNumber)
  .option("--workspace <dir>", "where projects, results and decisions are kept (default: .sluice in the folder)")
  .option("--in-process", "run pipelines without a Temporal server")
  .option(
    "--jobs <n>",
    "how many nodes to run at once; 0 leaves all but sources and sinks to workers (default: 4)",
    wholeNumber,
  )
  .optionsGroup("To serve a team, each with a token of their own:")
  .option("--listen <address>", "the IP address to listen on; 0.0.0.0 for all (default: 127.0.0.1)")
  .option("--public-url <url>", "the address that people open, such as that of a proxy")
  .option("--tls-cert <file>", "the certificate and its chain, in PEM form")
  .option("--tls-key <file>", "its private key")
  .option("--allow-clear-text", "let tokens travel without TLS, on a network that itself encrypts")
  .action(async (folder, options) => (await import("./studio/command")).studioCommand(folder, options));

program
  .command("worker")
  .description("Add a compute worker to a studio that runs on Temporal.")
  .option("--store <dir>", 'the folder "store" of the studio\'s workspace, as mounted here (default: .sluice/store)')
  .option("--workspace <dir>", "whose plug-ins to use, and whose store by default (default: .sluice)")
  .option("--jobs <n>", "how many jobs to do at once (default: one for each core, up to 4)", positiveNumber)
  .option("--name <name>", "what the studio lists it as (default: the machine's name and the process id)")
  .action(async (options) => (await import("./worker/command")).workerCommand(options));

program
  .command("run")
  .description("Run a pipeline file with no server. Progress goes to standard error.")
  .argument("<pipeline>", "the pipeline file; relative paths in it start at its folder")
  .option("--workspace <dir>", "where results, logs and decisions are kept (default: .sluice beside the file)")
  .option("--json", "print a report on standard output")
  .option("--answers <file>", "answers to the questions of the last run, as a JSON list")
  .option("--no-review", "ask nothing: each node takes its own best judgement")
  .addHelpText("after", "\nExit status: 0 done, 1 a node failed, 2 invalid call or pipeline, 3 waiting for answers.")
  .action(async (pipeline, options) => {
    process.exitCode = await (await import("./run/command")).runCommand(pipeline, options);
  });

program
  .command("backup")
  .description("Write a workspace to one file, also while its studio runs. The folder of data is not included.")
  .argument("<file>", "the backup to make, a tar file")
  .option("--workspace <dir>", "the workspace (default: .sluice)")
  .action(async (file, options) => (await import("./backup/command")).backupCommand(file, options));

program
  .command("restore")
  .description("Check a backup, and make a workspace from it.")
  .argument("<file>", "the backup")
  .option("--workspace <dir>", "a folder that is new or empty (default: .sluice)")
  .action(async (file, options) => (await import("./backup/command")).restoreCommand(file, options));

program
  .command("import")
  .description("Turn a rule ontology, in Turtle or RDF/XML, into a pipeline file.")
  .argument("<rules>", "the ontology; those that it imports lie beside it")
  .option("--raw <dir>", "the folder in which a source is a table (default: the workspace's raw zone)")
  .option("--zones <dir>", "the folder in which a zone is a CSV file (default: the workspace's zones)")
  .requiredOption("--out <pipeline>", "the pipeline file to write")
  .option("--workspace <dir>", "whose plug-ins to use (default: .sluice beside the pipeline file)")
  .action(async (rules, options) => (await import("./ontology")).importCommand(rules, options));

program
  .command("export")
  .description("Turn a pipeline of rules into an ontology.")
  .argument("<pipeline>", "the pipeline file")
  .requiredOption("--out <rules>", "the ontology to write: .ttl for Turtle, .rdf for RDF/XML")
  .option("--workspace <dir>", "whose plug-ins to use (default: .sluice beside the pipeline file)")
  .action(async (pipeline, options) => (await import("./ontology")).exportCommand(pipeline, options));

program
  .command("swampiness")
  .description("Score how well a folder tree keeps related files together, and suggest moves. It changes nothing.")
  .argument("[folder]", "the top of the tree", ".")
  .option("--fewest <n>", "the fewest clusters of documents, and of tables", Number)
  .option("--most <n>", "the most clusters of each", Number)
  .option("--exclude <patterns...>", "files to leave out, such as 'archive/**'")
  .option("--workspace <dir>", "keep what is read here, so that the next run reads only what has changed")
  .option("--json", "print everything as JSON")
  .action(async (folder, options) => {
    process.exitCode = await (await import("./swampiness")).swampinessCommand(folder, options);
  });

function catalogueCommand(name: string, description: string): Command {
  return program
    .command(name)
    .description(description)
    .option("--connection <name>", "take the tables of this database connection instead of the folder's")
    .option("--workspace <dir>", "where results, notes and decisions are kept (default: .sluice in the folder)")
    .option("--json", "print JSON");
}

catalogueCommand("profile", "Describe each column of the tables in a folder.")
  .argument("[folder]", "a folder, or one file", ".")
  .option("--table <name>", "show this table alone")
  .action(async (folder, options) => {
    process.exitCode = await (await import("./catalogue/profile")).profileCommand(folder, options);
  });

catalogueCommand("search", "Find the tables in a folder whose names, notes or values match some words.")
  .argument("<folder>", "a folder, or one file")
  .argument("<keywords...>", "what to look for")
  .addOption(
    new Option("--in <where>", "where to look").choices(["everything", "names", "values"]).default("everything"),
  )
  .addOption(new Option("--rank-by <measure>", "the order").choices(["coverage", "certainty"]).default("coverage"))
  .option("--no-widen", "leave out columns that only hold the same kind of values as a matching one")
  .option("--limit <n>", "the most tables to show (default: 20, or all with --json)", positiveNumber)
  .action(async (folder, keywords, options) => {
    process.exitCode = await (await import("./catalogue/search")).searchCommand(folder, keywords, options);
  });

catalogueCommand("joins", "Find the foreign keys and overlaps among the tables in a folder.")
  .argument("[folder]", "a folder, or one file of several tables", ".")
  .option("--table <name>", "show this table's joins alone")
  .addOption(new Option("--kind <kind>", "show this kind alone").choices(["foreign-key", "overlap"]))
  .action(async (folder, options) => {
    process.exitCode = await (await import("./catalogue/joins")).joinsCommand(folder, options);
  });

const connections = program.command("connection").description("Manage the workspace's database connections.");

function connectionCommand(usage: string, description: string): Command {
  return connections
    .command(usage)
    .description(description)
    .option("--workspace <dir>", "the workspace (default: .sluice)");
}

connectionCommand("add <name>", "Add a connection, or replace the one of that name.")
  .addOption(
    new Option("--kind <kind>", "mysql is also for MariaDB")
      .choices(["postgres", "mysql", "sqlite"])
      .makeOptionMandatory(),
  )
  .option("--host <host>", "the server (default: localhost)")
  .option("--port <port>", "its port (default: 5432 or 3306)")
  .option("--database <name>", "the database on it")
  .option("--user <name>", "who to connect as")
  .option("--password-stdin", "read the password from standard input")
  .addOption(
    new Option("--password-env <variable>", "take the password from an environment variable").conflicts(
      "passwordStdin",
    ),
  )
  .addOption(
    new Option("--tls <mode>", "encryption (default: verify, or off for this machine)").choices([
      "verify",
      "unverified",
      "off",
    ]),
  )
  .option("--ca <file>", "the certificate authority to trust, in PEM form")
  .option("--file <path>", "the database, for SQLite")
  .action(async (name, options) => (await import("./connection")).add(name, options));
connectionCommand("list", "List the connections, without their passwords.")
  .option("--json", "print them as JSON")
  .action(async (options) => (await import("./connection")).list(options));
connectionCommand("test <name>", "Connect, and print the server's version.").action(async (name, options) =>
  (await import("./connection")).test(name, options),
);
connectionCommand("remove <name>", "Remove a connection and its password.").action(async (name, options) =>
  (await import("./connection")).remove(name, options),
);

const people = program.command("people").description("Manage who can use the studio. It may be running or not.");

function peopleCommand(usage: string, description: string): Command {
  return people
    .command(usage)
    .description(description)
    .option("--workspace <dir>", "the studio's workspace (default: .sluice)");
}

peopleCommand("add <name>", "Add someone, and print their token this once.")
  .addOption(new Option("--role <role>", "monitor opens only health and metrics").choices(ROLES).default("member"))
  .action(async (name, options) => (await import("./people")).add(name, options));
peopleCommand("list", "List the people, without their tokens.")
  .option("--json", "print them as JSON")
  .action(async (options) => (await import("./people")).list(options));
peopleCommand("renew <name>", "Print a fresh token for someone. Their old one ends.").action(async (name, options) =>
  (await import("./people")).renew(name, options),
);
peopleCommand("revoke <name>", "End someone's token, sessions and downloads.").action(async (name, options) =>
  (await import("./people")).revoke(name, options),
);
peopleCommand("role <name>", "Change someone's role.")
  .addArgument(new Argument("<role>").choices(ROLES))
  .action(async (name, role, options) => (await import("./people")).setRole(name, role, options));

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.invalid;
  } else {
    console.error(plainMessageOf(error).split("\n").map(printable).join("\n"));
    process.exitCode = error instanceof UserError ? EXIT.invalid : EXIT.failed;
  }
}
