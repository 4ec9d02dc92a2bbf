import { KeyRound, Play, Trash2, Webhook } from 'lucide-react'
import { type SubmitEvent, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { findTemplate } from '../../shared/templates'
import type { NewWebhook, WebhookAddress, WebhookInfo } from '../../shared/webhooks'
import { call, request } from '../bridge'
import { Button, IconButton } from '../common/button'
import { useAttempt, useCommand } from '../common/commands'
import { confirm } from '../common/confirm'
import { Empty } from '../common/empty'
import { ErrorBox } from '../common/error-box'
import { TextField } from '../common/field'
import { useTopic } from '../common/hooks'
import { complain, notify } from '../common/notices'
import { Facts, Section } from '../common/panel'
import { RelativeTime } from '../common/time'
import { phrase, worded } from '../i18n/index'
import { dialogAtom, store, templateDialogAtom } from '../state'
import { CopyButton, WebhookToken } from './webhook-token'

const isLoopback = (host: string): boolean => host.startsWith('127.') || host === '::1'

function chooseTask(): void {
  store.set(dialogAtom, undefined)
  store.set(templateDialogAtom, {})
}

function Row({ webhook, onRenewed }: { webhook: WebhookInfo; onRenewed(renewed: NewWebhook): void }) {
  const { t } = useTranslation()
  const { id, name, url, hand, open, space, rate, lastCalledAt, problem } = webhook
  const template = findTemplate(webhook.template ?? '')
  const isConfirmed = (deed: 'renew' | 'remove'): Promise<boolean> =>
    confirm({ title: name, text: t(`hands.webhooks.${deed}Warning`), action: t(`hands.webhooks.${deed}`) })
  const renew = async () => (await isConfirmed('renew')) && call('renewWebhook', { id }).then(onRenewed, complain)
  const remove = async () => (await isConfirmed('remove')) && call('removeWebhook', { id }).catch(complain)
  return (
    <li className="rounded-lg border bg-raised py-1.5 pr-1.5 pb-2.5 pl-3">
      <div className="flex items-center">
        <h3 className="mr-auto truncate font-medium">{name}</h3>
        <CopyButton text={url} label={t('hands.webhooks.url')} />
        <IconButton icon={KeyRound} label={t('hands.webhooks.renew')} onClick={renew} />
        <IconButton icon={Trash2} label={t('hands.webhooks.remove')} onClick={remove} />
      </div>
      <div className="text-xs">
        <Facts
          facts={[
            [t('hands.webhooks.url'), url],
            [t('hands.webhooks.runs'), [template ? worded(template.title) : hand, space].filter(Boolean).join(' · ')],
            [t('hands.webhooks.open'), open.join(', ')],
            [t('hands.webhooks.rate'), rate],
            [
              t('hands.webhooks.lastCall'),
              lastCalledAt ? <RelativeTime key="at" time={lastCalledAt} /> : t('hands.webhooks.never'),
            ],
          ]}
        />
        {problem && (
          <p role="alert" className="mt-1 wrap-anywhere text-bad">
            {phrase(problem)}
          </p>
        )}
      </div>
    </li>
  )
}

function AddressForm({ address }: { address: WebhookAddress }) {
  const { t } = useTranslation()
  const [host, setHost] = useState(address.host)
  const [port, setPort] = useState(String(address.port))
  const [names, setNames] = useState(address.names.join(', '))
  const { attempt, isBusy, error } = useAttempt()
  async function submit(event: SubmitEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault()
    const changed = { host: host.trim(), port: Number(port), names: names.split(/[\s,，]+/).filter(Boolean) }
    if (await attempt(() => call('setWebhookAddress', changed))) notify(t('hands.webhooks.saved'))
  }
  return (
    <form className="space-y-2" onSubmit={(event) => void submit(event)}>
      <div className="flex items-end gap-2">
        <TextField label={t('hands.webhooks.host')} value={host} onChange={setHost} />
        <TextField label={t('hands.webhooks.port')} type="number" required value={port} onChange={setPort} />
        <TextField label={t('hands.webhooks.names')} value={names} onChange={setNames} />
        <Button type="submit" disabled={isBusy}>
          {t('common.save')}
        </Button>
      </div>
      <p className={`text-xs ${isLoopback(host) ? 'text-muted' : 'text-warn'}`}>
        {t(isLoopback(host) ? 'hands.webhooks.onlyHere' : 'hands.webhooks.onNetwork')}
      </p>
      {error && <ErrorBox error={error} />}
    </form>
  )
}

export function WebhookSettings() {
  const { t } = useTranslation()
  const { value: webhooks, error } = useCommand('webhooks', 'listWebhooks', {})
  const address = useTopic('webhooks', () => request('webhookAddress', {}))
  const [renewed, setRenewed] = useState<NewWebhook>()
  if (!webhooks) return error ? <ErrorBox error={error} /> : null
  const choose = (
    <Button
      look={webhooks.length > 0 ? 'plain' : 'primary'}
      icon={Play}
      title={t('hands.webhooks.how')}
      onClick={chooseTask}
    >
      {t('hands.webhooks.chooseTask')}
    </Button>
  )
  if (webhooks.length === 0) {
    return (
      <Empty
        icon={Webhook}
        title={t('hands.webhooks.off')}
        text={`${t('hands.webhooks.what')} ${t('hands.webhooks.how')}`}
      >
        {choose}
      </Empty>
    )
  }
  return (
    <div className="space-y-4">
      <Section title={t('settings.sections.webhooks')} tools={choose}>
        <ul className="mt-2 space-y-2">
          {webhooks.map((webhook) => (
            <Row key={webhook.id} webhook={webhook} onRenewed={setRenewed} />
          ))}
        </ul>
      </Section>
      {address && (
        <Section title={t('hands.webhooks.listening')}>
          <AddressForm address={address} />
        </Section>
      )}
      {renewed && <WebhookToken webhook={renewed} onClose={() => setRenewed(undefined)} />}
    </div>
  )
}
