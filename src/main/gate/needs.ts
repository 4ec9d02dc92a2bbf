// What a command needs, read off its definition.
import type { CommandSpec, Effect } from '../../shared/commands/define'
import type { Access, Permission, SpaceLevel } from '../../shared/gate'
import { secretsIn } from '../../shared/secrets'

export type Args = Record<string, unknown>

export interface Needs {
  permissions: Permission[]
  /** What it needs of its Space, if it touches one. */
  level?: SpaceLevel
  /** Whether a caller who may only read is refused. */
  changes: boolean
  /** Whether it starts, changes and reveals nothing, and touches no file. */
  onlyLooks: boolean
  manages: boolean
  /** The arguments that name files in this call. */
  paths: [key: string, access: Access][]
}

const CHANGING_NOTHING = new Set<Effect>(['reads', 'secrets', 'starts'])
const LOOKING = new Set<Effect>(['reads', 'readsCode', 'secrets'])

function webPermission(effects: readonly Effect[]): Permission | undefined {
  if (effects.includes('credentials')) return 'web.credentials'
  if (effects.includes('runsCode') || effects.includes('readsCode')) return 'web.script'
  return effects.includes('reads') || effects.includes('acts') ? 'web.access' : undefined
}

export function needsOf(spec: CommandSpec, args: Args): Needs {
  const given = Object.entries(spec.effectsOfArgs ?? {}).filter(([key]) => args[key] !== undefined)
  const effects = [...spec.effects, ...given.flatMap(([, effect]) => effect ?? [])]
  const paths = Object.entries(spec.paths ?? {}).flatMap(([key, access]): Needs['paths'] =>
    access && [args[key]].flat().every((path) => typeof path === 'string') ? [[key, access]] : [],
  )
  const web = webPermission(effects)
  const permissions: Permission[] = paths.map(([, access]) => `file.${access}` as const)
  if (web) permissions.push(web)
  if (effects.includes('secrets') || (spec.group === 'Act' && secretsIn(args.text).length > 0))
    permissions.push('secrets.use')
  if (effects.includes('model')) permissions.push('model.use')
  return {
    permissions,
    level: web && spec.space !== false ? (web === 'web.access' ? 'use' : 'full') : undefined,
    changes: effects.some((effect) => !CHANGING_NOTHING.has(effect)) || permissions.includes('file.write'),
    onlyLooks: paths.length === 0 && effects.every((effect) => LOOKING.has(effect)),
    manages: effects.includes('manages'),
    paths,
  }
}
