import { CircleCheck, Send } from 'lucide-react'
import { type SubmitEvent, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { type ChannelInfo, channelKind } from '../../shared/alerts'
import { call } from '../bridge'
import { Button } from '../common/button'
import { useAttempt, useCommand } from '../common/commands'
import { Dialog } from '../common/dialog'
import { SelectField, TextField } from '../common/field'
import { type ChannelDraft, type ChannelField, FORMS, readDraft } from './channel-form'
import { SaveFooter } from './save-footer'

const HIDDEN = new Set(['secret', 'token', 'password'])
const SECURITIES = ['auto', 'tls', 'starttls', 'none'] as const

interface ChannelDialogProps {
  /** The channel whose address is entered anew. */
  replaced?: ChannelInfo
  onSaved?(channel: ChannelInfo): void
  onClose(): void
}

export function ChannelDialog({ replaced, onSaved, onClose }: ChannelDialogProps) {
  const { t } = useTranslation()
  const { value: channels = [] } = useCommand('alerts', 'listChannels', {})
  const { attempt, isBusy, error } = useAttempt()
  const [kind, setKind] = useState(replaced?.kind ?? 'webhook')
  const [typedName, setName] = useState(replaced?.name ?? '')
  const [draft, setDraft] = useState<ChannelDraft>({})
  const [tested, setTested] = useState<ChannelDraft>()
  const [isChecked, setChecked] = useState(false)
  const { address, faults } = readDraft(kind, draft)
  const name = typedName.trim() || t(`schedules.channels.kinds.${kind}`)
  const isTaken =
    !isBusy && channels.some((other) => other.id !== replaced?.id && other.name?.toLowerCase() === name.toLowerCase())

  function problemOf(field: ChannelField): string | undefined {
    if (!isChecked || !faults.includes(field)) return undefined
    const expected =
      field === 'url' || field === 'port' ? field : field === 'to' || field === 'from' ? 'mailbox' : 'other'
    return draft[field]?.trim() ? t(`schedules.channels.faults.${expected}`) : t('form.problems.required')
  }

  async function test(): Promise<void> {
    setChecked(true)
    setTested(undefined)
    if (address && (await attempt(() => call('testChannel', { input: address })))) setTested(draft)
  }

  async function save(event: SubmitEvent): Promise<void> {
    event.preventDefault()
    // React would pass it on to a form that this dialog was opened from.
    event.stopPropagation()
    setChecked(true)
    if (!address) return
    const work = async () => {
      const saved = await call('setChannel', { name, input: address })
      onSaved?.(saved)
    }
    if (await attempt(work)) onClose()
  }

  return (
    <Dialog title={replaced?.name ?? t('schedules.channels.new')} onClose={onClose}>
      <form noValidate className="flex min-h-0 flex-col" onSubmit={(event) => void save(event)}>
        <div className="space-y-3 overflow-y-auto p-4">
          <div className="flex gap-2">
            <SelectField
              label={t('schedules.channels.kind')}
              options={channelKind.options.map((value) => ({ value, label: t(`schedules.channels.kinds.${value}`) }))}
              value={kind}
              onChange={(chosen) => [setKind(chosen), setTested(undefined), setChecked(false)]}
            />
            {!replaced && (
              <TextField
                label={t('schedules.name')}
                placeholder={name}
                problem={isTaken ? t('schedules.channels.nameTaken') : undefined}
                value={typedName}
                onChange={setName}
              />
            )}
          </div>
          <div className="grid grid-cols-2 gap-x-2 gap-y-3">
            {FORMS[kind].fields.map((field) => (
              <div key={field} className={kind === 'email' && field !== 'to' ? '' : 'col-span-2'}>
                <TextField
                  label={t(`schedules.channels.fields.${field}`)}
                  help={field === 'url' ? t(`schedules.channels.where.${kind}`) : undefined}
                  problem={problemOf(field)}
                  type={HIDDEN.has(field) ? 'password' : 'text'}
                  spellCheck={false}
                  placeholder={field === 'url' ? FORMS[kind].example : field === 'port' ? '587' : undefined}
                  value={draft[field] ?? ''}
                  onChange={(text) => setDraft({ ...draft, [field]: text })}
                />
              </div>
            ))}
            {kind === 'email' && (
              <SelectField
                label={t('schedules.channels.fields.security')}
                options={SECURITIES.map((id) => ({
                  value: id === 'auto' ? '' : id,
                  label: t(`schedules.channels.security.${id}`),
                }))}
                value={draft.security ?? ''}
                onChange={(security) => setDraft({ ...draft, security })}
              />
            )}
          </div>
        </div>
        <SaveFooter error={error} disabled={isBusy || isTaken}>
          <Button icon={Send} disabled={isBusy} onClick={() => void test()}>
            {t('schedules.channels.test')}
          </Button>
          <output className="mr-auto flex items-center gap-1 text-good">
            {tested === draft && <CircleCheck />}
            {tested === draft && t('schedules.channels.taken')}
          </output>
        </SaveFooter>
      </form>
    </Dialog>
  )
}
