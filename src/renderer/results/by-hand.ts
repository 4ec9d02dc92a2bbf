/** What `import.meta.glob` found in the folders here, by the name of each Hand. */
export const byHand = <Found, Part>(
  found: Record<string, Found>,
  partOf: (one: Found) => Part,
): ReadonlyMap<string, Part> =>
  new Map(Object.entries(found).map(([path, one]) => [path.split('/')[1] ?? '', partOf(one)]))
