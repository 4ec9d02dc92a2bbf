import i18next from 'i18next'
import { initReactI18next, useTranslation } from 'react-i18next'
import { isDeed } from '../../shared/activity'
import { DRAFT_ID } from '../../shared/ipc/editor'
import type { Activity, Run } from '../../shared/runs'
import type { Language } from '../../shared/settings'
import { findTemplate, type Wording } from '../../shared/templates'
import { en } from './en'
import { chineseActivity, chinesePhrase } from '../../shared/phrases/phrases.zh'
import { zh } from './zh'

declare module 'i18next' {
  interface CustomTypeOptions {
    resources: { translation: typeof en }
  }
}

await i18next.use(initReactI18next).init({
  resources: { en: { translation: en }, zh: { translation: zh } },
  lng: 'en',
  // React shows every value as text.
  interpolation: { escapeValue: false },
})

export function speak(language: Language): void {
  document.documentElement.lang = language === 'zh' ? 'zh-CN' : language
  if (i18next.language !== language) void i18next.changeLanguage(language)
}

const isChinese = (): boolean => i18next.language === 'zh'

export const worded = (wording: Wording): string => (isChinese() ? wording.zh : wording.en)

/** For texts that stand with both languages side by side. `$1` and `$2` are what follows the key. */
export const wordsHook = <Key extends string>(words: Record<Key, Wording>) =>
  function useWords(): (key: Key, ...parts: (string | number)[]) => string {
    useTranslation()
    return (key, ...parts) =>
      worded(words[key]).replaceAll(/\$(\d)/g, (mark, place) => String(parts[place - 1] ?? mark))
  }

/** A message of the main process, which speaks English, in the window's language where that is known. */
export const phrase = (message: string): string => (isChinese() ? chinesePhrase(message) : message)

export const activityText = ({ message, command }: Activity): string =>
  isChinese() && command && isDeed(command.name) ? chineseActivity(command.name, command.subject) : phrase(message)

/** The titles of the saved tasks, by id. */
export const taskTitles = new Map<string, string>()

/** The titles of the built-in Hands, by name. */
export const handTitles = new Map<string, Wording>()

export function runName({ kind, name }: Run): string {
  if (kind === 'script') return name === 'script' || name === 'assistant' ? i18next.t(`run.unnamed.${name}`) : name
  return kind === 'hand' ? handName(name) : taskName(name)
}

export function handName(name: string): string {
  const title = handTitles.get(name)
  return title ? worded(title) : name
}

/** The title of a template or a saved task. */
export function taskName(name: string): string {
  if (name === DRAFT_ID) return i18next.t('editor.trial.name')
  const template = findTemplate(name)
  return template ? worded(template.title) : (taskTitles.get(name) ?? name)
}
