import { Braces, KeyRound, Variable } from 'lucide-react'
import { type ReactNode, use } from 'react'
import { useTranslation } from 'react-i18next'
import { cellText } from '../../../shared/results'
import type { TaskParameter } from '../../../shared/saved-tasks'
import { isSecretReference } from '../../../shared/secrets'
import { IconButton } from '../../common/button'
import { useCommand } from '../../common/commands'
import { Menu, MenuItem, MenuSeparator } from '../../common/menu'
import { useProblem } from '../../templates/form-context'
import { type InputProps, ProblemText, TextInput } from '../../templates/inputs'
import { namesIn } from '../names'
import { StepContext } from './step-context'

/** A control with its name before it. The control carries that name for a screen reader itself. */
export function Labelled({ label, children }: { label: string; children: ReactNode }) {
  return (
    <div className="flex items-start gap-2">
      <span aria-hidden className="w-20 shrink-0 py-1.5 text-xs text-muted">
        {label}
      </span>
      <div className="flex min-w-0 flex-1 items-start gap-1 *:first:min-w-0 *:first:flex-1">{children}</div>
    </div>
  )
}

interface ValueMenuProps extends InputProps {
  /** The parameter that the value would become. */
  parameter?: Omit<TaskParameter, 'name'>
  /** Puts the new parameter in, if that takes more than its placeholder. */
  onParameter?(name: string): void
}

function SecretItems({ onChange }: Pick<InputProps, 'onChange'>) {
  const { value: secrets = [] } = useCommand('secrets', 'listSecrets', {})
  return secrets.map(({ name }) => (
    <MenuItem key={name} icon={KeyRound} label={name} onSelect={() => onChange(`{{secret.${name}}}`)} />
  ))
}

/** Makes a value a parameter, or puts a name in its place, or at the caret if that is within it. */
export function ValueMenu({ path, label, value, parameter, onChange, onParameter }: ValueMenuProps) {
  const { t } = useTranslation()
  const { names, makeParameter } = use(StepContext)
  const put = onParameter ?? ((name: string) => onChange(`{{${name}}}`))
  function insert(name: string): void {
    const field = document.getElementById(path)
    if (!(field instanceof HTMLTextAreaElement) || field.selectionEnd === 0) return onChange(`{{${name}}}`)
    onChange(`${field.value.slice(0, field.selectionStart)}{{${name}}}${field.value.slice(field.selectionEnd)}`)
  }
  return (
    <Menu align="end" trigger={<IconButton look="plain" icon={Braces} label={t('editor.useName', { label })} />}>
      <MenuItem
        icon={Variable}
        label={t('editor.makeParameter')}
        disabled={!parameter || namesIn(value).size > 0}
        onSelect={() => parameter && makeParameter(parameter, put)}
      />
      <MenuSeparator />
      {names.map((name) => (
        <MenuItem key={name} label={name} onSelect={() => insert(name)} />
      ))}
      {path.endsWith('.text') && <SecretItems onChange={onChange} />}
    </Menu>
  )
}

/** A text of any number of lines, which may hold placeholders. */
export function ValueInput({ parameter, ...given }: ValueMenuProps) {
  const { path, label, onChange } = given
  const value = isSecretReference(given.value) ? `{{secret.${given.value.secret}}}` : cellText(given.value)
  const problem = useProblem(path)
  return (
    <Labelled label={label}>
      <div>
        <textarea
          id={path}
          aria-label={label}
          aria-invalid={Boolean(problem)}
          className="control block field-sizing-content h-auto max-h-24 resize-none py-[3px] wrap-anywhere"
          value={value}
          onChange={({ target }) => onChange(target.value)}
        />
        <ProblemText path={path} />
      </div>
      <ValueMenu {...given} value={value} parameter={{ label, default: value, ...parameter }} />
    </Labelled>
  )
}

/** What is no number yet, such as `1.`, stays text. */
export function NumberInput({ onChange, ...field }: Omit<InputProps, 'onChange'> & { onChange(value: unknown): void }) {
  const read = (text: string) => (text === '' ? undefined : String(Number(text)) === text ? Number(text) : text)
  return (
    <Labelled label={field.label}>
      <TextInput {...field} inputMode="decimal" onChange={(text) => onChange(read(text))} />
    </Labelled>
  )
}
