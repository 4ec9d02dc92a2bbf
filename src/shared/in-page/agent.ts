import type { ElementState } from '../commands/wait'
import type { ErrorCode } from '../errors'
import type { Box, Point, Size } from '../geometry'
import type { Clues, Purpose, Sight, Signs } from '../signs'
import type { Trigger, TriggerKey } from '../triggers'

/** The isolated world that our code runs in. A page can't see into it. */
export const WORLD = 'browser-hand'
/** The agent's global in that world. */
export const AGENT = 'handAgent'
/** The function through which the agent tells how an input landed, before the page can block or leave. */
export const REPORT_BINDING = 'handReport'
/** The agent says through it that the page is waiting for a frame. */
export const LATE_FRAME_BINDING = 'handLateFrame'

// A page's text never holds these: the agent strips them.
/** Followed by a node id. The main process turns both into a ref. */
export const NODE_MARK = '\u0001'
/** Followed by a frame id, on a line of its own. The main process puts that frame's snapshot there. */
export const FRAME_MARK = '\u0002'

/** A node's number within its document. */
export type NodeId = number

export type Locator = ({ node: NodeId } | { selector: string } | { point: Point }) & {
  /** Aiming also takes the element's signs. `again`: it was found by signs, and is refused if those have changed since. */
  signed?: 'first' | 'again'
}

/** Why the agent can't do something. Unless it is `final`, it may be able to in a moment. */
export interface Refusal {
  code: ErrorCode
  message: string
  final?: boolean
  /** Where to move the pointer, in case what is in the way is only there for its hover. */
  hoverAt?: Point
  /** The point that was asked for lies in this child frame. */
  inFrame?: string
}

export type Answer<Value> = { value: Value } | { refusal: Refusal }

/** Whether a selector without a visible match may mean a hidden element, or one that is drawn but has no size. */
export type HiddenToo = boolean | 'ifRendered'

export interface Found {
  node: NodeId
  /** How a log names it. */
  label: string
}

export type Intent = 'click' | 'hover' | 'fill' | 'select' | 'check' | 'drop'

export interface Aimed extends Found {
  point: Point
  box: Box
  /** Pressing takes the focus from a field, which may move the layout before the release. */
  mayShift: boolean
  /** It had to be scrolled into view. */
  scrolled: boolean
  field: FieldKind | undefined
  /** What a press at the point would set off. */
  trigger?: Trigger
  signs?: Signs
  /** The guard's first word, if it was armed at once. */
  armed?: Outcome
  /** What `beginFill` gave, if that came at once. */
  begun?: BegunFill
}

/** The text to insert, with the guard's first word, or null if there is no need. */
export type BegunFill = { fitted: string; armed: Outcome } | null

/** What follows aiming, and can share its round trip: the guard for a gesture, or the start of a plain field's fill. */
export type NextStep = { gesture: Gesture } | { text: string }

/** The keys that press a control. */
export const PRESSING_KEYS: ReadonlySet<string> = new Set(['Enter', ' '])

export type FieldKind = 'text' | 'password' | 'editor' | 'value' | 'slider' | 'select' | 'file'

/**
 * How an input went. `unseen`: no event came. `missed`: it would have gone elsewhere, and was swallowed. `slipped`: the
 * press landed, but the element was not under the release.
 * `halved`: the second half of a double click would have gone elsewhere, and was swallowed.
 */
export type Landing = 'unseen' | 'missed' | 'pressed' | 'slipped' | 'halved' | 'landed'

export type Gesture = 'click' | 'doubleClick' | 'hover' | 'drag' | 'lift' | 'drop' | 'text' | 'keys'

export interface Clipboard {
  [mimeType: string]: string
}

export interface Outcome {
  landing: Landing
  /** What got the input instead. */
  taker?: string
  /** A text field ignored a letter or a digit. */
  ignoredKey?: true
  /** The page asked for a download, which begins when its server answers. */
  download?: true
  /** What the page copied meanwhile. */
  copied?: Clipboard
}

export interface Focus extends Found {
  /** The focus is inside this child frame. */
  inFrame?: string
  kind: FieldKind | 'locked' | 'control' | 'nothing'
}

export interface PageSnapshot {
  /** The lines of open modal dialogs, and all others. */
  modal: string
  rest: string
}

/**
 * `undiscovered`: ask again once listeners and closed roots are known. `start`: the top of a document that nobody has
 * read, or that has changed all over. `compared`: the stretch of lines that differs. `parts`: the parts of a large document that changed.
 */
export type PageChanges =
  | { kind: 'undiscovered' }
  | { kind: 'compared'; before: string; after: string }
  | { kind: 'start'; text: string; partial: boolean; toolNames: string[] }
  | { kind: 'parts'; text: string; partial: boolean }

export interface OptionSearch {
  found?: { option: NodeId; chosen: boolean }
  /** The labels that are drawn, if none is the wanted one. */
  seen: string[]
  /** The list was open already, and has gone since: by itself, or by the click that was to open it. */
  wasShut: boolean
  /** The field that filters the list, with its text. */
  filter?: { node: NodeId; text: string }
}

export interface Metrics extends Size {
  scrollX: number
  scrollY: number
  pageWidth: number
  pageHeight: number
  pixelRatio: number
}

