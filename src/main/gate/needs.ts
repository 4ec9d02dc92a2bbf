// What a command needs, read off its definition.
import type { CommandSpec, Effect } from '../../shared/commands/define'
import type { Access, Permission, SpaceLevel } from '../../shared/gate'
import { secretsIn } from '../../shared/secrets'

export type Args = Record<string, unknown>

export interface Needs {
  permissions: Permission[]
  /** What it needs of its Space, if it touches one. */
  level?: SpaceLevel
  /** Whether it does more than look. */
  changes: boolean
  manages: boolean
  /** The arguments that name files in this call. */
  paths: [key: string, access: Access][]
}

function webPermission(effects: readonly Effect[]): Permission | undefined {
  if (effects.includes('credentials')) return 'web.credentials'
  if (effects.includes('runsCode')) return 'web.script'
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
    changes: effects.some((effect) => effect !== 'reads' && effect !== 'secrets') || permissions.includes('file.write'),
    manages: effects.includes('manages'),
    paths,
  }
}
