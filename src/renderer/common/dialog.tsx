import * as Radix from '@radix-ui/react-dialog'
import { X } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { IconButton } from './button'
import { CoverPages } from './hooks'

const SIZES = {
  small: 'top-1/5 left-1/2 max-h-3/4 w-100 -translate-x-1/2 rounded-xl border',
  medium: 'top-1/10 left-1/2 h-140 max-h-4/5 w-160 -translate-x-1/2 rounded-xl border',
  wide: 'inset-8 m-auto max-h-220 max-w-300 rounded-xl border',
  large: 'inset-8 rounded-xl border',
  full: 'inset-0',
}

interface DialogProps {
  title: string
  size?: keyof typeof SIZES
  /** Controls beside the title. */
  tools?: ReactNode
  onClose(): void
  children: ReactNode
}

/** Gives the focus back to where it was, which Radix does only for a dialog with a trigger. */
export function useReturnFocus(): (event: Event) => void {
  const [opener] = useState(document.activeElement)
  return (event) => {
    event.preventDefault()
    if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus()
  }
}

export function DialogHeader({ title, before, children }: { title: string; before?: ReactNode; children?: ReactNode }) {
  const { t } = useTranslation()
  return (
    <header className="bar pr-1.5">
      {before}
      <Radix.Title className="mr-auto truncate px-1 font-semibold">{title}</Radix.Title>
      {children}
      <Radix.Close asChild>
        <IconButton icon={X} label={t('common.close')} />
      </Radix.Close>
    </header>
  )
}

/** Begins in the first field, or else on the dialog itself, where Enter does no harm. */
function focusFirstField(event: Event): void {
  event.preventDefault()
  if (!(event.target instanceof HTMLElement) || event.target.contains(document.activeElement)) return
  const first = event.target.querySelector<HTMLElement>('input, select, textarea') ?? event.target
  first.focus()
}

export function Dialog({ title, size = 'small', tools, onClose, children }: DialogProps) {
  return (
    <Radix.Root open onOpenChange={onClose}>
      <CoverPages />
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-20 bg-[#0a0a1466]" />
        <Radix.Content
          aria-describedby={undefined}
          onOpenAutoFocus={focusFirstField}
          onCloseAutoFocus={useReturnFocus()}
          className={`fixed z-20 flex flex-col overflow-hidden bg-surface shadow-2xl ${SIZES[size]}`}
        >
          <DialogHeader title={title}>{tools}</DialogHeader>
          {children}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  )
}
