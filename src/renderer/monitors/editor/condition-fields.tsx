import { useTranslation } from 'react-i18next'
import { Select } from '../../common/field'
import { TextArea, TextInput } from '../../templates/inputs'
import { valueText } from '../status'
import { ColumnChoice } from './controls'
import { type FieldsProps, operandOf, type TestDraft, withType } from './draft'
import { typedNumber } from './input'

export const TESTS = ['contains', 'missing', 'equals', 'below', 'above'] as const

export function ConditionFields({ draft: { condition, scope, columns }, update }: FieldsProps) {
  const { t } = useTranslation()
  const { type, field, operand } = condition
  const kind = operandOf(type)
  const types = scope === 'list' ? (['changed', ...TESTS] as const) : (['changed', ...TESTS, 'visual', 'js'] as const)
  const change = (changes: Partial<TestDraft>): void => update({ condition: { ...condition, ...changes } })
  const input = kind && {
    path: `checkCondition.${kind}`,
    label: t(`monitors.operands.${kind}`),
    value: operand,
    onChange: (typed: string) => change({ operand: typed }),
  }
  const number = kind === 'value' ? typedNumber(operand) : undefined
  const isReworded = number !== undefined && ![String(number), valueText(number)].includes(operand.trim())
  return (
    <div>
      <label htmlFor="checkCondition.type" className="mb-1 block font-medium">
        {t('monitors.alertWhen')}
      </label>
      <div className="flex gap-1">
        {scope === 'list' && (
          <ColumnChoice
            path="checkCondition.field"
            label={t('monitors.list.ofColumn')}
            names={columns.map(({ name }) => String(name))}
            none={kind === 'value' ? undefined : t('monitors.list.anyColumn')}
            value={field}
            onChange={(name) => change({ field: name })}
          />
        )}
        <div className="min-w-0 flex-1">
          <Select
            id="checkCondition.type"
            options={[...new Set([...types, type])].map((value) => ({
              value,
              label: t(`monitors.conditions.${value}`),
            }))}
            value={type}
            onChange={(chosen) => change(withType(condition, chosen))}
          />
        </div>
        {input && kind !== 'source' && (
          <TextInput
            {...input}
            placeholder={input.label}
            inputMode={kind === 'text' ? undefined : 'decimal'}
            tools={kind === 'percent' && <span className="px-1 leading-7 text-muted">%</span>}
            note={
              isReworded && (
                <p className="mt-0.5 text-xs text-muted">{t('monitors.readAs', { number: valueText(number) })}</p>
              )
            }
          />
        )}
      </div>
      {input && kind === 'source' && (
        <div className="mt-1 font-mono text-xs">
          <TextArea {...input} placeholder="document.querySelectorAll('.order').length > 10" />
        </div>
      )}
      {type !== 'changed' && (
        <p className="mt-1 text-xs text-muted">{t(type === 'visual' ? 'monitors.visualHelp' : 'monitors.onceHelp')}</p>
      )}
    </div>
  )
}
