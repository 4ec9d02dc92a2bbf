import { useTranslation } from 'react-i18next'

export function SchedulesPanel() {
  const { t } = useTranslation()
  return <h1 className="bar px-4 font-semibold">{t('schedules.title')}</h1>
}
