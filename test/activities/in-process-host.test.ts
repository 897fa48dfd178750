import { afterAll, beforeAll } from "vitest";
import { testHostContract } from "../support/host-contract";
import { type ToyStudio, toyStudio } from "../support/toy-studio";

let studio: ToyStudio;

beforeAll(async () => {
  studio = await toyStudio();
});
afterAll(() => studio.close());

testHostContract(() => studio);
