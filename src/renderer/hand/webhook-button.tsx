import { Webhook } from 'lucide-react'
import { type SubmitEvent, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { isRecord, valueAt } from '../../shared/dotted-paths'
import { cellText } from '../../shared/results'
import { findTemplate, type Parameter } from '../../shared/templates'
import { DEFAULT_RATE, type NewWebhook } from '../../shared/webhooks'
import { call } from '../bridge'
import { Button, IconButton } from '../common/button'
import { useAttempt } from '../common/commands'
import { Dialog } from '../common/dialog'
import { ErrorBox } from '../common/error-box'
import { Checkbox, TextField } from '../common/field'
import { worded } from '../i18n/index'
import { SaveApproval } from '../schedules/save-approval'
import { WebhookToken } from './webhook-token'

type Input = Record<string, unknown>

interface WebhookProps {
  task: { hand: string; template?: string }
  parameters: readonly Parameter[]
  spaceId: string | undefined
}

/** What could be opened to requests: by dotted path, what a person knows it as. */
function choicesOf(parameters: readonly Parameter[], input: Input): [path: string, label: string][] {
  if (parameters.length === 0) return Object.keys(input).map((key) => [key, key])
  return parameters.flatMap(({ name, type, label }): [string, string][] => {
    if (type === 'secretName') return []
    if (type !== 'steps' && type !== 'fields') return [[name, worded(label)]]
    const keys = type === 'steps' ? ['text', 'labelOrValue', 'on'] : ['value']
    return [valueAt(input, name)]
      .flat()
      .filter(isRecord)
      .flatMap((row, index) =>
        keys
          .filter((key) => key in row)
          .map((key): [string, string] => [
            `${name}.${index}.${key}`,
            `${worded(label)} ${index + 1} ${cellText(row.target)}`,
          ]),
      )
  })
}

function WebhookDialog({
  task,
  parameters,
  spaceId,
  input,
  onClose,
}: WebhookProps & { input: Input; onClose(): void }) {
  const { t } = useTranslation()
  const template = findTemplate(task.template ?? '')
  const [name, setName] = useState(template ? worded(template.title) : task.hand)
  const [rate, setRate] = useState(String(DEFAULT_RATE))
  const [open, setOpen] = useState<string[]>([])
  const [made, setMade] = useState<NewWebhook>()
  const { attempt, isBusy, error } = useAttempt()
  if (made) return <WebhookToken webhook={made} onClose={onClose} />
  const choices = choicesOf(parameters, input)

  function submit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault()
    const webhook = { ...task, input, name: name.trim() || undefined, open, rate: Number(rate) }
    void attempt(async () => setMade(await call('addWebhook', webhook, spaceId)))
  }

  return (
    <Dialog title={t('hands.webhooks.new')} onClose={onClose}>
      <form className="space-y-3 overflow-y-auto p-4" onSubmit={submit}>
        <TextField label={t('hands.name')} value={name} onChange={setName} />
        {choices.length > 0 && (
          <fieldset className="space-y-1.5">
            <legend className="font-medium">{t('hands.webhooks.open')}</legend>
            <p className="text-xs text-muted">{t('hands.webhooks.openHelp')}</p>
            {choices.map(([path, label]) => (
              <Checkbox
                key={path}
                label={label === path ? path : `${label} (${path})`}
                checked={open.includes(path)}
                onChange={(isOpen) => setOpen(isOpen ? [...open, path] : open.filter((one) => one !== path))}
              />
            ))}
          </fieldset>
        )}
        <TextField label={t('hands.webhooks.rate')} type="number" min={1} required value={rate} onChange={setRate} />
        {error && <ErrorBox error={error} />}
        <div className="flex justify-end gap-2">
          <Button onClick={onClose}>{t('common.cancel')}</Button>
          <Button type="submit" look="primary" disabled={isBusy}>
            {t('hands.webhooks.create')}
          </Button>
        </div>
      </form>
      {isBusy && <SaveApproval />}
    </Dialog>
  )
}

/** Saves a form's task as a webhook. `readInput` gives nothing while the form has a problem. */
export function WebhookButton({ readInput, ...props }: WebhookProps & { readInput(): Input | undefined }) {
  const { t } = useTranslation()
  const [input, setInput] = useState<Input>()
  return (
    <>
      <IconButton
        look="plain"
        icon={Webhook}
        label={t('hands.webhooks.make')}
        disabled={!props.spaceId}
        onClick={() => setInput(readInput())}
      />
      {input && <WebhookDialog {...props} input={input} onClose={() => setInput(undefined)} />}
    </>
  )
}
