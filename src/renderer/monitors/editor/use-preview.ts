import { useEffect, useEffectEvent, useRef, useState } from 'react'
import { type ErrorData, toErrorData } from '../../../shared/errors'
import type { Preview } from '../../../shared/monitor-checks'
import type { Watch } from '../../../shared/monitors'
import { call } from '../../bridge'
import { type Draft, operandOf, type TestDraft } from './draft'
import { inputOf } from './input'

/** Each preview loads the site twice, so it waits for the typing to end. */
const TYPING_MS = 700

interface Trial {
  /** What was tried, as JSON. */
  of: string
  preview?: Preview
  error?: ErrorData
}

/** What a draft reads, without what only decides about alerts. */
function watchOf(draft: Draft): Watch | undefined {
  const { type } = draft.condition
  const isNumber = draft.scope !== 'list' && operandOf(type) === 'value'
  const plain: TestDraft = { type: isNumber ? 'below' : 'changed', field: '', operand: '0' }
  const condition = type === 'js' || type === 'visual' ? draft.condition : plain
  const { input } = inputOf({ ...draft, condition, login: undefined, keepAlive: undefined, name: '', paging: 'none' })
  if (!input) return undefined
  const { url, steps, selector, checkCondition, ignore, ignoreText, list, locale } = input
  return { url, steps, selector, checkCondition, ignore, ignoreText, list, locale }
}

/** Tries the draft in a tab of its own whenever it changes. Steps and scripts do things, so they wait to be asked. */
export function usePreview(draft: Draft) {
  const watch = watchOf(draft)
  const key = JSON.stringify(watch ?? null)
  const [trial, setTrial] = useState<Trial>()
  const [underWay, setUnderWay] = useState<string>()
  const latest = useRef<{ of: string; outcome: Promise<Trial> }>(undefined)
  const isByItself = watch !== undefined && !watch.steps && draft.condition.type !== 'js'

  async function tryOut(): Promise<Trial | undefined> {
    if (!watch) return undefined
    const outcome = call('previewMonitor', watch, draft.spaceId).then(
      (preview): Trial => ({ of: key, preview }),
      (thrown: unknown): Trial => ({ of: key, error: toErrorData(thrown) }),
    )
    latest.current = { of: key, outcome }
    setUnderWay(key)
    const ended = await outcome
    if (latest.current.outcome !== outcome) return ended
    setTrial(ended)
    setUnderWay(undefined)
    return ended
  }

  /** How the draft as it is now fares, if that is tried by itself or has been. */
  const settled = async (): Promise<Trial | undefined> =>
    latest.current?.of === key ? latest.current.outcome : isByItself ? tryOut() : undefined

  const begin = useEffectEvent(() => void settled())
  useEffect(() => {
    if (!isByItself) return
    const timer = setTimeout(begin, latest.current ? TYPING_MS : 0)
    return () => clearTimeout(timer)
  }, [key, isByItself])

  const current = trial?.of === key ? trial : undefined
  const isBusy = underWay === key || (isByItself && !current)
  return { current, last: trial, isBusy, canTry: watch !== undefined, tryOut, settled }
}

export type Previewing = ReturnType<typeof usePreview>
