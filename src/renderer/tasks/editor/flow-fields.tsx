import { use } from 'react'
import { useTranslation } from 'react-i18next'
import { isRecord } from '../../../shared/dotted-paths'
import { cellText } from '../../../shared/results'
import { DATE_NAMES } from '../../../shared/steps'
import { COMPARISONS } from '../../../shared/task-steps'
import { Select } from '../../common/field'
import { ProblemText, TextInput } from '../../templates/inputs'
import { SelectorInput } from '../../templates/selector-input'
import { STEP } from '../checks'
import type { StepDraft } from '../lines'
import { StepContext } from './step-context'
import type { StepProps } from './step-fields'
import { TargetInput } from './target-input'
import { Labelled, NumberInput, ValueInput } from './value-input'

/** The arguments that have their fields here. */
export const FLOW_KEYS: Record<string, string[] | undefined> = {
  if: ['condition'],
  check: ['condition', 'message'],
  forEach: ['rows', 'item'],
  forEachPage: ['pagination'],
  useTab: ['number'],
}

const CONDITIONS = ['text', 'element', 'address', 'set', ...COMPARISONS] as const
const WAYS = ['next', 'scroll', 'urlTemplate'] as const

/** A part of a step that is an object, with the fields of its keys. */
function partOf(name: string, { step, update }: StepProps) {
  const read = (from: StepDraft): StepDraft => (isRecord(from[name]) ? from[name] : {})
  const change = (next: (old: StepDraft) => StepDraft): void => update((old) => ({ ...old, [name]: next(read(old)) }))
  const field = (key: string, label: string) => ({
    path: `${STEP}.${name}.${key}`,
    label,
    value: read(step)[key],
    onChange: (value: unknown) => change((old) => ({ ...old, [key]: value })),
  })
  return { part: read(step), change, field }
}

function ConditionFields(props: StepProps) {
  const { t } = useTranslation()
  const { part, change, field } = partOf('condition', props)
  const type = CONDITIONS.find((one) => one === part.type) ?? 'text'
  const options = CONDITIONS.flatMap((one) =>
    (['holds', 'fails'] as const).map((way) => ({
      value: `${way} ${one}`,
      label: t(`sentences.${way}.${one}`).replaceAll(/<\w+>/g, (slot) =>
        slot === '<target>' ? t('editor.anElement') : '…',
      ),
    })),
  )
  function choose(value: string): void {
    const [way, next] = value.split(' ')
    change(({ target = '', text = '', value: left = '', to = '' }) => {
      const isOfText = next === 'text' || next === 'address'
      const own = next === 'element' ? { target } : isOfText ? { text } : { value: left, ...(next !== 'set' && { to }) }
      return { type: next, ...own, ...(way === 'fails' && { not: true }) }
    })
  }
  return (
    <>
      <Labelled label={t('editor.condition')}>
        <Select
          aria-label={t('editor.condition')}
          options={options}
          value={`${part.not ? 'fails' : 'holds'} ${type}`}
          onChange={choose}
        />
      </Labelled>
      {type === 'element' && (
        <TargetInput {...field('target', t('arguments.target'))} goal={{ kind: 'one', signs: 'act' }} />
      )}
      {'text' in part && <ValueInput {...field('text', t('arguments.text'))} />}
      {'value' in part && <ValueInput {...field('value', t('form.value'))} />}
      {'to' in part && <ValueInput {...field('to', t('editor.comparedTo'))} />}
    </>
  )
}

function PaginationFields(props: StepProps) {
  const { t } = useTranslation()
  const { part, change, field } = partOf('pagination', props)
  const way = WAYS.find((one) => part[one] !== undefined) ?? 'next'
  return (
    <>
      <Labelled label={t('editor.pages.label')}>
        <div>
          <Select
            aria-label={t('editor.pages.label')}
            options={WAYS.map((value) => ({ value, label: t(`editor.pages.${value}`) }))}
            value={way}
            onChange={(next) => change(({ maxPages }) => ({ [next]: next === 'scroll' || '', maxPages }))}
          />
          <ProblemText path={`${STEP}.pagination`} />
        </div>
      </Labelled>
      {way === 'next' && (
        <Labelled label={t('editor.pages.control')}>
          <SelectorInput {...field('next', t('editor.pages.control'))} goal={{ kind: 'next' }} />
        </Labelled>
      )}
      {way === 'urlTemplate' && (
        <Labelled label={t('arguments.url')}>
          <TextInput {...field('urlTemplate', t('arguments.url'))} placeholder="https://example.com/list?page={page}" />
        </Labelled>
      )}
      <NumberInput {...field('maxPages', t('editor.pages.most'))} />
    </>
  )
}

/** The fields of conditions, checks and loops. */
export function FlowFields({ step, update }: StepProps) {
  const { t } = useTranslation()
  const { names } = use(StepContext)
  const field = (name: string, label: string) => ({
    path: `${STEP}.${name}`,
    label,
    value: step[name],
    onChange: (value: unknown) => update((old) => ({ ...old, [name]: value === '' ? undefined : value })),
  })
  const text = (name: string, label: string, placeholder?: string) => (
    <Labelled label={label}>
      <TextInput {...field(name, label)} placeholder={placeholder} />
    </Labelled>
  )
  switch (step.action) {
    case 'if':
    case 'check':
      return (
        <>
          <ConditionFields step={step} update={update} />
          {step.action === 'check' && text('message', t('editor.message'))}
        </>
      )
    case 'forEach': {
      const { path, label, onChange } = field('rows', t('editor.rows'))
      const lists = names.filter((name) => !DATE_NAMES.some((date) => date === name)).map((name) => `{{${name}}}`)
      const options = [...new Set([cellText(step.rows), ...lists])].map((value) => ({
        value,
        label: value.slice(2, -2) || '—',
      }))
      return (
        <>
          <Labelled label={label}>
            <div>
              <Select id={path} aria-label={label} options={options} value={cellText(step.rows)} onChange={onChange} />
              <ProblemText path={path} />
              <p className="mt-0.5 text-xs text-muted">{t('editor.rowsHelp')}</p>
            </div>
          </Labelled>
          {text('item', t('editor.item'), 'row')}
        </>
      )
    }
    case 'forEachPage':
      return <PaginationFields step={step} update={update} />
    case 'useTab':
      return <NumberInput {...field('number', t('editor.tabNumber'))} />
    default:
      return null
  }
}
