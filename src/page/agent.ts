// The entry of the code that runs in each document, in an isolated world.
import { AGENT, type AgentDoor, type Answer, type Locator, type Metrics, type PageAgent } from '../shared/in-page/agent'
import { aim, reachFrame } from './actions/aim'
import { beginChoice, currentChoice } from './actions/choice/choice'
import { fileInputOf, focus, meantBy } from './actions/controls'
import { beginFill, confirmFill, letPageAnswer, setValue, sliderValue } from './actions/fields'
import { arm, disarm, follow, listenToInput, settle } from './actions/guard'
import { watchMotion } from './actions/motion'
import { selectNative, triggerByChoice } from './actions/options'
import { keepScroll, restoreScroll, reveal, scroll, wheelResult } from './actions/scrolling'
import { surroundingsOf } from './actions/surroundings'
import { triggerByKey } from './actions/triggers'
import { describe, found, offer } from './aria/describe'
import { roleOf } from './aria/roles'
import { checkedState } from './aria/states'
import { changes, remember } from './changes/changes'
import { keepFramesComing } from './dom/late-frames'
import { elementOf, idOf, lookUp } from './dom/nodes'
import { squeeze } from './dom/text'
import { painted, reached, type Scheduled, watchScheduling } from './dom/time'
import { countNodes, noteClosedRoot, noteFrameOwner, noteListener, ownerOf, wholePage } from './dom/tree'
import { isDisabled, isShown, isVisible } from './dom/visibility'
import { extractList, hasText, readText } from './reading'
import { FINAL, Refused } from './refusal'
import { sights } from './signs/sights'
import { signsOf } from './signs/take'
import { annotate } from './snapshot/annotate'
import { snapshot, walkFrom } from './snapshot/reading'
import { query } from './targets/query'
import { nearestMatches, resolve } from './targets/resolve'
import { toolNames } from './tools/testing-object'

const STATES = {
  attached: (element: Element) => element.isConnected,
  visible: isShown,
  enabled: (element: Element) => isShown(element) && !isDisabled(element),
}

function metrics(): Metrics {
  const { scrollWidth = 0, scrollHeight = 0 } = document.scrollingElement ?? document.documentElement ?? {}
  const page = { pageWidth: scrollWidth, pageHeight: scrollHeight }
  return { width: innerWidth, height: innerHeight, scrollX, scrollY, ...page, pixelRatio: devicePixelRatio }
}

function count(locator: Locator, state: keyof typeof STATES): number {
  if ('selector' in locator) return query(locator.selector, document, STATES[state]).counted.length
  const element = 'node' in locator ? lookUp(locator.node) : resolve(locator)
  return Number(element !== undefined && element.isConnected && STATES[state](element))
}

/** An element that an action may have taken out of the page. */
function remembered(node: number): Element {
  return lookUp(node) ?? elementOf(node)
}

let sinceChecked: (() => Scheduled) | undefined

