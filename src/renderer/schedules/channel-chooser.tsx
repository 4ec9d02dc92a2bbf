import { Plus } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { ChannelInfo, Notify } from '../../shared/alerts'
import { Button } from '../common/button'
import { useCommand } from '../common/commands'
import { Checkbox } from '../common/field'
import { ChannelDialog } from './channel-dialog'

interface ChannelChooserProps {
  value: Notify
  /** The channels that it has now. Those without a name are offered only here. */
  own?: readonly ChannelInfo[]
  onChange(value: Notify): void
}

export const notifyOf = (channels: readonly ChannelInfo[]): Notify => channels.map(({ id }) => ({ channel: id }))

/** Which channels alerts go to, beside the desktop. */
export function ChannelChooser({ value, own = [], onChange }: ChannelChooserProps) {
  const { t } = useTranslation()
  const { value: all = [] } = useCommand('alerts', 'listChannels', {})
  const [isAdding, setAdding] = useState(false)
  const offered = all.filter(({ id, name }) => name !== undefined || own.some((channel) => channel.id === id))
  const without = ({ id, name }: ChannelInfo): Notify =>
    value.filter((entry) => !('channel' in entry && [id, name].includes(entry.channel)))
  const add = (channel: ChannelInfo): void => onChange([...without(channel), { channel: channel.id }])
  return (
    <fieldset className="min-w-0 space-y-1">
      <legend className="font-medium">{t('schedules.channels.choose')}</legend>
      <Checkbox label={t('schedules.channels.desktop')} checked disabled onChange={() => {}} />
      {offered.map((channel) => (
        <Checkbox
          key={channel.id}
          label={`${channel.name ?? t(`schedules.channels.kinds.${channel.kind}`)} · ${channel.to}`}
          checked={without(channel).length < value.length}
          onChange={(isOn) => (isOn ? add(channel) : onChange(without(channel)))}
        />
      ))}
      <Button look="quiet" icon={Plus} className="-ml-2" onClick={() => setAdding(true)}>
        {t('schedules.channels.add')}
      </Button>
      {isAdding && <ChannelDialog onSaved={add} onClose={() => setAdding(false)} />}
    </fieldset>
  )
}
