import { homedir } from 'node:os'
import type { CommandName, InputOf, ResultOf } from '../../shared/commands/catalogue'
import { HandError } from '../../shared/errors'
import type { Space } from '../browser/space'
import type { Spaces } from '../browser/spaces'
import type { Tab } from '../browser/tab'
import { type CallContext, SILENT } from '../commands/call'
import { Cursor } from '../commands/cursor'
import type { DesktopParts } from './parts'

/** A Space and the tab that the person looks at in it. */
export interface Viewpoint {
  readonly space: Space
  readonly tab: Tab | undefined
  show(tab: Tab): void
}

/** Its tab is the one that is shown. It holds none, so what the person does never moves another caller. */
class ViewpointCursor extends Cursor {
  constructor(
    spaces: Spaces,
    private readonly viewpoint: Viewpoint,
  ) {
    super(spaces, { caller: 'person' })
    this.enter(viewpoint.space)
  }

  override get tab(): Tab {
    return this.viewpoint.tab ?? this.newTab()
  }

  override get heldTab(): Tab | undefined {
    return this.viewpoint.tab
  }

  override canTake(): boolean {
    return true
  }

  override newTab(): Tab {
    return this.switchTo(this.space.newTab())
  }

  override switchTo(tab: Tab): Tab {
    this.viewpoint.show(tab)
    return tab
  }
}

/** The person at the window, as a caller of the dispatcher. */
export class Person {
  constructor(private readonly parts: Pick<DesktopParts, 'dispatcher' | 'spaces'>) {}

  space(id: string): Space {
    const space = this.parts.spaces.byId(id)
    if (space) return space
    throw new HandError('invalid_input', 'That Space has been deleted.', { remedy: 'Choose another Space.' })
  }

  /** For a command that needs no tab, or opens its own. */
  call<Name extends CommandName>(name: Name, input: InputOf<Name>, space?: Space): Promise<ResultOf<Name>> {
    return this.dispatch(name, input, space) as Promise<ResultOf<Name>>
  }

  /** The same, for a name that comes from the window. */
  dispatch(name: string, input: unknown, space?: Space): Promise<unknown> {
    const cursor = new Cursor(this.parts.spaces, { caller: 'person' })
    if (space) cursor.enter(space)
    return this.parts.dispatcher.dispatch(this.#context(cursor), name, input).finally(() => cursor.release())
  }

  /** For a command on the tab that is shown. */
  callAt<Name extends CommandName>(viewpoint: Viewpoint, name: Name, input: InputOf<Name>): Promise<ResultOf<Name>> {
    return this.parts.dispatcher.call(this.#context(new ViewpointCursor(this.parts.spaces, viewpoint)), name, input)
  }

  #context(cursor: Cursor): CallContext {
    return { caller: 'person', cwd: homedir(), cursor, signal: new AbortController().signal, reporter: SILENT }
  }
}
