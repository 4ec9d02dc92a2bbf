import { useAtomValue } from 'jotai'
import { FileText, FolderOpen, X } from 'lucide-react'
import { type SubmitEvent, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Notify } from '../../shared/alerts'
import type { Timing } from '../../shared/schedules'
import { call } from '../bridge'
import { Button, IconButton } from '../common/button'
import { useAttempt } from '../common/commands'
import { ErrorBox } from '../common/error-box'
import { SelectField, TextAreaField } from '../common/field'
import { fileName } from '../common/format'
import { focusAndSelect } from '../common/hooks'
import { notify, send } from '../common/notices'
import { PanelHeader } from '../common/panel'
import { ChannelChooser } from '../schedules/channel-chooser'
import { timingFault } from '../schedules/timing'
import { TimingEditor } from '../schedules/timing-editor'
import { activePaneAtom, desktopAtom } from '../state'
import { show, USUAL_INTERVAL } from './actions'

/** Makes a monitor of the whole page for each address in a text or a file. */
export function ImportForm() {
  const { t } = useTranslation()
  const { spaces } = useAtomValue(desktopAtom)
  const pane = useAtomValue(activePaneAtom)
  const [text, setText] = useState('')
  const [path, setPath] = useState<string>()
  const [chosenSpace, setSpace] = useState<string>()
  const [timing, setTiming] = useState<Timing>({ interval: USUAL_INTERVAL })
  const [channels, setChannels] = useState<Notify>([])
  const { attempt, isBusy, error } = useAttempt()
  const spaceId = chosenSpace ?? pane?.spaceId ?? spaces[0]?.id

  function submit(event: SubmitEvent): void {
    if (event.target !== event.currentTarget) return
    event.preventDefault()
    void attempt(async () => {
      const input = { ...(path ? { path } : { text }), ...timing, notify: channels }
      const { added, skipped } = await call('importMonitors', input, spaceId)
      const known = skipped.length > 0 ? ` ${t('monitors.import.skipped', { count: skipped.length })}` : ''
      notify(t('monitors.import.added', { count: added.length }) + known)
      show()
    })
  }

  return (
    <form noValidate className="flex min-h-0 flex-1 flex-col" onSubmit={submit}>
      <PanelHeader title={t('monitors.import.title')} onBack={() => show()} />
      <div className="flex-1 space-y-4 overflow-y-auto p-4">
        {path ? (
          <div className="flex items-center gap-2 rounded-lg border py-1.5 pr-1.5 pl-2.5">
            <FileText className="text-muted" />
            <span title={path} className="mr-auto truncate">
              {fileName(path)}
            </span>
            <IconButton icon={X} label={t('form.remove')} onClick={() => setPath(undefined)} />
          </div>
        ) : (
          <div>
            <TextAreaField
              ref={focusAndSelect}
              label={t('monitors.import.addresses')}
              placeholder={t('form.onePerLine')}
              rows={8}
              wrap="off"
              spellCheck={false}
              value={text}
              onChange={setText}
            />
            <Button
              look="quiet"
              icon={FolderOpen}
              className="mt-1 -ml-1.5 px-1.5!"
              onClick={() => void send('choosePath', { kind: 'file' }).then(setPath)}
            >
              {t('monitors.import.file')}
            </Button>
          </div>
        )}
        {spaceId && (
          <SelectField
            label={t('form.space')}
            help={t('monitors.import.spaceHelp')}
            options={spaces.map(({ id, name }) => ({ value: id, label: name }))}
            value={spaceId}
            onChange={setSpace}
          />
        )}
        <TimingEditor value={timing} onChange={setTiming} />
        <ChannelChooser value={channels} onChange={setChannels} />
      </div>
      <footer className="space-y-2 border-t px-4 py-2.5">
        {error && <ErrorBox error={error} />}
        <div className="flex justify-end gap-2">
          <Button onClick={() => show()}>{t('common.cancel')}</Button>
          <Button
            type="submit"
            look="primary"
            disabled={isBusy || !(path ?? text.trim()) || Boolean(timingFault(timing))}
          >
            {t('monitors.import.action')}
          </Button>
        </div>
      </footer>
    </form>
  )
}
