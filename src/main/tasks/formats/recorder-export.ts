// A task as a recording of Chrome DevTools' Recorder.
import type { LeftOut } from '../../../shared/commands/task-formats'
import type { SavedTask } from '../../../shared/saved-tasks'
import { isLasting, type Signs } from '../../../shared/signs'
import { PLACEHOLDER, unescapeBraces } from '../../../shared/steps'
import { type CommandStep, flatSteps, isFlowStep } from '../../../shared/task-steps'
import { asText, inAddress, inSelector, type Quoting } from '../../runs/steps/quoting'
import { carried, misfit } from './misfit'

const BUTTONS: Record<string, string> = { right: 'secondary', middle: 'auxiliary' }
/** The Recorder needs a point, and an element's size is not known. */
const NEAR_THE_CORNER = { offsetX: 4, offsetY: 4 }

export function recordingOf({ title, steps, parameters }: SavedTask): { text: string; leftOut: LeftOut[] } {
  const leftOut: LeftOut[] = []

  /** A recording has no parameters, so each gives way to its default. */
  function filled(given: unknown, quoting: Quoting = asText): string {
    if (typeof given !== 'string' && typeof given !== 'number') return misfit('it uses a secret or a list')
    const text = String(given)
    let [done, end] = ['', 0]
    for (const { 0: whole, 1: name, index } of text.matchAll(PLACEHOLDER)) {
      const value = parameters.find((parameter) => parameter.name === name)?.default
      if (value === undefined || value instanceof Object) misfit(`${whole} has no plain default`)
      done += unescapeBraces(text.slice(end, index))
      done += whole === text ? asText(value) : quoting(value, { before: done, after: '' })
      end = index + whole.length
    }
    return done + unescapeBraces(text.slice(end))
  }

  function selectorsOfSigns({ row, twins, frame, role, name, tag = '', attributes = {} }: Signs): string[] {
    // The Recorder takes the first match, which may be the same button in another row.
    if (row?.length || twins) misfit('its element is known by its row or its section')
    if (frame) misfit('its element is in a frame')
    const byAttributes = ['id', 'data-testid', 'name'].flatMap((key) =>
      attributes[key] ? `pierce/${tag}[${key}=${JSON.stringify(filled(attributes[key]))}]` : [],
    )
    const found = [...(name && role ? [`aria/${filled(name)}[role="${role}"]`] : []), ...byAttributes]
    return found.length > 0 ? found : misfit('its element has no name and no id')
  }

  function selectorsOf(target: unknown): string[] {
    if (isLasting(target)) return selectorsOfSigns(target.signs)
    if (typeof target !== 'string') return misfit('its target is a point')
    const selector = filled(target, inSelector)
    const [, kind, rest = ''] = /^(xpath|text|label|role)=(.*)$/s.exec(selector) ?? []
    if (!kind) return [selector]
    if (kind === 'xpath') return [`xpath/${rest}`]
    if (kind !== 'role') return [`${kind === 'text' ? 'text' : 'aria'}/${rest.replace(/^"(.*)"$/s, '$1')}`]
    const [, role, name] = /^(\w+)\[name="([^"\\]*)"\]$/.exec(rest) ?? misfit('its selector has no counterpart')
    return [`aria/${name}[role="${role}"]`]
  }

  function translate(step: CommandStep): object[] {
    const { action, target } = step
    const aimed = (type: string, more: object = {}) => [
      { type, selectors: selectorsOf(target).map((one) => [one]), ...more },
    ]
    if (Array.isArray(step.modifiers) && step.modifiers.length > 0) misfit('it holds a key down')
    switch (action) {
      case 'gotoAndWait':
        return [{ type: 'navigate', url: filled(step.url, inAddress), assertedEvents: [{ type: 'navigation' }] }]
      case 'click':
      case 'doubleClick':
        return aimed(action, { ...NEAR_THE_CORNER, button: BUTTONS[String(step.button)] })
      case 'hover':
        return aimed('hover')
      case 'fillInput':
        return aimed('change', { value: filled(step.text) })
      case 'waitForElement':
        return (step.state ?? 'visible') === 'visible'
          ? aimed(action, { operator: '>=' })
          : misfit('it waits for a state')
      case 'setViewport': {
        const desktop = { deviceScaleFactor: 1, isMobile: false, hasTouch: false, isLandscape: false }
        return [{ type: action, width: Number(filled(step.width)), height: Number(filled(step.height)), ...desktop }]
      }
      case 'pressKey': {
        const keys = filled(step.key).split(/(?<=.)\+/)
        if (keys.includes('ControlOrMeta')) misfit('its key depends on the system')
        const events = (type: string, list: string[]) => list.map((key) => ({ type, key }))
        return [...events('keyDown', keys), ...events('keyUp', keys.toReversed())]
      }
      case 'selectOption':
        return misfit("the Recorder needs the option's value, and the step may hold its label")
      default:
        return misfit('the Recorder has no such step')
    }
  }

  const carriedSteps = flatSteps(steps).flatMap(({ step, path, isOn }, index) =>
    carried(leftOut, index, step.action, () => {
      if (!isOn) return []
      if (path.includes('.')) misfit('it is inside a condition or a loop')
      return isFlowStep(step) ? misfit('the Recorder has no such step') : translate(step)
    }),
  )
  return { text: JSON.stringify({ title, steps: carriedSteps }, null, 2), leftOut }
}
