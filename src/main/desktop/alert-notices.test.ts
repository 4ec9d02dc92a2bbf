import { expect, it, onTestFinished, vi } from 'vitest'
import { alertNotifier } from './alert-notices'

it('tells of a flood of alerts in a few notifications, and leaves none out', () => {
  vi.useFakeTimers()
  onTestFinished(() => void vi.useRealTimers())
  const titles: string[] = []
  const raise = alertNotifier({ language: () => 'en', notify: ({ title }) => (titles.push(title), () => {}) })
  const alert = { id: '', time: 0, event: 'signed_out', text: '' } as const
  for (let index = 0; index < 200; index++) raise({ ...alert, title: `Page ${index}` })
  vi.runAllTimers()
  raise({ ...alert, title: 'Later' })
  expect(titles).toEqual(['Page 0', 'Page 1', 'Page 2', 'Page 3', 'Page 4', 'More alerts: 195', 'Later'])
})
