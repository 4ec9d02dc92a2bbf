import type { MonitorDetail } from '../../src/shared/monitor-checks.ts'
import type { Picked } from '../../src/shared/picker.ts'
import { type Desk, expect } from './desk.ts'

const ask = <Value>(desk: Desk, name: string, input: object): Promise<Value> =>
  desk.window.evaluate(`(async () => {
    const { value: { activePane } } = await hand.request('state', {})
    return (await hand.request('${name}', { pane: activePane, ...${JSON.stringify(input)} })).value
  })()`)

/** What the picker makes of a click on the first match of `selector`, without the form around it. */
export async function pickPart(desk: Desk, selector: string): Promise<Picked> {
  const picking = ask<Picked>(desk, 'pick', { goal: { kind: 'part' } })
  // The page answers in order, so the picker is listening once this is counted.
  await found(desk, selector)
  await desk.click(selector)
  return picking
}

/** How many elements of the page in view a selector finds, and the text of the first. */
export const found = (desk: Desk, selector: string): Promise<{ count: number; sample?: string }> =>
  ask(desk, 'countMatches', { selector, goal: { kind: 'part' }, mark: false })

/** A list's offer as a person would tell it. */
export function gistOf({ part }: Picked) {
  const { columns = [], count, key, isMeant } = part?.list ?? {}
  const names = (isLeftOut: boolean): string[] =>
    columns.filter(({ flaw }) => Boolean(flaw) === isLeftOut).map(({ name }) => name)
  return { isMeant, count, key, columns: names(false), leftOut: names(true) }
}

/** The first two clicks of a new monitor. */
export async function watchPart(desk: Desk, selector: string): Promise<void> {
  await desk.button('Watch this').click()
  await desk.pointAt(selector)
}

/** The third click, and the first check that follows. */
export async function start(desk: Desk, howOften = 'Every hour'): Promise<void> {
  await desk.button(howOften).click()
  await expect(desk.window.getByText('First check', { exact: true })).toBeVisible()
}

export const checkNow = (desk: Desk): Promise<void> => desk.button('Check now').click()

/** As the person, in the Space that is shown. */
export const command = <Result>(desk: Desk, name: string, input: object = {}): Promise<Result> =>
  desk.window.evaluate(`(async () => {
    const { value: { panes } } = await hand.request('state', {})
    const reply = await hand.request('command', { ...${JSON.stringify({ name, input })}, spaceId: panes[0]?.spaceId })
    if (reply.error) throw new Error(reply.error.message)
    return reply.value
  })()`)

/** The one monitor that there is. */
export async function stored(desk: Desk): Promise<MonitorDetail> {
  const monitors = await command<MonitorDetail[]>(desk, 'listMonitors')
  expect(monitors).toHaveLength(1)
  return command(desk, 'showMonitor', { id: monitors[0]?.id })
}
