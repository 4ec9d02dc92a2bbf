import { AppWindow, Download, Ellipsis, Flag, Pause, Pencil, Play, Trash2 } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { MonitorSummary } from '../../shared/monitor-checks'
import { IconButton } from '../common/button'
import { Menu, MenuItem, MenuSeparator } from '../common/menu'
import { edit, exportHistory, openPage, remove, reset, togglePause } from './actions'

/** Apart from the menu, so that a row words them only once it is opened. */
function Items({ monitor }: { monitor: MonitorSummary }) {
  const { t } = useTranslation()
  const { paused } = monitor
  return (
    <>
      <MenuItem
        icon={paused ? Play : Pause}
        label={t(paused ? 'monitors.resume' : 'monitors.pause')}
        onSelect={() => togglePause(monitor)}
      />
      <MenuItem icon={Pencil} label={t('common.edit')} onSelect={() => edit(monitor)} />
      <MenuItem icon={AppWindow} label={t('remedies.showPage')} onSelect={() => openPage(monitor)} />
      <MenuSeparator />
      {(['csv', 'xlsx', 'json'] as const).map((format) => (
        <MenuItem
          key={format}
          icon={Download}
          label={t('monitors.exportAs', { format: t(`result.formats.${format}`) })}
          onSelect={() => exportHistory(monitor, format)}
        />
      ))}
      <MenuSeparator />
      <MenuItem icon={Flag} label={t('monitors.reset.item')} onSelect={() => reset(monitor)} />
      <MenuItem icon={Trash2} label={t('monitors.remove.item')} isDanger onSelect={() => remove(monitor)} />
    </>
  )
}

export function MonitorMenu({ monitor }: { monitor: MonitorSummary }) {
  const { t } = useTranslation()
  return (
    <Menu align="end" trigger={<IconButton icon={Ellipsis} label={t('spaces.actions', { name: monitor.name })} />}>
      <Items monitor={monitor} />
    </Menu>
  )
}
