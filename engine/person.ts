/** The name that goes on revisions, runs and decisions: that of the account which runs Sluice. */
export function currentPerson(): string {
  return process.env.SLUICE_USER || process.env.USER || process.env.USERNAME || "owner";
}
