import { createContext, use } from 'react'
import { useTranslation } from 'react-i18next'
import { phrase } from '../i18n/index'
import type { Problem } from './draft'

interface FormContextValue {
  problems: ReadonlyMap<string, Problem>
  /** The address that the task starts at. */
  address: string
}

export const FormContext = createContext<FormContextValue>({ problems: new Map(), address: '' })

/** What is wrong with the field at a dotted path, in words. */
export function useProblem(path: string): string | undefined {
  const { t } = useTranslation()
  const problem = use(FormContext).problems.get(path)
  return problem && ('kind' in problem ? t(`form.problems.${problem.kind}`) : phrase(problem.message))
}

/** The control at a dotted path, or the first one below it, or else the nearest above. */
export function controlAt(form: HTMLElement, path: string, suffix = ''): HTMLElement | undefined {
  const id = CSS.escape(path)
  const below = suffix ? `[id^="${id}."][id$="${suffix}"]` : `[id^="${id}."]`
  const found = form.querySelector<HTMLElement>(`[id="${id}${suffix}"], ${below}`)
  return found ?? (path.includes('.') ? controlAt(form, path.replace(/\.[^.]*$/, ''), suffix) : undefined)
}
