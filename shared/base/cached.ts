type Cache<Key, Value> = Pick<Map<Key, Value>, 'get' | 'has'> & { set(key: Key, value: Value): unknown };

/** The value under a key of a `Map` or a `WeakMap`. It is computed the first time, even if it is `undefined`. */
export function cached<Key, Value>(cache: Cache<Key, Value>, key: Key, compute: (key: Key) => Value): Value {
  const known = cache.get(key);
  if (known !== undefined || cache.has(key)) return known as Value;
  const value = compute(key);
  cache.set(key, value);
  return value;
}

/** Computes again only for another key than the last. It suits URLs, as the calls of a log repeat one. */
export function cachedLast<Value>(compute: (key: string) => Value): (key: string) => Value {
  let last: { key: string; value: Value } | undefined;
  return (key) => {
    if (last?.key !== key) last = { key, value: compute(key) };
    return last.value;
  };
}
