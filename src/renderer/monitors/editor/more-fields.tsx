/** The settings that most monitors do without. */
import { ChevronRight } from 'lucide-react'
import { type ReactNode, use, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { shortAddress } from '../../common/format'
import { ChannelChooser } from '../../schedules/channel-chooser'
import { ColumnRows } from '../../templates/column-rows'
import { FormContext } from '../../templates/form-context'
import { TextArea, TextInput } from '../../templates/inputs'
import { type ChangeRows, Rows } from '../../templates/rows'
import { SelectorInput } from '../../templates/selector-input'
import { StepRow } from '../../templates/step-row'
import { Labelled } from './controls'
import { afterPick, type FieldsProps, type TestDraft } from './draft'
import { LoginFields } from './login-fields'

interface FoldProps {
  title: string
  /** What is set inside, in a word. */
  hint?: string | number
  /** The paths of its fields. It opens for one that has a problem, and for `field`. */
  paths: RegExp
  field?: string
  children: ReactNode
}

function Fold({ title, hint, paths, field = '', children }: FoldProps) {
  const { problems } = use(FormContext)
  const [isOpen, setOpen] = useState(paths.test(field))
  if (!isOpen && problems.keys().some((path) => paths.test(path))) setOpen(true)
  return (
    <section aria-label={title}>
      <button
        type="button"
        aria-expanded={isOpen}
        className="flex h-9 w-full items-center gap-1.5 px-4 text-left hover:bg-hover"
        onClick={() => setOpen(!isOpen)}
      >
        <ChevronRight className={`-ml-1 size-3.5! text-muted ${isOpen ? 'rotate-90' : ''}`} />
        <span className="shrink-0 font-medium">{title}</span>
        <span className="ml-auto truncate pl-4 text-xs text-muted">{hint || ''}</span>
      </button>
      {isOpen && <div className="space-y-3 px-4 pt-1 pb-4">{children}</div>}
    </section>
  )
}

function Naming({ draft, update, title }: FieldsProps & { title?: string }) {
  const { t } = useTranslation()
  return (
    <>
      <Labelled path="name" label={t('form.name')}>
        {(input) => (
          <TextInput {...input} placeholder={title} value={draft.name} onChange={(name) => update({ name })} />
        )}
      </Labelled>
      <Labelled path="url" label={t('arguments.url')}>
        {(input) => <TextInput {...input} value={draft.url} onChange={(url) => update({ url })} />}
      </Labelled>
      <Labelled path="locale" label={t('monitors.more.locale')} help={t('monitors.more.localeHelp')}>
        {(input) => (
          <TextInput
            {...input}
            placeholder={draft.part?.language}
            value={draft.locale}
            onChange={(locale) => update({ locale })}
          />
        )}
      </Labelled>
    </>
  )
}

function Selectors({ draft, update }: FieldsProps) {
  const { t } = useTranslation()
  const changeColumns: ChangeRows = (change) =>
    update((old) => {
      const columns = change(old.columns)
      if (columns.length !== old.columns.length) return { columns }
      // What names a column follows its new name.
      const renamed = (name: string): string =>
        String(columns[old.columns.findIndex((column) => column.name === name)]?.name ?? name)
      const follow = (test: TestDraft): TestDraft => ({ ...test, field: renamed(test.field) })
      const condition = old.condition.field ? follow(old.condition) : old.condition
      return { columns, key: old.key.map(renamed), filters: old.filters.map(follow), condition }
    })
  if (draft.scope === 'part') {
    return (
      <Labelled path="selector" label={t('monitors.more.selector')}>
        {(field) => (
          <SelectorInput
            {...field}
            goal={{ kind: 'part' }}
            value={draft.selector}
            onChange={(selector) => update({ selector, part: undefined })}
            onPicked={(picked) => update((old) => ({ ...afterPick(old, picked), scope: 'part' }))}
          />
        )}
      </Labelled>
    )
  }
  return (
    <>
      <Labelled path="list.itemSelector" label={t('arguments.itemSelector')}>
        {(field) => (
          <SelectorInput
            {...field}
            goal={{ kind: 'items' }}
            value={draft.itemSelector}
            onChange={(itemSelector) => update({ itemSelector })}
          />
        )}
      </Labelled>
      <Labelled path="list.fieldMappings" label={t('arguments.fields')}>
        {({ path }) => (
          <ColumnRows path={path} rows={draft.columns} within={draft.itemSelector} onChange={changeColumns} />
        )}
      </Labelled>
      {draft.paging !== 'none' && (
        <Labelled path="list.pagination.maxPages" label={t('monitors.list.maxPages')}>
          {(field) => (
            <TextInput
              {...field}
              inputMode="numeric"
              value={draft.maxPages}
              onChange={(maxPages) => update({ maxPages })}
            />
          )}
        </Labelled>
      )}
    </>
  )
}

function Ignores({ draft, update }: FieldsProps) {
  const { t } = useTranslation()
  return (
    <>
      <Rows
        path="ignore"
        rows={draft.ignore}
        newRow={{ selector: '' }}
        addLabel={t('monitors.more.addIgnored')}
        onChange={(change) => update((old) => ({ ignore: change(old.ignore) }))}
      >
        {(row, index, updateRow) => (
          <SelectorInput
            path={`ignore.${index}`}
            label={t('monitors.more.ignored', { number: index + 1 })}
            goal={{ kind: 'alike' }}
            value={row.selector}
            onChange={(selector) => updateRow(() => ({ selector }))}
          />
        )}
      </Rows>
      <Labelled path="ignoreText" label={t('monitors.more.ignoreText')} help={t('monitors.more.ignoreTextHelp')}>
        {(field) => (
          <div className="font-mono text-xs [&>textarea]:h-16">
            <TextArea
              {...field}
              placeholder="\d+ viewing"
              value={draft.ignoreText}
              onChange={(ignoreText) => update({ ignoreText })}
            />
          </div>
        )}
      </Labelled>
    </>
  )
}

function Steps({ draft, update }: FieldsProps) {
  const { t } = useTranslation()
  return (
    <>
      <p className="text-xs text-muted">{t('monitors.more.stepsHelp')}</p>
      {/* In this narrow panel a step's arguments go below its name. */}
      <div className="[&>div>ol>li]:flex-wrap [&>div>ol>li>div]:order-last [&>div>ol>li>div]:basis-full [&>div>ol>li>div]:pl-5 [&>div>ol>li>select]:flex-1">
        <Rows
          path="steps"
          rows={draft.steps}
          newRow={{ action: 'click' }}
          addLabel={t('form.add.steps')}
          isOrdered
          onChange={(change) => update((old) => ({ steps: change(old.steps) }))}
        >
          {(step, index, updateStep) => (
            <StepRow path={`steps.${index}`} step={step} number={index + 1} update={updateStep} />
          )}
        </Rows>
      </div>
    </>
  )
}

/** `title` is the page's. */
export function MoreFields({ title, ...props }: FieldsProps & { title?: string }) {
  const { t } = useTranslation()
  const { draft, update } = props
  const { field, scope, login, keepAlive } = draft
  const ignored = draft.ignore.length + draft.ignoreText.split('\n').filter(Boolean).length
  return (
    <div className="divide-y border-y">
      <Fold
        title={t('monitors.more.naming')}
        hint={draft.name || title || shortAddress(draft.url)}
        paths={/^(?:name|url|locale)/}
        field={field}
      >
        <Naming {...props} title={title} />
      </Fold>
      <Fold title={t('monitors.more.channels')} hint={draft.notify.length} paths={/^notify/} field={field}>
        <ChannelChooser value={draft.notify} own={draft.channels} onChange={(notify) => update({ notify })} />
      </Fold>
      <Fold title={t('monitors.more.ignore')} hint={ignored} paths={/^ignore/} field={field}>
        <Ignores {...props} />
      </Fold>
      <Fold title={t('monitors.more.steps')} hint={draft.steps.length} paths={/^steps/} field={field}>
        <Steps {...props} />
      </Fold>
      <Fold
        title={t('monitors.login.title')}
        hint={(login ?? keepAlive) && t('monitors.more.on')}
        paths={/^(?:login|keepAlive)/}
        field={field}
      >
        <LoginFields {...props} />
      </Fold>
      {scope !== 'page' && (
        <Fold
          title={t('monitors.more.selectors')}
          hint={scope === 'list' ? draft.itemSelector : draft.selector}
          paths={/^(?:selector|list\.(?:itemSelector|fieldMappings\.|pagination\.maxPages))/}
          field={field}
        >
          <Selectors {...props} />
        </Fold>
      )}
    </div>
  )
}
