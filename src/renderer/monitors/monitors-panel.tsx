import { useTranslation } from 'react-i18next'

export function MonitorsPanel() {
  const { t } = useTranslation()
  return <h1 className="bar px-4 font-semibold">{t('monitors.title')}</h1>
}
