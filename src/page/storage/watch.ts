import { CHECK, REPORT, type SessionItems, type SessionReport, SOWN } from '../../shared/session-storage'
import { isOutermost, topOrigin } from './ancestors'
import { itemsOf } from './items'

const CHECK_INTERVAL_MS = 500
/** Each look wakes the process, so a page that has long stored nothing gets as few as the promise of two seconds allows. */
const QUIET = { afterLooks: 10, intervalMs: 1250 }
/** However much the page stores, looking takes at most a hundredth of its time. */
const REST_FOR_EACH_MS = 100

/** A look is also slow while the machine is busy or asleep, which must not put off the next one. */
const longestRestFor = (items: Map<string, string>): number =>
  items.values().reduce((ms, value) => ms + 1 + value.length / 1000, 0)

function report(content: Omit<SessionReport, 'origin' | 'top'>): void {
  const send = Reflect.get(self, REPORT) as ((json: string) => void) | undefined
  send?.(JSON.stringify({ origin, top: topOrigin(), ...content } satisfies SessionReport))
}

/**
 * Reports changes of session storage: now and then, when the document is left, and when the app asks. No event tells
 * a document of its own writes, so they cost nothing extra.
 */
export function watch(): void {
  if (!origin.startsWith('http') || !isOutermost()) return
  let known: Map<string, string>
  try {
    known = itemsOf(sessionStorage)
  } catch {
    // The browser denies this document any storage.
    return
  }
  // The document before may have written after its last report. So this one tells all once, but not in a navigation's way.
  let hasToldAll = false
  let quietLooks = 0

  function check(isLeaving: boolean): void {
    const sown = Reflect.get(self, SOWN) as SessionItems | undefined
    if (sown) {
      Reflect.deleteProperty(self, SOWN)
      known = new Map(sown)
      hasToldAll = true
    }
    const mustTellAll = !hasToldAll && !isLeaving
    const now = itemsOf(sessionStorage)
    const items = [...now].filter(([key, value]) => mustTellAll || known.get(key) !== value)
    if (sown || mustTellAll || items.length > 0 || now.size !== known.size) {
      report({ sown, items, keys: [...now.keys()] })
      quietLooks = 0
    }
    hasToldAll ||= mustTellAll
    known = now
  }

  function checkAndRest(): void {
    const startedAt = performance.now()
    check(false)
    const rest = Math.min((performance.now() - startedAt) * REST_FOR_EACH_MS, longestRestFor(known))
    setTimeout(checkAndRest, Math.max(++quietLooks > QUIET.afterLooks ? QUIET.intervalMs : CHECK_INTERVAL_MS, rest))
  }

  Reflect.set(self, CHECK, check)
  setTimeout(checkAndRest, CHECK_INTERVAL_MS)
  navigation.addEventListener('navigate', ({ destination }) => {
    // The script that navigates may write after it has set the address.
    if (!destination.sameDocument) queueMicrotask(() => check(true))
  })
  addEventListener('pagehide', () => check(true))
}
