import type { Target } from '../../../shared/commands/define'
import { watchingForPasswords } from '../../runs/steps/typed-values'
import { clickThrough } from './basic'
import { enter, type Entry, restoreUndone } from './entries'
import { atField } from './field-errors'
import { fillField } from './fill-field'
import type { TemplateWork } from './job'
import { watchSending } from './sending'
import { checkSignedIn, checkStatus, explained, openPage, type Place } from './soundness'
import type { Visit } from './visit'

interface Sending {
  /** The target of any of its fields. */
  field: Target
  hasPassword: boolean
  values: string[]
}

async function send(visit: Visit, submit: Target, { field, hasPassword, values }: Sending): Promise<Place> {
  using sending = await watchSending(visit)
  // A form that takes a password may well lead to a sign-in page.
  const { place, said } = await clickThrough(visit, submit, { mayEndAtSignIn: hasPassword })
  const isStillThere = async (): Promise<boolean> =>
    (await visit.askAll('lookAtControl', field)).some(({ answer }) => answer)
  await sending.judge({ said, values, isStillThere })
  return place
}

export const fillForm: TemplateWork<'basic_fill_form'> = async ({ url, fields, submit }, { visit, run }) => {
  const askedFor = await openPage(visit, url)
  // What is typed before the page's script has come may be thrown away.
  await visit.settle()
  await checkStatus(visit)
  await checkSignedIn(visit, { askedFor, takesAnyPage: true }).catch(async (error: unknown) => {
    // The sign-in form may be the one that is meant.
    const sights = await Promise.all(fields.map(({ target }) => visit.askAll('lookAtControl', target)))
    if (!sights.every((frames) => frames.some(({ answer }) => answer))) throw error
  })
  return explained(visit, askedFor, async () => {
    const harmless = new Set<number>()
    const entries: Entry[] = []
    for (const [index, field] of fields.entries()) {
      visit.progress(`Filling in field ${index + 1} of ${fields.length}`, 20 + (60 * index) / fields.length)
      const onHarmless = (): void => {
        harmless.add(index)
        run.reveal(`fields.${index}.value`)
      }
      const fill = () =>
        watchingForPasswords(visit.context, (context) => fillField(visit.with(context), field), onHarmless)
      entries.push(await enter(visit, field.target, `fields.${index}.target`, fill))
    }
    await restoreUndone(visit, entries)
    const last = fields.at(-1)
    if (submit === undefined || !last) return checkStatus(visit)
    visit.progress('Sending the form', 80)
    const values = fields.map(({ value }) => String(value))
    return atField('submit', () =>
      send(visit, submit, { field: last.target, hasPassword: harmless.size < fields.length, values }),
    )
  })
}
