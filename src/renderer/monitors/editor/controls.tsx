import type { ReactNode } from 'react'
import { Select } from '../../common/field'
import { ProblemText } from '../../templates/inputs'

interface LabelledProps {
  path: string
  label: string
  help?: string
  children(field: { path: string; label: string }): ReactNode
}

/** A name and its help above one of the template form's inputs. */
export function Labelled({ path, label, help, children }: LabelledProps) {
  return (
    <div className="min-w-0 flex-1">
      <label htmlFor={path} className="block font-medium">
        {label}
      </label>
      {help && <p className="text-xs text-muted">{help}</p>}
      <div className="mt-1">{children({ path, label })}</div>
    </div>
  )
}

interface ColumnChoiceProps {
  path: string
  label: string
  names: string[]
  /** The wording of no name, where that is a choice. */
  none?: string
  value: string
  onChange(name: string): void
}

/** One of a list's columns. */
export function ColumnChoice({ path, label, names, none, value, onChange }: ColumnChoiceProps) {
  const isLost = !names.includes(value) && (value !== '' || none === undefined)
  const options = [
    ...(isLost ? [{ value, label: '—' }] : []),
    ...(none === undefined ? [] : [{ value: '', label: none }]),
    ...names.map((name) => ({ value: name, label: name })),
  ]
  return (
    <div className="min-w-0 flex-1">
      <Select id={path} aria-label={label} options={options} value={value} onChange={onChange} />
      <ProblemText path={path} />
    </div>
  )
}
