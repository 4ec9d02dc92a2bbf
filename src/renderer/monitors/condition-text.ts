import i18next from 'i18next'
import type { Condition } from '../../shared/monitors'
import { testDraftOf } from './editor/draft'
import { valueText } from './status'

export function conditionText(condition: Condition): string {
  const { type, field, operand } = testDraftOf(condition)
  const text = i18next.t(`monitors.said.${type}`, {
    operand: 'value' in condition ? valueText(condition.value) : operand,
  })
  return field ? i18next.t('monitors.said.ofColumn', { field, text }) : text
}
