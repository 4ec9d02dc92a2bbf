import { useTranslation } from 'react-i18next'
import { type PersonWording, personWording } from '../../shared/person-wording'

export function useSay(): PersonWording {
  const { i18n } = useTranslation()
  return personWording(i18n.language === 'zh' ? 'zh' : 'en')
}
