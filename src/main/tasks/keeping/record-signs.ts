import type { LastingTarget } from '../../../shared/signs'

const NUMBERED = /\d/

/**
 * On a page that a parameter led to, an address or an attribute may name the example's record. Those signs are dropped
 * from an element that has a name to be known by, and no look-alike beside it.
 */
export function forAnyRecord({ signs }: LastingTarget, holdsExample: (text: string) => boolean): LastingTarget {
  if (!signs.name || signs.twins === 'here') return { signs }
  const isGeneral = (text: string): boolean => !NUMBERED.test(text) && !holdsExample(text)
  const attributes = Object.entries(signs.attributes ?? {}).filter(([, value]) => isGeneral(value))
  return {
    signs: {
      ...signs,
      href: signs.href !== undefined && isGeneral(signs.href) ? signs.href : undefined,
      attributes: attributes.length > 0 ? Object.fromEntries(attributes) : undefined,
    },
  }
}
