import { Copy } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { NewWebhook } from '../../shared/webhooks'
import { Button, IconButton } from '../common/button'
import { Dialog } from '../common/dialog'
import { TextField } from '../common/field'
import { complain, notify } from '../common/notices'

export function CopyButton({ text, label, look }: { text: string; label: string; look?: 'plain' }) {
  const { t } = useTranslation()
  const copy = () => navigator.clipboard.writeText(text).then(() => notify(t('common.copied')), complain)
  return <IconButton look={look} icon={Copy} label={t('hands.webhooks.copy', { label })} onClick={copy} />
}

/** The one time that a token is shown. */
export function WebhookToken({ webhook, onClose }: { webhook: NewWebhook; onClose(): void }) {
  const { t } = useTranslation()
  const { name, url, token } = webhook
  const texts = { url, token, example: `curl -X POST -H "Authorization: Bearer ${token}" ${url}` }
  return (
    <Dialog title={name} onClose={onClose}>
      <div className="space-y-3 overflow-y-auto p-4">
        <p className="text-muted">{t('hands.webhooks.shownOnce')}</p>
        {(['url', 'token', 'example'] as const).map((key) => {
          const label = t(`hands.webhooks.${key}`)
          const tools = <CopyButton look="plain" text={texts[key]} label={label} />
          return <TextField key={key} readOnly label={label} value={texts[key]} tools={tools} onChange={() => {}} />
        })}
        <div className="flex justify-end">
          <Button look="primary" onClick={onClose}>
            {t('hands.webhooks.done')}
          </Button>
        </div>
      </div>
    </Dialog>
  )
}
