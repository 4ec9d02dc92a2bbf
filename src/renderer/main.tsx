import { atom } from 'jotai'
import { createRoot } from 'react-dom/client'
import type { DesktopState } from '../shared/ipc/state'
import { App } from './app'
import { followDestinations } from './destinations'
import { speak } from './i18n/index'
import { desktopAtom, store } from './state'
import './styles.css'

/** Only when it changes: setting an attribute of the root, even to the same value, restyles the whole window. */
function follow<Value>(pick: (state: DesktopState) => Value, apply: (value: Value) => void): void {
  const picked = atom((get) => pick(get(desktopAtom)))
  apply(store.get(picked))
  store.sub(picked, () => apply(store.get(picked)))
}

follow(({ language }) => language, speak)
follow(
  ({ preferences }) => preferences.theme,
  (theme) => (document.documentElement.dataset.theme = theme),
)
followDestinations()

const root = document.querySelector('#root')
if (root) createRoot(root).render(<App />)
