export const SIMILAR_SIDES = ["join", "union"] as const;
