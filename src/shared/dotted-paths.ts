/** Places inside JSON data, written with dots: `credentials.password`, `fields.0.value`. */

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

export function valueAt(data: unknown, path: string): unknown {
  let value = data
  for (const key of path.split('.')) {
    if (typeof value !== 'object' || value === null || !Object.hasOwn(value, key)) return undefined
    value = Reflect.get(value, key)
  }
  return value
}

/** A copy of `data` in which `change` has replaced each value that `isLeaf` picks. What it gives is not visited. */
export function mapLeaves<Leaf>(
  data: unknown,
  isLeaf: (value: unknown) => value is Leaf,
  change: (leaf: Leaf, path: string) => unknown,
  path = '',
): unknown {
  if (isLeaf(data)) return change(data, path)
  const inner = (value: unknown, key: string | number): unknown =>
    mapLeaves(value, isLeaf, change, path ? `${path}.${key}` : String(key))
  if (Array.isArray(data)) return data.map(inner)
  return isRecord(data)
    ? Object.fromEntries(Object.entries(data).map(([key, value]) => [key, inner(value, key)]))
    : data
}

export const isText = (value: unknown): value is string => typeof value === 'string'

export const isScalar = (value: unknown): value is string | number => isText(value) || typeof value === 'number'
