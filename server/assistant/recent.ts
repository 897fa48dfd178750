/** Remembers the latest results of some work, by key. Work that fails is not remembered. */
export function recent<Value>(most: number): (key: string, work: () => Promise<Value>) => Promise<Value> {
  const known = new Map<string, Value>();
  return async (key, work) => {
    const value = known.get(key) ?? (await work());
    known.delete(key);
    known.set(key, value);
    const [oldest = key] = known.keys();
    if (known.size > most) known.delete(oldest);
    return value;
  };
}
