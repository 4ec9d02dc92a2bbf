/** One value for all of our scripts in this document's isolated world, though each is bundled by itself. */
export function inWorld<Value>(name: string, fresh: Value): Value {
  const key = Symbol.for(name)
  if (!Object.hasOwn(globalThis, key)) Reflect.set(globalThis, key, fresh)
  return Reflect.get(globalThis, key)
}
