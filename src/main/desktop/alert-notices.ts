import type { RaisedAlert } from '../../shared/alerts'
import type { Front } from './front'
import { TRAY_WORDS } from './tray/wording'

const SPELL_MS = 30_000
const MOST_IN_A_SPELL = 5

/** Shows alerts as notifications. When many come together, as after a login has lapsed, the rest are told as one. */
export function alertNotifier(front: Pick<Front, 'notify' | 'language'>): (alert: RaisedAlert) => void {
  let spell: RaisedAlert[] = []
  function endSpell(): void {
    const untold = spell.slice(MOST_IN_A_SPELL)
    spell = []
    if (untold.length === 0) return
    const section = untold.some(({ source }) => source?.kind === 'monitor') ? 'monitors' : 'schedules'
    const title = TRAY_WORDS[front.language()].moreAlerts(untold.length)
    front.notify({ title, body: untold.map((alert) => alert.title).join('\n') }, { place: { section } })
  }
  return (alert) => {
    const { event, title, text, destination } = alert
    if (spell.push(alert) === 1) setTimeout(endSpell, SPELL_MS)
    if (spell.length <= MOST_IN_A_SPELL) front.notify({ title, body: text, waits: event === 'signed_out' }, destination)
  }
}
