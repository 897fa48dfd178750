import { chromiumForTests } from "@/scripts/test-chromium";
import { temporalForTests } from "@/scripts/test-temporal";

/** Finds or fetches the programs that tests need, once and before any test's clock starts. */
export async function setup() {
  process.env.SLUICE_TEMPORAL = await temporalForTests();
  process.env.CHROMIUM = await chromiumForTests();
}
