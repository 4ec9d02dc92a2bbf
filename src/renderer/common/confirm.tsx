import { atom, useAtom } from 'jotai'
import { useTranslation } from 'react-i18next'
import { store } from '../state'
import { Button } from './button'
import { Dialog } from './dialog'

interface Question {
  title: string
  text: string
  /** The button that goes ahead, such as "Delete". */
  action: string
  look?: 'danger' | 'primary'
}

const questionAtom = atom<Question & { answer(isConfirmed: boolean): void }>()

/** Asks before something that can't be undone. */
export function confirm(question: Question): Promise<boolean> {
  store.get(questionAtom)?.answer(false)
  return new Promise((answer) => store.set(questionAtom, { ...question, answer }))
}

export function Confirmation() {
  const { t } = useTranslation()
  const [question, setQuestion] = useAtom(questionAtom)
  if (!question) return null
  const { title, text, action, look = 'danger', answer } = question
  function settle(isConfirmed: boolean): void {
    setQuestion(undefined)
    answer(isConfirmed)
  }
  return (
    <Dialog title={title} onClose={() => settle(false)}>
      <div className="space-y-3 overflow-y-auto p-4">
        <p className="wrap-anywhere whitespace-pre-wrap text-muted">{text}</p>
        <div className="flex justify-end gap-2">
          <Button onClick={() => settle(false)}>{t('common.cancel')}</Button>
          <Button look={look} onClick={() => settle(true)}>
            {action}
          </Button>
        </div>
      </div>
    </Dialog>
  )
}
