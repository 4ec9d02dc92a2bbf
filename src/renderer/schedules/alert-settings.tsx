import { BellRing, Pencil, Plus, RotateCw, Send, Trash2 } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { ChannelInfo } from '../../shared/alerts'
import { call } from '../bridge'
import { Badge } from '../common/badge'
import { Button, IconButton } from '../common/button'
import { useAttempt, useCommand } from '../common/commands'
import { confirm } from '../common/confirm'
import { Empty } from '../common/empty'
import { ErrorBox } from '../common/error-box'
import { complain } from '../common/notices'
import { Section } from '../common/panel'
import { phrase } from '../i18n/index'
import { ChannelDialog } from './channel-dialog'

export function AlertSettings() {
  const { t } = useTranslation()
  const { value: channels, error } = useCommand('alerts', 'listChannels', {})
  const [dialog, setDialog] = useState<{ replaced?: ChannelInfo }>()
  const add = (
    <Button icon={Plus} onClick={() => setDialog({})}>
      {t('schedules.channels.add')}
    </Button>
  )
  return (
    <Section title={t('schedules.channels.title')} tools={add}>
      {error && <ErrorBox error={error} />}
      {channels?.length === 0 && <Empty icon={BellRing} text={t('schedules.channels.empty')} />}
      <ul className="divide-y">
        {channels?.map((channel) => (
          <ChannelRow key={channel.id} channel={channel} onReplace={() => setDialog({ replaced: channel })} />
        ))}
      </ul>
      {dialog && <ChannelDialog {...dialog} onClose={() => setDialog(undefined)} />}
    </Section>
  )
}

function ChannelRow({ channel, onReplace }: { channel: ChannelInfo; onReplace(): void }) {
  const { t } = useTranslation()
  const { id, name, kind, to, waiting, lost } = channel
  const { attempt, isBusy, error } = useAttempt()
  const [isTaken, setTaken] = useState(false)

  async function test(): Promise<void> {
    setTaken(false)
    setTaken(await attempt(() => call('testChannel', { name: id })))
  }

  async function remove(): Promise<void> {
    const title = t('schedules.removeTitle', { name: name ?? to })
    if (await confirm({ title, text: t('schedules.channels.removeText'), action: t('common.remove') }))
      await call('removeChannel', { name: id }).catch(complain)
  }

  return (
    <li className="space-y-1.5 py-2">
      <div className="flex items-center gap-1.5">
        <div className="mr-auto min-w-0">
          <p className="truncate font-medium">{name ?? to}</p>
          <p className="truncate text-xs text-muted">
            {t(`schedules.channels.kinds.${kind}`)} · {name ? to : t('schedules.channels.unnamed')}
          </p>
        </div>
        {isTaken && <Badge tone="good">{t('schedules.channels.taken')}</Badge>}
        {waiting > 0 && <Badge tone="warn">{t('schedules.channels.waiting', { n: waiting })}</Badge>}
        {lost > 0 && <Badge tone="bad">{t('schedules.channels.lost', { n: lost })}</Badge>}
        {waiting + lost > 0 && (
          <IconButton
            icon={RotateCw}
            label={t('schedules.channels.retry')}
            onClick={() => void call('retryChannel', { name: id }).catch(complain)}
          />
        )}
        <Button icon={Send} disabled={isBusy} onClick={() => void test()}>
          {t('schedules.channels.test')}
        </Button>
        {name && <IconButton icon={Pencil} label={t('schedules.channels.replace')} onClick={onReplace} />}
        <IconButton icon={Trash2} label={t('common.remove')} onClick={() => void remove()} />
      </div>
      {error && <ErrorBox error={error} />}
      {!error && channel.error && <p className="text-xs wrap-anywhere text-bad select-text">{phrase(channel.error)}</p>}
    </li>
  )
}
