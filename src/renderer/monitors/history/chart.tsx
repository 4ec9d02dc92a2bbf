import { useAtomValue } from 'jotai'
import { useEffect, useRef, useState } from 'react'
import { useTranslation } from 'react-i18next'
import Plot from 'uplot'
// oxlint-disable-next-line import/no-unassigned-import -- a style sheet has nothing to assign
import 'uplot/dist/uPlot.min.css'
import { dayAndTime } from '../../common/format'
import { desktopAtom } from '../../state'
import { valueText } from '../status'

const FONT = '11px Inter, system-ui, sans-serif'
const DAY = 86_400
const MOST_DOTS = 40

interface ChartProps {
  values: { at: string; value: number }[]
  /** The number that the condition compares with. */
  limit?: number
}

/** A canvas knows no theme, so it is given the colour that an element gets. */
function colour(host: HTMLElement, name: string, opacity = 1): () => string {
  return () => {
    host.style.color = `rgb(from var(--color-${name}) r g b / ${opacity})`
    return getComputedStyle(host).color
  }
}

function timeFormat(language: string, stepSeconds: number): Intl.DateTimeFormat {
  if (stepSeconds >= DAY) return new Intl.DateTimeFormat(language, { month: 'short', day: 'numeric' })
  const weekday = stepSeconds > DAY / 6 ? 'short' : undefined
  const second = stepSeconds < 60 ? '2-digit' : undefined
  return new Intl.DateTimeFormat(language, { weekday, hour: '2-digit', minute: '2-digit', second, hourCycle: 'h23' })
}

function optionsFor(
  host: HTMLElement,
  count: number,
  language: string,
  onPoint: (index?: number) => void,
): Plot.Options {
  const axis = { font: FONT, stroke: colour(host, 'muted'), ticks: { show: false } }
  const accent = colour(host, 'accent')
  return {
    width: host.clientWidth,
    height: host.clientHeight,
    padding: [8, 12, 0, 0],
    legend: { show: false },
    cursor: { y: false, drag: { x: false }, points: { size: 7, fill: accent } },
    hooks: { setCursor: [({ cursor }) => onPoint(cursor.idx ?? undefined)] },
    axes: [
      {
        ...axis,
        size: 22,
        space: 90,
        grid: { show: false },
        values: (_plot, times, _axis, _space, step) =>
          times.map((time) => timeFormat(language, step).format(1000 * time)),
      },
      {
        ...axis,
        space: 28,
        grid: { stroke: colour(host, 'line'), width: 1 },
        values: (_plot, ticks) => ticks.map(valueText),
        size: (_plot, labels) => 10 + 6.5 * Math.max(2, ...(labels ?? []).map(({ length }) => length)),
      },
    ],
    series: [
      {},
      {
        stroke: accent,
        fill: colour(host, 'accent', 0.08),
        width: 1.5,
        points: { show: count <= MOST_DOTS, size: 4, fill: accent },
      },
      { stroke: colour(host, 'warn'), width: 1, dash: [4, 4], points: { show: false } },
    ],
  }
}

export default function Chart({ values, limit }: ChartProps) {
  const { t, i18n } = useTranslation()
  const { theme } = useAtomValue(desktopAtom).preferences
  const frame = useRef<HTMLDivElement>(null)
  const [pointedAt, setPointedAt] = useState<number>()
  useEffect(() => {
    const host = frame.current
    if (!host || values.length < 2) return
    const times = values.map(({ at }) => Date.parse(at) / 1000)
    const data: Plot.AlignedData = [times, values.map(({ value }) => value), values.map(() => limit)]
    const plot = new Plot(optionsFor(host, values.length, i18n.language, setPointedAt), data, host)
    const resizing = new ResizeObserver(() => plot.setSize({ width: host.clientWidth, height: host.clientHeight }))
    resizing.observe(host)
    const darkness = matchMedia('(prefers-color-scheme: dark)')
    const redraw = (): void => plot.redraw()
    darkness.addEventListener('change', redraw)
    return () => {
      darkness.removeEventListener('change', redraw)
      resizing.disconnect()
      plot.destroy()
    }
  }, [values, limit, theme, i18n.language])

  const point = values.at(pointedAt ?? -1)
  if (!point) return null
  const low = valueText(values.reduce((least, { value }) => Math.min(least, value), Infinity))
  const high = valueText(values.reduce((most, { value }) => Math.max(most, value), -Infinity))
  return (
    <figure aria-label={t('monitors.chart.title')} className="flex h-full flex-col gap-1">
      <figcaption className="flex items-baseline gap-2 text-xs whitespace-nowrap text-muted tabular-nums">
        <span className="text-xl font-semibold text-ink select-text">{valueText(point.value)}</span>
        {dayAndTime(Date.parse(point.at))}
        {low !== high && <span className="ml-auto truncate">{t('monitors.chart.range', { low, high })}</span>}
      </figcaption>
      {values.length < 2 ? (
        <p className="m-auto text-xs text-muted">{t('monitors.chart.soon')}</p>
      ) : (
        <div ref={frame} className="min-h-0 flex-1 overflow-hidden" />
      )}
    </figure>
  )
}