const agent: PageAgent = {
  reached: (stage) => reached(stage).then(() => ({ title: document.title, contentType: document.contentType })),
  painted: (msAgo) => painted(msAgo).then(metrics),
  metrics,
  countNodes,
  heading: () => ({ title: document.title, toolNames: toolNames() }),

  snapshot({ root, interactive }) {
    const reading = walkFrom(root === undefined ? document.documentElement : elementOf(root))
    if (root === undefined) remember(reading)
    return snapshot(reading, interactive)
  },
  changes,
  annotate,
  find: (locator, { hiddenToo }) => found(resolve(locator, hiddenToo)),
  count,
  nearest: nearestMatches,
  offer: (node) => offer(elementOf(node)),
  signs: (locator, purpose) => signsOf(resolve(locator, true), purpose),
  sights,
  readText: (node) => readText(node === undefined ? wholePage() : elementOf(node)),
  hasText,
  extractList,
  keepScroll: (around) => keepScroll('node' in around ? elementOf(around.node) : ownerOf(around.frameId)),
  restoreScroll,
  reveal(node) {
    const element = elementOf(node)
    if (!isVisible(element)) throw new Refused('not_actionable', `${describe(element)} is hidden.`)
    return reveal(element)
  },
  reachFrame,
  frameIsVisible: (frameId) => [ownerOf(frameId)].some((owner) => owner !== undefined && isVisible(owner)),

  aim,
  async aimAnd(next, locator, intent, clipboard) {
    const aimed = await aim(locator, intent)
    if ('gesture' in next) return { ...aimed, armed: agent.arm(next.gesture, aimed.node, clipboard) }
    // A password must be concealed before anything can refuse it.
    return aimed.field === 'text' ? { ...aimed, begun: await agent.beginFill(aimed.node, next.text) } : aimed
  },
  triggerByKey: (key) => triggerByKey(key) ?? null,
  triggerByChoice: (node, wanted) => triggerByChoice(elementOf(node), wanted),
  surroundings: (node) => surroundingsOf(elementOf(node)),
  arm(gesture, node, clipboard) {
    listen()
    return arm(gesture, node === null ? undefined : elementOf(node), clipboard)
  },
  follow,
  settle,
  disarm,

  focus,
  async beginFill(node, text) {
    const fitted = await beginFill(elementOf(node), text)
    return fitted === null ? null : { fitted, armed: agent.arm('text', node, {}) }
  },
  setValue: (node, text) => setValue(elementOf(node), text),
  confirmFill: (node, text) => confirmFill(remembered(node), text),
  sliderValue: (node, wanted) => sliderValue(elementOf(node), wanted),
  secondThoughts: () => letPageAnswer(sinceChecked ?? watchScheduling()),
  checked(locator) {
    sinceChecked = watchScheduling()
    const element = meantBy('node' in locator ? remembered(locator.node) : resolve(locator), 'check')
    return { ...found(element), on: checkedState(element) ?? false, radio: roleOf(element).endsWith('radio') }
  },
  fileInput(node) {
    const input = fileInputOf(elementOf(node))
    if (input && isDisabled(input)) throw new Refused('not_actionable', `${describe(input)} is disabled.`)
    return input ? idOf(input) : null
  },

  selectNative: (node, wanted) => selectNative(elementOf(node), wanted),
  beginChoice: (node, wanted) => beginChoice(elementOf(node), wanted),
  findOption: () => currentChoice().find(),
  leafOptions: (ms) => currentChoice().leaf(ms),
  choiceTook: (on) => currentChoice().took(on),
  otherChoices: (wanted) => currentChoice().others(wanted),
  choiceStaysOpen: () => currentChoice().staysOpen(),
  leaveChoice: (hasEscaped) => currentChoice().leave(hasEscaped),

  scroll: (node, by) => scroll(node === null ? undefined : elementOf(node), by),
  wheelResult,
}

async function answer(method: keyof PageAgent, args: unknown[]): Promise<Answer<unknown>> {
  keepFramesComing()
  try {
    return { value: await Reflect.apply(agent[method], agent, args) }
  } catch (error) {
    if (error instanceof Refused) return { refusal: error.refusal }
    return {
      refusal: { code: 'internal_error', message: squeeze(`Reading the page failed: ${String(error)}`), ...FINAL },
    }
  }
}

const door: AgentDoor = {
  call: async (method, args) => JSON.stringify(await answer(method, JSON.parse(args))),
  element: elementOf,
  idOf,
  noteClosedRoots(...nodes: Node[]) {
    for (const node of nodes) {
      for (let root = node.getRootNode(); root instanceof ShadowRoot; root = root.host.getRootNode())
        noteClosedRoot(root)
    }
  },
  noteFrameOwner,
  noteListeners: (listens, ...nodes: Node[]) => nodes.forEach((node) => noteListener(node, listens)),
}

function listen(): void {
  listenToInput()
  watchMotion()
}

// A frame's first document may hand its window on to the second, and with it this world.
if (!Object.hasOwn(globalThis, AGENT)) {
  Object.defineProperty(globalThis, AGENT, { value: door })
  listen()
}
