import { Maximize2 } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Check } from '../../../shared/monitor-checks'
import { IconButton } from '../../common/button'
import { Dialog } from '../../common/dialog'
import { fileUrl } from '../../common/format'
import { Segments } from '../segments'

const VIEWS = ['before', 'after', 'difference'] as const

export function PictureDifference({ pictures, percent }: { pictures: Check['pictures']; percent: number }) {
  const { t, i18n } = useTranslation()
  const [view, setView] = useState<(typeof VIEWS)[number]>('difference')
  const [isLarge, setLarge] = useState(false)
  const share = t('monitors.pictures.share', {
    percent: percent.toLocaleString(i18n.language, { maximumSignificantDigits: 2 }),
  })
  if (!pictures) return <p className="text-muted">{`${share} · ${t('monitors.pictures.gone')}`}</p>
  const options = VIEWS.map((value) => ({ value, label: t(`monitors.pictures.${value}`) }))
  const chooser = <Segments label={t('run.parts.pictures')} options={options} value={view} onChange={setView} />
  // All three lie in one place, so that going from one to the next shows only what differs.
  const stack = (
    <div className="grid items-start justify-items-center">
      {options.map(({ value, label }) => (
        <img
          key={value}
          src={fileUrl(pictures[value])}
          alt={label}
          className={`col-start-1 row-start-1 ${value === view ? '' : 'invisible'}`}
        />
      ))}
    </div>
  )
  return (
    <>
      <div className="flex items-center gap-2">
        {chooser}
        <span className="ml-auto truncate text-xs text-muted">{share}</span>
        <IconButton icon={Maximize2} label={t('result.expand')} onClick={() => setLarge(true)} />
      </div>
      <div className="max-h-96 overflow-y-auto rounded-lg border bg-sunken">{stack}</div>
      {isLarge && (
        <Dialog title={share} size="large" tools={chooser} onClose={() => setLarge(false)}>
          <div className="min-h-0 flex-1 overflow-auto bg-sunken p-4">{stack}</div>
        </Dialog>
      )}
    </>
  )
}
