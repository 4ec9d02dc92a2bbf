/// <reference types="vite/types/importMeta.d.ts" />
import type { HandDefinition } from './definition'
import type { BuiltIn } from './registry'

const manifests = import.meta.glob<string>('../../../hands/*.HAND.toml', {
  query: '?raw',
  import: 'default',
  eager: true,
})
const definitions = import.meta.glob<HandDefinition>('./*/hand.ts', { import: 'default' })

/** Each `hands/NAME.HAND.toml` with its `NAME/hand.ts`, which is loaded when it is first needed. */
export const builtIns: ReadonlyMap<string, BuiltIn> = new Map(
  Object.entries(manifests).map(([path, manifest]) => {
    const name = path.replaceAll(/.*\/|\.HAND\.toml$/g, '')
    const load = definitions[`./${name}/hand.ts`] ?? (() => Promise.reject(new Error(`${name}/hand.ts is missing.`)))
    return [name, { manifest, load }]
  }),
)
