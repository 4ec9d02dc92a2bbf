import { useAtomValue } from 'jotai'
import { ShieldCheck } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Answer } from '../../shared/gate'
import { request } from '../bridge'
import { Button } from '../common/button'
import { Empty } from '../common/empty'
import { useLoaded } from '../common/hooks'
import { complain } from '../common/notices'
import { PanelHeader } from '../common/panel'
import { RelativeTime } from '../common/time'
import { goTo } from '../destinations'
import { desktopAtom, placeAtom, store } from '../state'
import { ApprovalView } from './approval-view'
import { review, useWaiting } from './waiting'
import { useSay } from './wording'

function WaitingList() {
  const { t } = useTranslation()
  const waiting = useWaiting()
  return (
    <>
      <PanelHeader title={t('gate.title')} />
      {waiting.length === 0 && (
        <Empty icon={ShieldCheck} title={t('gate.noneTitle')} text={t('gate.none')}>
          <Button onClick={() => goTo({ settings: 'access' })}>{t('gate.seeGrants')}</Button>
        </Empty>
      )}
      <ul className="overflow-y-auto p-2 empty:hidden">
        {waiting.map(({ key, title, text, space, since, destination }) => (
          <li key={key}>
            <button
              type="button"
              className="block w-full rounded-md px-2 py-1.5 text-left hover:bg-hover"
              onClick={() => goTo(destination)}
            >
              <span className="line-clamp-2 font-medium wrap-anywhere">{text}</span>
              <span className="flex gap-2 text-xs text-muted">
                <span className="mr-auto truncate">{[title, space].filter(Boolean).join(' · ')}</span>
                <RelativeTime time={since} className="shrink-0" />
              </span>
            </button>
          </li>
        ))}
      </ul>
    </>
  )
}

/** Only the person's own answer moves on to the next request. One that is withdrawn leaves no buttons in its place. */
function OneApproval({ id }: { id: string }) {
  const { t } = useTranslation()
  const say = useSay()
  const brief = useAtomValue(desktopAtom).approvals.find((other) => other.id === id)
  const approval = useLoaded(id, () => request('approval', { id }))
  const [isAnswering, setAnswering] = useState(false)

  async function answer(answer: Answer): Promise<void> {
    setAnswering(true)
    try {
      await request('answerApproval', { id, answer })
      const state = await request('state', {})
      store.set(desktopAtom, state)
      if (store.get(placeAtom).id === id) store.set(placeAtom, { section: 'approvals', id: state.approvals[0]?.id })
    } catch (error) {
      complain(error)
      setAnswering(false)
    }
  }

  return (
    <>
      <PanelHeader title={brief ? say.asks(brief.who) : t('gate.title')} onBack={() => goTo(review())} />
      {!isAnswering && brief && approval && <ApprovalView approval={approval} onAnswer={answer} />}
      {!isAnswering && !brief && (
        <Empty icon={ShieldCheck} text={t('gate.gone')}>
          <Button onClick={() => goTo({ place: { section: 'activity' } })}>{t('gate.activity.title')}</Button>
        </Empty>
      )}
    </>
  )
}

export function ApprovalsPanel() {
  const { id } = useAtomValue(placeAtom)
  return id ? <OneApproval key={id} id={id} /> : <WaitingList />
}
