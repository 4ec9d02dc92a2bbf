import { createRoot } from 'react-dom/client'
import { App } from './app'
import { followDestinations } from './destinations'
import { speak } from './i18n/index'
import { desktopAtom, store } from './state'
import './styles.css'

function applyPreferences(): void {
  const { language, preferences } = store.get(desktopAtom)
  speak(language)
  document.documentElement.dataset.theme = preferences.theme
}

applyPreferences()
store.sub(desktopAtom, applyPreferences)
followDestinations()

const root = document.querySelector('#root')
if (root) createRoot(root).render(<App />)
