import { type SavedTask, TASK_FORMAT, type TaskParameter } from '../../../shared/saved-tasks'
import { secretKey } from '../../../shared/secrets'
import { isTemplateId } from '../../../shared/templates'
import type { Secrets } from '../../gate/secrets/secrets'
import type { Draft, Password } from './draft'

const MAX_ID_LENGTH = 80

/** The stem itself, or else the stem with the lowest number from 2 that is free. */
export function freeName(stem: string, isTaken: (name: string) => boolean, joint = ''): string {
  let name = stem
  for (let number = 2; isTaken(name); number++) name = `${stem}${joint}${number}`
  return name
}

export const passwordParameter = (index: number): string => (index === 0 ? 'password' : `password${index + 1}`)

export function idFor(title: string, taken: string[]): string {
  const words = title.toLowerCase().match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? ['task']
  const stem = Array.from(words.join('-')).slice(0, MAX_ID_LENGTH).join('')
  return freeName(stem, (id) => isTemplateId(id) || taken.some((other) => other.toLowerCase() === id), '-')
}

/** Saves a password under a new name, so that no secret that other tasks use is changed. */
export async function keepAsSecret(secrets: Secrets, { value, site }: Password): Promise<string> {
  const stem = `${site
    .replace(/^www\./, '')
    .replaceAll(/\W+/g, '_')
    .slice(0, MAX_ID_LENGTH)}_PASSWORD`.toUpperCase()
  const taken = new Set(secrets.list().map(({ name }) => secretKey(name)))
  const name = freeName(stem, (other) => taken.has(other), '_')
  await secrets.set({ name, value, sites: [site], plain: true })
  return name
}

/** `secretNames` stand for the draft's passwords. Each one without a name becomes a parameter. */
export function taskOf(draft: Draft, id: string, title: string, secretNames: string[] = []): SavedTask {
  const parameters = draft
    .passwords()
    .flatMap<TaskParameter>(({ site }, index) =>
      secretNames[index]
        ? []
        : { name: passwordParameter(index), label: `${passwordParameter(index)} (${site})`, type: 'secret' },
    )
  const nameOf = (index: number): string =>
    secretNames[index] ? `secret.${secretNames[index]}` : passwordParameter(index)
  return { format: TASK_FORMAT, id, title, parameters, steps: draft.steps(nameOf).map(({ step }) => step) }
}
