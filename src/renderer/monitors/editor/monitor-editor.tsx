import { useAtomValue, useSetAtom } from 'jotai'
import { AppWindow, Crosshair, X } from 'lucide-react'
import { useEffect, useEffectEvent } from 'react'
import { useTranslation } from 'react-i18next'
import { Button, IconButton } from '../../common/button'
import { Empty } from '../../common/empty'
import { send } from '../../common/notices'
import { PanelHeader } from '../../common/panel'
import { desktopAtom, store } from '../../state'
import { pickOnPage } from '../../templates/selector-input'
import { show } from '../actions'
import { draftAtom } from '../state'
import { afterPick, type Draft, type FieldsProps, type Update } from './draft'
import { MonitorForm } from './monitor-form'

/** Shown for as long as the person is to point at something in the live view. */
function Picking({ draft, update, onGiveUp }: FieldsProps & { onGiveUp(): void }) {
  const { t } = useTranslation()
  const pane = useAtomValue(desktopAtom).panes.find(({ spaceId }) => spaceId === draft.spaceId)
  const pick = useEffectEvent(async (isCurrent: () => boolean) => {
    if (!pane) return send('showSpace', { spaceId: draft.spaceId, url: draft.url })
    const picked = await pickOnPage(pane, draft.url, { kind: 'part' })
    if (!isCurrent()) return
    if (!picked) return onGiveUp()
    // A new monitor is of the page that the pick was made on, unless its steps lead there.
    const shown = store.get(desktopAtom).panes.find(({ id }) => id === pane.id)?.tab?.url
    const url = (!draft.id && draft.steps.length === 0 && shown) || draft.url
    update((old) => ({ ...afterPick(old, picked), wantsPick: undefined, url }))
  })
  const hasPane = pane !== undefined
  useEffect(() => {
    let isCurrent = true
    const onKey = ({ key }: KeyboardEvent): void => void (key === 'Escape' && send('cancelPick', {}))
    void pick(() => isCurrent)
    addEventListener('keydown', onKey)
    return () => {
      isCurrent = false
      removeEventListener('keydown', onKey)
      void send('cancelPick', {})
    }
  }, [hasPane])
  return (
    <Empty icon={Crosshair} title={t('monitors.picking.title')} text={t('monitors.picking.text')}>
      <Button icon={AppWindow} onClick={() => update({ scope: 'page', wantsPick: undefined })}>
        {t('monitors.picking.whole')}
      </Button>
    </Empty>
  )
}

/** Makes a monitor or changes one, beside the page that it is about. */
export function MonitorEditor({ draft }: { draft: Draft }) {
  const { t } = useTranslation()
  const setDraft = useSetAtom(draftAtom)
  const { opening, id, wantsPick } = draft
  // A pick may end after the editor has been closed or opened anew.
  const update: Update = (changes) =>
    setDraft((old) =>
      old?.opening === opening ? { ...old, ...(typeof changes === 'function' ? changes(old) : changes) } : old,
    )
  function close(shownId = id): void {
    setDraft(undefined)
    show(shownId)
  }
  const giveUp = (): void => (wantsPick === 'first' ? close() : update({ wantsPick: undefined }))
  return (
    <>
      <PanelHeader title={t(id ? 'monitors.editor.change' : 'monitors.editor.new')}>
        <IconButton icon={X} label={t('common.close')} onClick={() => close()} />
      </PanelHeader>
      {wantsPick ? (
        <Picking draft={draft} update={update} onGiveUp={giveUp} />
      ) : (
        <MonitorForm draft={draft} update={update} onClose={close} />
      )}
    </>
  )
}
