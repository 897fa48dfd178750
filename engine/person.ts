/** The name of the account which runs Sluice. It goes on what is done at the command line, or with the launch token. */
export function currentPerson(): string {
  return process.env.SLUICE_USER || process.env.USER || process.env.USERNAME || "owner";
}
