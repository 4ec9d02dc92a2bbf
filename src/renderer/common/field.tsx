import { type ComponentProps, type ReactNode, useId } from 'react'

interface Labelled {
  label: string
  help?: ReactNode
  /** It takes the place of `help`, and marks the control. */
  problem?: string
}

type Wiring = Pick<ComponentProps<'input'>, 'id' | 'aria-invalid' | 'aria-describedby'>

/** A label above any control, which is given the attributes that tie the two together. */
export function Field({ label, help, problem, children }: Labelled & { children(wiring: Wiring): ReactNode }) {
  const id = useId()
  const note = problem ?? help
  return (
    <div className="min-w-0 flex-1">
      <label htmlFor={id} className="mb-1 block font-medium">
        {label}
      </label>
      {children({ id, 'aria-invalid': Boolean(problem), 'aria-describedby': note ? `${id}note` : undefined })}
      {note && (
        <p
          id={`${id}note`}
          role={problem ? 'alert' : undefined}
          className={`mt-0.5 text-xs wrap-anywhere ${problem ? 'text-bad' : 'text-muted'}`}
        >
          {note}
        </p>
      )}
    </div>
  )
}

type Typed<Tag extends 'input' | 'textarea'> = Labelled &
  Omit<ComponentProps<Tag>, 'onChange'> & { onChange(value: string): void }

/** `tools` are buttons beside it. */
export function TextField(props: Typed<'input'> & { tools?: ReactNode }) {
  const { label, help, problem, tools, onChange, className = '', ...rest } = props
  return (
    <Field label={label} help={help} problem={problem}>
      {(wiring) => (
        <div className="flex gap-1">
          <input
            className={`control ${className}`}
            onChange={({ target }) => onChange(target.value)}
            {...wiring}
            {...rest}
          />
          {tools}
        </div>
      )}
    </Field>
  )
}

export function TextAreaField({ label, help, problem, onChange, className = '', ...rest }: Typed<'textarea'>) {
  return (
    <Field label={label} help={help} problem={problem}>
      {(wiring) => (
        <textarea
          className={`control block h-auto py-1 ${className}`}
          rows={4}
          onChange={({ target }) => onChange(target.value)}
          {...wiring}
          {...rest}
        />
      )}
    </Field>
  )
}

type SelectProps<Value extends string> = Omit<ComponentProps<'select'>, 'value' | 'onChange'> & {
  options: readonly { value: Value; label: string }[]
  value: Value
  onChange(value: Value): void
}

/** By itself it needs an `aria-label`. */
export function Select<Value extends string>({ options, onChange, className = '', ...rest }: SelectProps<Value>) {
  return (
    <select
      className={`control ${className}`}
      onChange={({ target }) => onChange(options[target.selectedIndex]?.value ?? rest.value)}
      {...rest}
    >
      {options.map(({ value, label }) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  )
}

export function SelectField<Value extends string>({ label, help, problem, ...select }: Labelled & SelectProps<Value>) {
  return (
    <Field label={label} help={help} problem={problem}>
      {(wiring) => <Select {...wiring} {...select} />}
    </Field>
  )
}

interface ToggleProps {
  label: string
  help?: string
  checked: boolean
  disabled?: boolean
  onChange(checked: boolean): void
}

/** For a choice that a form sends later. */
export function Checkbox({ label, help, onChange, ...rest }: ToggleProps) {
  return (
    <label className="flex items-start gap-2 has-disabled:opacity-50">
      <input
        type="checkbox"
        className="mt-0.5 size-4 shrink-0 accent-fill"
        onChange={({ target }) => onChange(target.checked)}
        {...rest}
      />
      <span className="min-w-0 wrap-anywhere">
        {label}
        {help && <span className="block text-xs text-muted">{help}</span>}
      </span>
    </label>
  )
}

/** For what takes effect at once. `isBare` leaves the label to a tooltip, as in a row of a list. */
export function Switch({ label, help, isBare, onChange, ...rest }: ToggleProps & { isBare?: boolean }) {
  return (
    <label title={isBare ? label : undefined} className="flex min-h-7 items-center justify-between gap-3">
      <span className={isBare ? 'sr-only' : 'min-w-0'}>
        {label}
        {help && <span className="block text-xs text-muted">{help}</span>}
      </span>
      <input
        type="checkbox"
        role="switch"
        aria-checked={rest.checked}
        className="h-4 w-7 shrink-0 appearance-none rounded-full bg-muted/40 p-0.5 outline-offset-1 before:block before:size-3 before:rounded-full before:bg-on-fill before:transition-transform checked:bg-fill checked:before:translate-x-3 disabled:opacity-40"
        onChange={({ target }) => onChange(target.checked)}
        {...rest}
      />
    </label>
  )
}
