import { type SubmitEvent, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { RecordingState } from '../../shared/recording'
import { request } from '../bridge'
import { Button } from '../common/button'
import { useAttempt } from '../common/commands'
import { confirm } from '../common/confirm'
import { ErrorBox } from '../common/error-box'
import { Checkbox, TextField } from '../common/field'
import { focusAndSelect } from '../common/hooks'
import { send } from '../common/notices'
import { openTask } from '../tasks/state'

const MAX_TITLE = 200

/** `suggested` is the name that it begins with. */
export function SaveForm({ recording, suggested }: { recording: RecordingState; suggested: string }) {
  const { t } = useTranslation()
  const { steps, passwordSites, hasKeyring } = recording
  const [title, setTitle] = useState(suggested.slice(0, MAX_TITLE))
  const [keepsPasswords, setKeepsPasswords] = useState(hasKeyring)
  const { attempt, isBusy, error } = useAttempt()

  function save(event: SubmitEvent): void {
    event.preventDefault()
    void attempt(async () => openTask(await request('saveRecording', { title, keepsPasswords })))
  }

  async function discard(): Promise<void> {
    const question = { title: t('recording.discardTitle'), text: t('recording.discardText') }
    if (steps.length <= 1 || (await confirm({ ...question, action: t('recording.discard') })))
      await send('discardRecording', {})
  }

  return (
    <form className="space-y-3" onSubmit={save}>
      <TextField
        ref={focusAndSelect}
        label={t('recording.name')}
        maxLength={MAX_TITLE}
        value={title}
        onChange={setTitle}
      />
      {passwordSites.length > 0 && (
        <Checkbox
          label={t('recording.passwords', { sites: passwordSites.join(', ') })}
          help={`${t(hasKeyring ? 'recording.inKeyring' : 'recording.inPlainFile')} ${t('recording.orAsked')}`}
          checked={keepsPasswords}
          onChange={setKeepsPasswords}
        />
      )}
      {error && <ErrorBox error={error} />}
      <div className="flex justify-between gap-1.5">
        <Button look="danger" onClick={() => void discard()}>
          {t('recording.discard')}
        </Button>
        <Button type="submit" look="primary" disabled={isBusy || !title.trim() || steps.length === 0}>
          {t('recording.save')}
        </Button>
      </div>
    </form>
  )
}