/** What runs inside each document. Points and boxes are in CSS pixels of that document's viewport. */
export interface PageAgent {
  /** Resolves once the document is parsed, or has loaded. */
  reached(stage: 'parsed' | 'loaded'): Promise<{ title: string; contentType: string }>
  /** Resolves once what had changed until now, or until `msAgo`, is on the screen. */
  painted(msAgo?: number): Promise<Metrics>
  metrics(): Metrics
  countNodes(): number
  /** What stands above a snapshot's lines. */
  heading(): { title: string; toolNames: string[] }

  snapshot(options: { root?: NodeId; interactive: boolean }): PageSnapshot
  /** What has changed since the last whole snapshot, or since this was last asked. */
  changes(discovered: boolean): PageChanges
  /** Draws each ref beside its node, or with none takes them away. */
  annotate(refs: [NodeId, number][]): void
  find(locator: Locator, options: { hiddenToo: HiddenToo }): Found
  /** How many elements are in the state, for `visible`, `attached` and `enabled`. */
  count(locator: Locator, state: Exclude<ElementState, 'hidden' | 'detached'>): number
  nearest(selector: string): string[]
  offer(node: NodeId): string
  signs(locator: Locator, purpose: Purpose): Signs
  sights(wanted: Signs, clues: Clues): Sight[]
  readText(node?: NodeId): string
  hasText(text: string): boolean
  extractList(itemSelector: string, fields: Record<string, string>): Record<string, string | null>[]
  /** Notes where the scrollers around a node or a child frame stand, for `restoreScroll`. */
  keepScroll(around: { node: NodeId } | { frameId: string }): void
  restoreScroll(): void
  /** Scrolls a node into view and gives its box. */
  reveal(node: NodeId): Promise<Box>
  /** Refuses unless the pointer would reach the child frame at this point. */
  reachFrame(frameId: string, point: Point): Promise<void>
  frameIsVisible(frameId: string): boolean

  /** Waits for nothing, but refuses unless the element is ready for `intent` now. `scroll` forces an alignment. */
  aim(locator: Locator, intent: Intent, scroll?: Alignment): Promise<Aimed>
  aimAnd(next: NextStep, locator: Locator, intent: Intent, clipboard: Clipboard): Promise<Aimed>
  triggerByKey(key: TriggerKey): Trigger | null
  /** The options of a native select that `selectNative` would choose. */
  triggerByChoice(node: NodeId, wanted: string[]): Trigger
  /** A text that changes when anything does that a person would judge an act on this node by. */
  surroundings(node: NodeId): string
  /** Watches the coming input, and swallows it unless it goes to `node`. Without a node, keys may go anywhere. */
  arm(gesture: Gesture, node: NodeId | null, clipboard: Clipboard): Outcome
  /** Where the pressed element is now. */
  follow(): Point | null
  /** Lets the page react to the input so far. */
  settle(): Promise<Outcome>
  disarm(): Promise<Outcome>

  focus(): Focus
  /** Focuses a field and selects its content. It then arms the guard. */
  beginFill(node: NodeId, text: string): Promise<BegunFill>
  /** Sets an input that takes no typing, such as a date. */
  setValue(node: NodeId, text: string): void
  /** Refuses unless the field holds the text. */
  confirmFill(node: NodeId, text: string): Promise<void>
  /** Focuses an ARIA slider and gives its value. Refuses if `wanted` is beyond its ends. */
  sliderValue(node: NodeId, wanted: number): Promise<number>
  checked(locator: Locator): Found & { on: boolean | 'mixed'; radio: boolean }
  /** Waits for what the page has scheduled since `checked`, which may take the change back. */
  secondThoughts(): Promise<void>
  /** The file input that a node is or labels. */
  fileInput(node: NodeId): NodeId | null

  selectNative(node: NodeId, wanted: string[]): Promise<void>
  /** Notes how a combobox looks before it is used for one label. Gives whether its list is open. */
  beginChoice(node: NodeId, wanted: string): Promise<boolean>
  findOption(): OptionSearch
  /** Scrolls on through the open list for about this long, or until the option is drawn. Gives whether more is left. */
  leafOptions(ms: number): Promise<boolean>
  /** Whether the option that was found has since been chosen, or with `on` false, given up. */
  choiceTook(on: boolean): boolean
  /** The labels that are chosen besides these. */
  otherChoices(wanted: string[]): string[]
  /** Takes the focus from an open list, unless Escape is safe and comes first. Gives whether to press that. */
  leaveChoice(hasEscaped: boolean): Promise<boolean>
  /** Whether a list that does not tell its state is still open once it is at rest. */
  choiceStaysOpen(): Promise<boolean>

  /** Scrolls, or gives the point at which only a real wheel will do. */
  scroll(node: NodeId | null, by: Point): Promise<{ moved: Point } | { wheelAt: Point; inFrame?: string }>
  /** How far things under the wheel moved, once they are still. `null` is an unknown distance. */
  wheelResult(): Promise<Point | null>
}

/** How the main process enters the agent. The other entries take nodes that only it can find. */
export interface AgentDoor {
  /** Takes a JSON list of arguments, and gives an Answer in JSON. */
  call(method: keyof PageAgent, args: string): Promise<string>
  element(node: NodeId): object
  idOf(element: object): NodeId
  noteClosedRoots(...nodesInside: object[]): void
  noteFrameOwner(owner: object, frameId: string): void
  noteListeners(listens: boolean, ...nodes: object[]): void
}

export type Alignment = 'center' | 'end' | 'start'
