// The browser's own `Target` domain would tell of every Space and of the window, so these are answered from the tabs.
import { z } from 'zod'
import type { tabCommands } from '../../../shared/commands/tabs'
import { validate } from '../../../shared/validate'
import { BLANK, type Tab } from '../../browser/tab'
import type { Call, Handlers } from '../call'
import { tabNamed } from './tabs'

type Answer = (params: Record<string, unknown>, call: Call) => object | Promise<object>

const named = z.object({ targetId: z.string() })
const addressed = z.object({ url: z.string().default('') })

const idIn = (params: unknown): string => validate(named, params, 'cdp').targetId

const infoOf = ({ id, url, title }: Tab) => ({
  targetId: id,
  type: 'page',
  title,
  url,
  attached: true,
  canAccessOpener: false,
})

/** By method. A target's id is its tab's, and each method passes the rules of the helper that does the same. */
export const targetMethods = (tabs: Handlers<keyof typeof tabCommands>): Partial<Record<string, Answer>> => ({
  'Target.getTargets': (_params, { cursor }) => ({ targetInfos: cursor.visibleTabs.map(infoOf) }),
  'Target.getTargetInfo': (params, call) => ({
    targetInfo: infoOf('targetId' in params ? tabNamed(idIn(params), call) : call.cursor.tab),
  }),
  // The Space is the default context, which this leaves out.
  'Target.getBrowserContexts': () => ({ browserContextIds: [] }),

  async 'Target.createTarget'(params, call) {
    const { cursor } = call
    const before = cursor.nearestTab
    try {
      return { targetId: (await tabs.newTab({ url: validate(addressed, params, 'cdp').url || BLANK }, call)).tabId }
    } finally {
      if (before && !before.closed && cursor.canTake(before)) cursor.switchTo(before)
    }
  },

  async 'Target.activateTarget'(params, call) {
    await tabs.switchTab({ tabId: idIn(params) }, call)
    return {}
  },

  async 'Target.closeTarget'(params, call) {
    await tabs.closeTab({ tabId: idIn(params) }, call)
    return { success: true }
  },
})
