import { Check, KeyRound, Plus, Trash2 } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { Button, IconButton } from '../../common/button'
import { Select } from '../../common/field'
import type { DraftRow } from '../../templates/draft'
import { ProblemText, TextInput } from '../../templates/inputs'
import { SelectorInput } from '../../templates/selector-input'
import { TESTS } from './condition-fields'
import { ColumnChoice } from './controls'
import { type FieldsProps, PAGINGS, type TestDraft, withType } from './draft'

function Columns({ draft: { columns, offered, key, part }, update }: FieldsProps) {
  const { t } = useTranslation()
  const asChosen = (spare: DraftRow): DraftRow =>
    columns.find(({ name, selector }) => name === spare.name || selector === spare.selector) ?? spare
  const all = [...new Set([...offered.map(asChosen), ...columns])].filter(({ name }) => name)
  const toggle = (column: DraftRow): void =>
    update({ offered: all, columns: all.filter((one) => columns.includes(one) !== (one === column)) })
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1 font-medium">{t('monitors.list.columns')}</legend>
      <div className="flex flex-wrap gap-1">
        {all.map((column, index) => {
          const name = String(column.name)
          const [isOn, isKey] = [columns.includes(column), key.includes(name)]
          const flaw = part?.list?.columns.find((one) => one.name === name)?.flaw
          const Icon = isKey ? KeyRound : isOn ? Check : Plus
          return (
            <button
              key={index}
              type="button"
              aria-pressed={isOn}
              disabled={isKey && isOn}
              title={isKey ? t('monitors.list.key') : flaw && t(`monitors.list.flaws.${flaw}`)}
              className="flex h-6 max-w-full items-center gap-1 rounded-full border border-dashed pr-2.5 pl-2 text-xs text-muted enabled:hover:border-accent/60 aria-pressed:border-solid aria-pressed:border-accent/20 aria-pressed:bg-accent/10 aria-pressed:text-accent"
              onClick={() => toggle(column)}
            >
              <Icon className="size-3!" />
              <span className="truncate">{name}</span>
            </button>
          )
        })}
      </div>
      <ProblemText path="list.fieldMappings" />
    </fieldset>
  )
}

function Key({ draft: { columns, key }, update }: FieldsProps) {
  const { t } = useTranslation()
  const names = columns.map(({ name }) => String(name))
  // One more than there are, so that a column can be added.
  const places = key.length < names.length ? [...key, ''] : key
  return (
    <div>
      <label htmlFor="list.key" className="mb-1 block font-medium">
        {t('monitors.list.key')}
      </label>
      <div className="flex gap-1">
        {places.map((chosen, index) => (
          <ColumnChoice
            key={index}
            path={index === 0 ? 'list.key' : `list.key.${index}`}
            label={t(index === 0 ? 'monitors.list.key' : 'monitors.list.keyAlso')}
            names={names.filter((name) => name === chosen || !key.includes(name))}
            none={index === 0 ? undefined : t('monitors.list.keyAlone')}
            value={chosen}
            onChange={(name) => update({ key: places.with(index, name).filter(Boolean) })}
          />
        ))}
      </div>
    </div>
  )
}

function Paging({ draft: { paging, next, urlTemplate }, update }: FieldsProps) {
  const { t } = useTranslation()
  return (
    <div className="space-y-1">
      <label htmlFor="list.pagination" className="block font-medium">
        {t('monitors.list.pages')}
      </label>
      <div className="flex gap-1">
        <div className="min-w-0 flex-1">
          <Select
            id="list.pagination"
            options={PAGINGS.map((value) => ({ value, label: t(`monitors.list.pagings.${value}`) }))}
            value={paging}
            onChange={(chosen) => update({ paging: chosen })}
          />
        </div>
        {paging === 'next' && (
          <SelectorInput
            path="list.pagination.next"
            label={t('monitors.list.next')}
            goal={{ kind: 'next' }}
            value={next}
            onChange={(typed) => update({ next: typed })}
          />
        )}
      </div>
      {paging === 'urlTemplate' && (
        <TextInput
          path="list.pagination.urlTemplate"
          label={t('monitors.list.urlTemplate')}
          placeholder="https://example.com/orders?page={page}"
          value={urlTemplate}
          onChange={(typed) => update({ urlTemplate: typed })}
        />
      )}
    </div>
  )
}

function Filters({ draft: { columns, filters }, update }: FieldsProps) {
  const { t } = useTranslation()
  const names = columns.map(({ name }) => String(name))
  const blank: TestDraft = { type: 'contains', field: names.at(-1) ?? '', operand: '' }
  return (
    <fieldset className="min-w-0 space-y-1">
      {filters.length > 0 && <legend className="pt-2 font-medium">{t('monitors.list.filters')}</legend>}
      {filters.map((filter, index) => {
        const change = (changed: TestDraft): void => update({ filters: filters.with(index, changed) })
        const number = index + 1
        return (
          <div key={index} className="flex gap-1">
            <ColumnChoice
              path={`list.where.${index}.field`}
              label={t('monitors.list.filterColumn', { number })}
              names={names}
              value={filter.field}
              onChange={(field) => change({ ...filter, field })}
            />
            <div className="min-w-0 flex-1">
              <Select
                aria-label={t('monitors.list.filterTest', { number })}
                options={TESTS.map((value) => ({ value, label: t(`monitors.list.tests.${value}`) }))}
                value={filter.type}
                onChange={(type) => change(withType(filter, type))}
              />
            </div>
            <TextInput
              path={`list.where.${index}.operand`}
              label={t('monitors.list.filterValue', { number })}
              placeholder={t('form.value')}
              value={filter.operand}
              onChange={(operand) => change({ ...filter, operand })}
            />
            <IconButton
              icon={Trash2}
              label={t('form.remove')}
              onClick={() => update({ filters: filters.toSpliced(index, 1) })}
            />
          </div>
        )
      })}
      <Button
        look="quiet"
        icon={Plus}
        className="-ml-1.5 px-1.5!"
        onClick={() => update({ filters: [...filters, blank] })}
      >
        {t('monitors.list.addFilter')}
      </Button>
    </fieldset>
  )
}

export function ListFields(props: FieldsProps) {
  return (
    <>
      <div className="mb-1.5 space-y-1">
        <Columns {...props} />
        <Filters {...props} />
      </div>
      <Key {...props} />
      <Paging {...props} />
    </>
  )
}
