import { useId } from 'react'

interface SegmentsProps<Value extends string> {
  label: string
  options: readonly { value: Value; label: string; count?: number }[]
  value: Value
  onChange(value: NoInfer<Value>): void
}

/** A few choices side by side, of which one holds. */
export function Segments<Value extends string>({ label, options, value, onChange }: SegmentsProps<Value>) {
  const name = useId()
  return (
    <div role="radiogroup" aria-label={label} className="flex h-7 shrink-0 rounded-md border bg-sunken p-px">
      {options.map((option) => (
        <label
          key={option.value}
          className="relative flex items-center gap-1 rounded-[5px] px-2 text-xs font-medium whitespace-nowrap text-muted hover:text-ink has-checked:bg-raised has-checked:text-ink has-checked:shadow-[0_0_0_1px_var(--color-line),0_1px_2px_#0002]"
        >
          <input
            type="radio"
            name={name}
            className="absolute inset-0 appearance-none rounded-[5px]"
            checked={option.value === value}
            onChange={() => onChange(option.value)}
          />
          {option.label}
          {option.count ? <span className="font-normal text-muted tabular-nums">{option.count}</span> : null}
        </label>
      ))}
    </div>
  )
}
