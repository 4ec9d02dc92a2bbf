// Stands in for Chromium's limit on a page's navigations, which also counts those that input sets off, and so drops
// the clicks of a quick caller.
const MOST = 500
const PERIOD_MS = 10_000

let [count, since] = [0, -Infinity]

function countAfresh(): void {
  count = 0
  since = performance.now()
}

for (const type of ['pointerdown', 'keydown', 'input'])
  addEventListener(type, (event) => event.isTrusted && countAfresh(), true)

navigation.addEventListener('navigate', (event) => {
  if (event.userInitiated || performance.now() - since > PERIOD_MS) countAfresh()
  if (++count > MOST) event.preventDefault()
  if (count === MOST + 1)
    console.error(`The page has moved ${MOST} times in ten seconds, so further moves are dropped.`)
})
