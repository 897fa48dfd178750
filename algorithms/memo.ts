/** `make`, called once for each key. It forgets everything at `most` keys, so that a long-lived server stays small. */
export function memo<Key, Value>(make: (key: Key) => Value, most = 5000): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    const found = known.get(key);
    if (found !== undefined) return found;
    if (known.size >= most) known.clear();
    const value = make(key);
    known.set(key, value);
    return value;
  };
}
