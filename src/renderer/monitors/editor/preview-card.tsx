import { CircleCheck, CircleDashed, KeyRound, RotateCw, TrendingDown, TrendingUp, TriangleAlert } from 'lucide-react'
import { flushSync } from 'react-dom'
import { useTranslation } from 'react-i18next'
import type { ListRow, Noise } from '../../../shared/monitor-checks'
import { decimalMarkOf, decimalMarkOfPage, readNumber } from '../../../shared/numbers'
import { Button, IconButton } from '../../common/button'
import { ErrorBox } from '../../common/error-box'
import { Added, Removed } from '../history/words'
import { valueText } from '../status'
import { type Draft, type FieldsProps, operandOf, withType } from './draft'
import { isIgnored, noiseName } from './noise'
import type { Previewing } from './use-preview'

const SHOWN_ROWS = 4
/** A longer text is more than a number with its label. */
const NUMBER_LENGTH = 60

const ICONS = {
  loading: <CircleDashed className="size-3.5!" />,
  untried: <CircleDashed className="size-3.5!" />,
  failed: <TriangleAlert className="size-3.5! text-bad" />,
  noisy: <TriangleAlert className="size-3.5! text-warn" />,
  steady: <CircleCheck className="size-3.5! text-good" />,
}

function rowsSeenByPicker({ part }: Draft): ListRow[] {
  const { columns = [] } = part?.list ?? {}
  const rowAt = (index: number): ListRow =>
    Object.fromEntries(columns.map(({ name, cells }) => [name, cells[index] ?? null]))
  return columns[0]?.cells.map((_, index) => rowAt(index)) ?? []
}

function Table({ rows, draft: { columns, key } }: { rows: ListRow[]; draft: Draft }) {
  const names = columns.map(({ name }) => String(name))
  return (
    <div className="overflow-x-auto">
      <table className="w-full text-left text-xs/6 whitespace-nowrap select-text">
        <thead className="text-muted">
          <tr>
            {names.map((name, index) => (
              <th key={index} className="max-w-36 truncate px-2.5 font-medium">
                {key.includes(name) && <KeyRound className="mr-1 inline size-3! text-accent" />}
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, SHOWN_ROWS).map((row, line) => (
            <tr key={line} className="border-t">
              {names.map((name, index) => (
                <td key={index} title={row[name] ?? undefined} className="max-w-36 truncate px-2.5">
                  {row[name]}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  )
}

function NumberOffer({ value, draft: { condition }, update }: FieldsProps & { value: number }) {
  const { t } = useTranslation()
  function choose(type: 'below' | 'above'): void {
    const test = withType(condition, type)
    flushSync(() => update({ condition: { ...test, operand: test.operand || String(value) } }))
    const input = document.getElementById('checkCondition.value')
    input?.focus()
    if (input instanceof HTMLInputElement) input.select()
  }
  return (
    <div className="flex flex-wrap items-center gap-1 pr-2 pb-2 pl-2.5">
      <output className="mr-auto text-xs text-muted">{t('monitors.readAs', { number: valueText(value) })}</output>
      {(['below', 'above'] as const).map((type) => (
        <Button
          key={type}
          icon={type === 'below' ? TrendingDown : TrendingUp}
          aria-pressed={condition.type === type}
          className="h-6! px-2! text-xs aria-pressed:border-accent/40 aria-pressed:text-accent"
          onClick={() => choose(type)}
        >
          {t(`monitors.preview.${type}`)}
        </Button>
      ))}
    </div>
  )
}

function NoiseOffer({ noise, draft, update }: FieldsProps & { noise: Noise[] }) {
  const { t } = useTranslation()
  const choose = (one: Noise, isOn: boolean): void =>
    update({ noiseChoices: { ...draft.noiseChoices, [noiseName(one, draft)]: isOn } })
  return (
    <fieldset className="min-w-0 space-y-1.5 rounded-lg border border-warn/30 bg-warn/5 p-2.5">
      <legend className="float-left mb-0 w-full font-medium">{t('monitors.preview.noise')}</legend>
      <p className="clear-both text-xs text-muted">{t('monitors.preview.noiseHelp')}</p>
      {noise.map((one, index) => (
        <label key={index} title={noiseName(one, draft)} className="flex items-start gap-2 text-xs/5">
          <input
            type="checkbox"
            className="mt-0.5 size-4 shrink-0 accent-fill"
            disabled={!noiseName(one, draft)}
            checked={isIgnored(one, draft)}
            onChange={({ target }) => choose(one, target.checked)}
          />
          <span className="line-clamp-2 wrap-anywhere">
            {one.column && `${one.column}: `}
            <Removed>{one.before}</Removed> → <Added>{one.after}</Added>
          </span>
        </label>
      ))}
    </fieldset>
  )
}

/** What the monitor will see: at once as the picker saw it, and then as its own tab does. */
export function PreviewCard({ draft, update, previewing }: FieldsProps & { previewing: Previewing }) {
  const { t } = useTranslation()
  const { scope, part, locale, condition } = draft
  const { current, isBusy, canTry, tryOut } = previewing
  const { preview, error } = current ?? {}
  const isPicked = part !== undefined && scope !== 'page'
  const old = isPicked || error ? undefined : previewing.last?.preview
  const text = preview?.text ?? (isPicked ? part.text : old?.text) ?? ''
  const rows = preview?.sample ?? old?.sample ?? rowsSeenByPicker(draft)
  const count = preview?.rows ?? old?.rows ?? part?.list?.count
  const mark = decimalMarkOf(locale) ?? decimalMarkOfPage(text, part?.language)
  const isShort = scope === 'part' && text.length <= NUMBER_LENGTH && condition.type !== 'js'
  const read = preview?.value ?? (isShort ? readNumber(text, mark).value : undefined)
  const isNumber = scope !== 'list' && typeof read === 'number' && (isShort || operandOf(condition.type) === 'value')
  const noise = preview?.noise ?? []
  const state = isBusy ? 'loading' : error ? 'failed' : !preview ? 'untried' : noise.length > 0 ? 'noisy' : 'steady'
  const size = isNumber && isShort ? 'pb-1 text-lg font-semibold' : scope === 'page' ? 'h-28 text-xs' : 'max-h-28'
  return (
    <>
      <section aria-label={t('monitors.preview.title')} className="overflow-hidden rounded-lg border">
        {scope === 'list' ? (
          <Table rows={rows} draft={draft} />
        ) : (
          <p className={`overflow-y-auto p-2.5 wrap-anywhere whitespace-pre-wrap select-text ${size}`}>
            {(condition.type === 'js' && valueText(preview?.value)) || text || (
              <span className="text-muted">{preview || isPicked ? t('monitors.preview.noText') : '…'}</span>
            )}
          </p>
        )}
        {isNumber && <NumberOffer value={read} draft={draft} update={update} />}
        <footer className="flex h-7 items-center gap-1.5 border-t bg-sunken pl-2.5 text-xs text-muted">
          {ICONS[state]}
          <output className="mr-auto truncate">{t(`monitors.preview.${state}`)}</output>
          {scope === 'list' && count !== undefined && <span className="shrink-0">{t('result.rows', { count })}</span>}
          <IconButton
            icon={RotateCw}
            label={t('monitors.preview.again')}
            className="*:size-3.5!"
            disabled={isBusy || !canTry}
            onClick={() => void tryOut()}
          />
        </footer>
      </section>
      {error && !isBusy && <ErrorBox error={error} />}
      {noise.length > 0 && <NoiseOffer noise={noise} draft={draft} update={update} />}
    </>
  )
}
