import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { ErrorData } from '../../shared/errors'
import { Button } from '../common/button'
import { ErrorBox } from '../common/error-box'

/** The end of a form: why it was not saved, its other buttons, and Save. */
export function SaveFooter({
  error,
  disabled,
  children,
}: {
  error?: ErrorData
  disabled?: boolean
  children: ReactNode
}) {
  const { t } = useTranslation()
  return (
    <>
      {error && (
        <div className="px-4 pb-3">
          <ErrorBox error={error} />
        </div>
      )}
      <footer className="flex items-center justify-end gap-2 border-t px-4 py-2.5">
        {children}
        <Button type="submit" look="primary" disabled={disabled}>
          {t('common.save')}
        </Button>
      </footer>
    </>
  )
}
